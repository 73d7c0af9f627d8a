#include "feelsim/script/run/frame_loop.hpp"

#include "feelsim/script/run/body_recorder.hpp"
#include "feelsim/script/run/command_recorder.hpp"
#include "feelsim/script/run/compile.hpp"
#include "feelsim/script/run/feed.hpp"
#include "feelsim/script/run/move_recorder.hpp"
#include "feelsim/sim/step.hpp"

namespace feelsim {
namespace {

/// The capacities of nearly every run. The loop is shorter without the matcher, and with the held keys in one word.
struct UsualCapacities : FullCapacities {
  using Held = KeySet<64>;
  static constexpr bool commands = false;
};

const Commands* commandsIn(const SimState<FullCapacities>& state) { return &state.commands; }
const Commands* commandsIn(const SimState<UsualCapacities>& /*state*/) { return nullptr; }

/// The sink of a run: counts its events, and writes them into an outcome if there is one.
template <class Capacities>
class Recorder {
 public:
  Recorder(const Script& script, const SimConfig& config, const SimState<Capacities>& state, Outcome* outcome)
      : matches(script, config, commandsIn(state), frame_, outcome),
        marked_(config.keys->marked),
        state_(&state),
        outcome_(outcome),
        fired_(script.keyNames.size()) {
    if (config.body) body_.emplace(*config.body, outcome);
    if (outcome == nullptr) return;
    moves_.emplace(config, *outcome);
    outcome->marked = marked_;
    outcome->presses.resize(script.presses.size());
    outcome->flags.reserve(script.frameCount());
    if (config.body) outcome->bodies.reserve(script.frameCount());
  }

  void beginFrame(Frame frame) { frame_ = frame; }
  void interrupted() { matches.forgetDirections(); }

  [[gnu::noinline]] void pressEnded(const PressReport& report, Instant now) {
    if (moves_) moves_->pressEnded(report, frame_);
    if (!marked_.has(report.press.key)) return;
    if (report.press.key == jumpKey && report.fate == Fate::fired && report.kind == JumpKind::none)
      divertedOn_ = frame_;
    if (outcome_) outcome_->presses[report.press.id] = {report, frame_};
    // Buttons pressed together count as one press. So does a command that has no press.
    if (matches.hasJustJoined(report.press.id)) return;
    metrics_.count(report, matches.pressedOn(report.press.id), frame_, now);
  }

  void endFrame(const FrameResult& result) {
    if (result.decision.action != noAction || result.decision.repeats) countDecision(result.decision);
    if (body_) body_->add(frame_, result, state_->body, state_->steer);
    if (outcome_) recordFrame(result);
  }

  Metrics metrics(const Script& script, const Settings& settings) {
    metrics_.byAction = actionCounts(script, settings, marked_, fired_);
    metrics_.latePresses = state_->controller.delay.latePresses;
    if (body_) metrics_.body = body_->finish(frame_, state_->body);
    return metrics_;
  }

  CommandRecorder matches;

 private:
  [[gnu::noinline]] void countDecision(Decision decision) {
    if (decision.repeats) {
      ++metrics_.repeats;
      metrics_.countJump(decision.jump, frame_);
    }
    if (decision.action == noAction) return;
    ++fired_[decision.action];
    if (divertedOn_ == frame_ && !decision.drops) ++metrics_.actionsByJump;
  }

  [[gnu::noinline]] void recordFrame(const FrameResult& result) {
    moves_->endFrame(frame_, result, state_->controller.rules);
    const Decision& decision = result.decision;
    outcome_->flags.push_back(decision.busy ? result.flags | flag::busy : result.flags);
    if (decision.jump != JumpKind::none) outcome_->jumps.push_back({frame_, decision.jump});
    if (decision.action != noAction) outcome_->actions.push_back({frame_, decision.action});
    const auto& held = state_->controller.delay.held;
    if (held == held_) return;
    appendHeldChanges(outcome_->heldChanges, frame_, held_, held);
    held_ = held;
  }

  Frame frame_ = 0;
  Keys marked_;
  typename Capacities::Held held_;
  const SimState<Capacities>* state_;
  Outcome* outcome_;
  std::optional<BodyRecorder> body_;
  std::optional<MoveRecorder> moves_;
  std::vector<std::int64_t> fired_;  ///< How often each key fired as an action.
  std::optional<Frame> divertedOn_;  ///< When a jump press last fired as something else.
  Metrics metrics_;
};

template <class Capacities>
Metrics runWith(const Script& script, const Settings& settings, const SimConfig& config, SimState<Capacities>& state,
                Outcome* outcome) {
  Recorder recorder(script, config, state, outcome);
  ScriptFeed<typename Capacities::Held> feed(script, *config.keys);
  Scratch scratch = config.scratch();
  for (Frame frame = 0, end = script.frameCount(); frame < end; ++frame) {
    recorder.beginFrame(frame);
    recorder.endFrame(step(config, state, scratch, feed.at(frame), recorder));
  }
  finish(state, recorder);
  return recorder.metrics(script, settings);
}

// Flattened so that a frame's situation and decision stay in registers.
[[gnu::flatten]] Metrics runUsual(const Script& script, const Settings& settings, const SimConfig& config,
                                  Outcome* outcome) {
  SimState<UsualCapacities> state(config);
  return runWith(script, settings, config, state, outcome);
}

}  // namespace

Metrics runFrames(const Script& script, const Settings& settings, Outcome* outcome) {
  const SimConfig config = compile(settings, script);
  if (script.keyNames.size() <= 64 && SimState<UsualCapacities>::hasRoomFor(config))
    return runUsual(script, settings, config, outcome);
  SimState<FullCapacities> state(config);
  return runWith(script, settings, config, state, outcome);
}

Outcome runFramesFrom(SimState<> state, const Script& script, const Settings& settings) {
  Outcome outcome;
  outcome.metrics = runWith(script, settings, compile(settings, script), state, &outcome);
  return outcome;
}

}  // namespace feelsim
