#include "feelsim/script/run/frame_loop.hpp"

#include "feelsim/script/run/body_recorder.hpp"
#include "feelsim/script/run/command_recorder.hpp"
#include "feelsim/script/run/compile.hpp"
#include "feelsim/script/run/feed.hpp"
#include "feelsim/sim/step.hpp"

namespace feelsim {
namespace {

/// The sink of a run: counts its events, and writes them into an outcome if there is one.
class Recorder {
 public:
  Recorder(const Script& script, const SimConfig& config, const SimState<>& state, Outcome* outcome)
      : matches(script, config, state.commands, frame_, outcome),
        marked_(config.keys->marked),
        state_(&state),
        outcome_(outcome) {
    if (config.body) body_.emplace(*config.body, outcome);
    if (outcome == nullptr) return;
    outcome->marked = marked_;
    outcome->presses.resize(script.presses.size());
    outcome->flags.reserve(script.frameCount());
    if (config.body) outcome->bodies.reserve(script.frameCount());
  }

  void beginFrame(Frame frame) { frame_ = frame; }
  void interrupted() { matches.forgetDirections(); }

  [[gnu::noinline]] void pressEnded(const PressReport& report, Instant now) {
    if (!marked_.has(report.press.key)) return;
    if (outcome_) outcome_->presses[report.press.id] = {report, frame_};
    // Buttons pressed together count as one press, and so does a command that has none.
    if (report.press.key != jumpKey && report.fate == Fate::replaced) return;
    metrics_.count(report, matches.pressedOn(report.press.id), frame_, now);
  }

  void endFrame(const FrameResult& result) {
    if (body_) body_->add(frame_, result, *state_);
    if (outcome_) recordFrame(result);
  }

  Metrics metrics() {
    metrics_.latePresses = state_->controller.delay.latePresses;
    if (body_) metrics_.body = body_->finish(frame_, state_->body);
    return metrics_;
  }

  CommandRecorder matches;

 private:
  [[gnu::noinline]] void recordFrame(const FrameResult& result) {
    const Decision& decision = result.decision;
    outcome_->flags.push_back(decision.busy ? result.flags | flag::busy : result.flags);
    if (decision.jump != JumpKind::none) outcome_->jumps.push_back({frame_, decision.jump});
    if (decision.action != noAction) outcome_->actions.push_back({frame_, decision.action});
    const Keys& held = state_->controller.delay.held;
    if (held == held_) return;
    appendHeldChanges(outcome_->heldChanges, frame_, held_, held);
    held_ = held;
  }

  Frame frame_ = 0;
  Keys marked_;
  Keys held_;
  const SimState<>* state_;
  Outcome* outcome_;
  std::optional<BodyRecorder> body_;
  Metrics metrics_;
};

// Flattened so that a frame's situation and decision stay in registers.
[[gnu::flatten]] void stepFrames(const Script& script, const SimConfig& config, SimState<>& state, Recorder& recorder) {
  ScriptFeed feed(script, *config.keys);
  for (Frame frame = 0, end = script.frameCount(); frame < end; ++frame) {
    recorder.beginFrame(frame);
    recorder.endFrame(step(config, state, feed.at(frame), recorder));
  }
}

}  // namespace

Metrics runFrames(const Script& script, const Settings& settings, Outcome* outcome) {
  const SimConfig config = compile(settings, script);
  SimState state(config);
  Recorder recorder(script, config, state, outcome);
  stepFrames(script, config, state, recorder);
  finish(state, recorder);
  return recorder.metrics();
}

}  // namespace feelsim
