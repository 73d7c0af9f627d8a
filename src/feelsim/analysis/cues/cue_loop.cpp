// Runs the rules on cues.
#include "feelsim/analysis/cues/cues.hpp"

namespace feelsim {
namespace {

struct WholeRules {
  RulesState<limits::queueCapacity> state;

  bool waiting() const { return state.jump.waiting || state.queue.size > 0; }

  /// Only the end of a timer lets a waiting press fire between two cues.
  bool waitsForTimer(const RulesConfig& config, Instant now) const {
    return state.queue.size > 0 ||
           (state.jump.waiting && (busyWithAction(state.queue, now, config.timing.clock) ||
                                   takeoffGuarded(config.jump, state.jump, now, config.timing)));
  }

  template <class Arrivals, class Report>
  void step(const RulesConfig& config, const Situation& situation, const Arrivals& arrivals, const Report& report) {
    stepRules(config, state, situation, arrivals, report);
  }
  template <class Report>
  void interrupt(DropCause cause, const Report& report) {
    interruptRules(state, cause, report);
  }
  template <class Report>
  void finish(const Report& report) {
    endWaitingPresses(state, Fate::pending, DropCause::none, report);
  }
};

/// For a script without actions. Its state fits in registers, which the queue's does not.
struct JumpRuleAlone {
  JumpState state;

  bool waiting() const { return state.waiting; }

  bool waitsForTimer(const RulesConfig& config, Instant now) const {
    return state.waiting && takeoffGuarded(config.jump, state, now, config.timing);
  }

  template <class Arrivals, class Report>
  void step(const RulesConfig& config, const Situation& situation, const Arrivals& arrivals, const Report& report) {
    beginJumpFrame(config.jump, state, situation, config.timing, report);
    arrivals([&](Press press) { pressJump(state, press.id, situation.now, report); });
    fireJump(config.jump, state, situation, config.timing, report);
  }
  template <class Report>
  void interrupt(DropCause cause, const Report& report) {
    endJumpPress(state, Fate::dropped, report, cause);
    if (cause == DropCause::reset) state = {};
  }
  template <class Report>
  void finish(const Report& report) {
    endJumpPress(state, Fate::pending, report);
  }
};

// Flattened because this loop is all that a sweep does, and the compiler would leave the core's steps as calls.
template <class Rules>
[[gnu::flatten]] Metrics runCues(const Cues& cues, const RulesConfig config, std::vector<PressOutcome>* presses) {
  const Script& script = *cues.script;
  Rules rules;
  Metrics metrics = cues.undelivered;
  const auto reportOn = [&](Frame frame, Instant now) {
    return [&metrics, &script, presses, frame, now](const PressReport& ended) {
      metrics.count(ended, script.presses[ended.press.id].frame, frame, now);
      if (presses) (*presses)[ended.press.id] = {ended, frame};
    };
  };
  for (std::size_t index = 0; index < cues.list.size();
       index = rules.waiting() ? index + 1 : cues.list[index].nextWhenIdle) {
    const Cue& cue = cues.list[index];
    const auto report = reportOn(cue.frame, cue.situation.now);
    if (cue.interruption != DropCause::none) rules.interrupt(cue.interruption, report);
    if (!cue.running) continue;
    const auto arrivals = [&](auto&& arrive) {
      for (std::uint32_t i = cue.arrivalsBegin; i < cue.arrivalsEnd; ++i) arrive(cues.arrivals[i]);
    };
    rules.step(config, cue.situation, arrivals, report);
    if (!rules.waitsForTimer(config, cue.situation.now) || cue.situation.busy || &cue == &cues.list.back()) continue;
    RunningClock clock = cues.clocks[index];
    Situation later = cue.situation;
    for (Frame frame = cue.frame + 1; frame < cues.list[index + 1].frame && rules.waitsForTimer(config, later.now);
         ++frame) {
      later.now = clock.advance(script.times[frame]);
      rules.step(
          config, later, [](auto&& /*arrive*/) {}, reportOn(frame, later.now));
    }
  }
  rules.finish(reportOn(cues.list.back().frame, {}));
  return metrics;
}

}  // namespace

Metrics CueLoop::run(const Cues& cues, const Settings& settings, std::vector<PressOutcome>* presses) {
  roles_.assign(*cues.script, settings);
  const RulesConfig config = roles_.controllerConfig(settings).rules;
  return roles_.hasActions() ? runCues<WholeRules>(cues, config, presses)
                             : runCues<JumpRuleAlone>(cues, config, presses);
}

}  // namespace feelsim
