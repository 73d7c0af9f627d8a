#include "feelsim/script/run/frame_loop.hpp"

#include "feelsim/script/run/command_loop.hpp"
#include "feelsim/script/run/world_loop.hpp"

namespace feelsim {
namespace {

/// Writes a run's events into an outcome.
class Recorder {
 public:
  Recorder(Outcome& outcome, const Script& script, const Keys& marked) : outcome_(&outcome) {
    outcome.marked = marked;
    outcome.presses.resize(script.presses.size());
    outcome.flags.reserve(script.frameCount());
  }

  void press(const PressReport& report, Frame frame) { outcome_->presses[report.press.id] = {report, frame}; }

  void frame(Frame frame, FrameFlags flags, const Decision& decision, const Keys& held) {
    outcome_->flags.push_back(decision.busy ? flags | flag::busy : flags);
    if (decision.jump != JumpKind::none) outcome_->jumps.push_back({frame, decision.jump});
    if (decision.action != noAction) outcome_->actions.push_back({frame, decision.action});
    if (held == held_) return;
    appendHeldChanges(outcome_->heldChanges, frame, held_, held);
    held_ = held;
  }

 private:
  Outcome* outcome_;
  Keys held_;
};

/// The controller alone. `CommandLoop` has the same members.
class PlainRules {
 public:
  PlainRules(const Script& script, const Settings& /*settings*/, const KeyRoles& /*roles*/, Outcome* /*outcome*/)
      : script_(&script) {}

  // Flattened so that a frame's situation and decision stay in registers.
  template <class Report>
  [[gnu::flatten]] Decision step(const ControllerConfig& config, SimController& controller,
                                 const ControllerInput<Keys>& input, Frame /*frame*/, FrameFlags /*flags*/,
                                 const Report& report) {
    return stepController(config, controller, input, report);
  }

  template <class Report>
  void finish(SimController& controller, const Report& report) {
    finishController(controller, report);
  }

  void count(Metrics& metrics, const PressReport& report, Frame frame, Instant now) const {
    metrics.count(report, script_->presses[report.press.id].frame, frame, now);
  }

 private:
  const Script* script_;
};

/// Compiled for each kind of `Rules`, so that a run without commands pays nothing for them.
template <class Rules>
Metrics runFrames(const Script& script, const Settings& settings, const KeyRoles& roles, std::vector<Press>& scratch,
                  Outcome* outcome) {
  const ControllerConfig config = roles.controllerConfig(settings);
  std::optional<Recorder> recorder;
  if (outcome) recorder.emplace(*outcome, script, roles.marked());
  std::optional<WorldLoop> world;
  if (script.level) world.emplace(script, settings, roles.steering(), outcome);
  InputFeed feed(script, roles.used(), settings.jitter, scratch);
  SimController controller;
  Rules rules(script, settings, roles, outcome);
  Metrics metrics;
  Frame frame = 0;
  const auto report = [&](const PressReport& ended) {
    if (world) world->notePress(ended);
    if (!roles.marked().has(ended.press.key)) return;
    rules.count(metrics, ended, frame, feed.now());
    if (recorder) recorder->press(ended, frame);
  };
  for (; frame < script.frameCount(); ++frame) {
    const FrameFlags flags = world ? world->beginFrame(script.flags[frame]) : script.flags[frame];
    const Decision decision = rules.step(config, controller, feed.next(frame, flags), frame, flags, report);
    if (world) world->endFrame(frame, flags, feed.now(), decision, controller);
    if (recorder) recorder->frame(frame, flags, decision, controller.delay.held);
  }
  frame = script.frameCount() - 1;
  rules.finish(controller, report);
  metrics.latePresses = controller.delay.latePresses;
  if (world) metrics.body = world->finish();
  return metrics;
}

}  // namespace

Metrics FrameLoop::run(const Script& script, const Settings& settings, Outcome* outcome) {
  roles_.assign(script, settings);
  if (settings.commands) return runFrames<CommandLoop>(script, settings, roles_, scratch_, outcome);
  return runFrames<PlainRules>(script, settings, roles_, scratch_, outcome);
}

}  // namespace feelsim
