#include "feelsim/sim/frame_loop.hpp"

#include "feelsim/sim/world_loop.hpp"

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

  [[gnu::noinline]] void frame(Frame frame, FrameFlags flags, const Decision& decision, const Keys& held) {
    outcome_->flags.push_back(decision.busy ? flags | flag::busy : flags);
    if (decision.jump != JumpKind::none) outcome_->jumps.push_back({frame, decision.jump});
    if (decision.action) outcome_->actions.push_back({frame, *decision.action});
    if (held == held_) return;
    appendHeldChanges(outcome_->heldChanges, frame, held_, held);
    held_ = held;
  }

 private:
  Outcome* outcome_;
  Keys held_;
};

}  // namespace

// Flattened so that a frame's input and decision stay in registers.
[[gnu::flatten]] Metrics FrameLoop::run(const Script& script, const Settings& settings, Outcome* outcome) {
  roles_.assign(script, settings);
  const ControllerConfig config = roles_.controllerConfig(settings);
  std::optional<Recorder> recorder;
  if (outcome) recorder.emplace(*outcome, script, roles_.marked());
  std::optional<WorldLoop> world;
  if (script.level) world.emplace(script, settings, roles_.steering(), outcome);
  InputFeed feed(script, roles_.used(), settings.jitter, scratch_);
  SimController controller;
  Metrics metrics;
  Frame frame = 0;
  const auto report = [&](const PressReport& ended) {
    if (world) world->notePress(ended);
    if (!roles_.marked().has(ended.press.key)) return;
    metrics.count(ended, script.presses[ended.press.id].frame, frame, feed.now());
    if (recorder) recorder->press(ended, frame);
  };
  for (; frame < script.frameCount(); ++frame) {
    const FrameFlags flags = world ? world->beginFrame(script.flags[frame]) : script.flags[frame];
    const Decision decision = stepController(config, controller, feed.next(frame, flags), report);
    if (world) world->endFrame(frame, flags, feed.now(), decision, controller);
    if (recorder) recorder->frame(frame, flags, decision, controller.delay.held);
  }
  frame = script.frameCount() - 1;
  finishController(controller, report);
  metrics.latePresses = controller.delay.latePresses;
  if (world) metrics.body = world->finish();
  return metrics;
}

}  // namespace feelsim
