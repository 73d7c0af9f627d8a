// Runs the rules on cues.
#include "feelsim/analysis/cues/cues.hpp"
#include "feelsim/analysis/cues/jump_alone.hpp"
#include "feelsim/script/run/compile.hpp"
#include "feelsim/sim/state.hpp"

namespace feelsim {
namespace {

/// Counts the fates, and notes them on request.
struct FateCounter {
  const Script* script;
  std::vector<PressOutcome>* presses;
  Metrics metrics;

  auto on(Frame frame, Instant now = {}) {
    return [this, frame, now](const PressReport& ended) {
      metrics.count(ended, script->presses[ended.press.id].frame, frame, now);
      if (presses) (*presses)[ended.press.id] = {ended, frame};
    };
  }
};

struct WholeRules {
  const RulesConfig config;
  FateCounter& fates;
  RulesState<FullCapacities::queuedPresses> state{};

  bool waiting() const { return state.jump.waiting || state.queue.size > 0; }

  /// Only the end of a timer lets a waiting press fire between two cues.
  bool waitsForTimer(Instant now) const {
    return state.queue.size > 0 ||
           (state.jump.waiting && (busyWithAction(state.queue, now, config.timing.clock) ||
                                   takeoffGuarded(config.jump, state.jump, now, config.timing)));
  }

  void step(Frame frame, const Situation& situation, std::span<const Press> presses) {
    const auto arrivals = [&](auto&& arrive) {
      for (const Press press : presses) arrive(press);
    };
    stepRules(config, state, situation, arrivals, fates.on(frame, situation.now));
  }
  void interrupt(Frame frame, DropCause cause) { interruptRules(state, cause, fates.on(frame)); }
  void finish(Frame frame) { endWaitingPresses(state, Fate::pending, DropCause::none, fates.on(frame)); }
};

/// For a script without actions. Its state fits in registers, which the queue's does not.
struct JumpRuleAlone {
  const RulesConfig config;
  FateCounter& fates;
  JumpState state{};

  bool waiting() const { return state.waiting; }
  bool waitsForTimer(Instant now) const {
    return state.waiting && takeoffGuarded(config.jump, state, now, config.timing);
  }

  void step(Frame frame, const Situation& situation, std::span<const Press> presses) {
    stepJumpPresses(config, state, situation, presses, fates.on(frame, situation.now));
  }
  void interrupt(Frame frame, DropCause cause) { interruptJump(state, cause, fates.on(frame)); }
  void finish(Frame frame) { endJumpPress(state, Fate::pending, fates.on(frame)); }
};

// Flattened because this loop is all that a sweep does, and the compiler would leave the core's steps as calls.
template <class Rules>
[[gnu::flatten]] Metrics countFates(const Cues& cues, const RulesConfig& config, std::vector<PressOutcome>* presses) {
  FateCounter fates{cues.script.get(), presses, cues.undelivered};
  Rules rules{config, fates};
  walkCues(cues, rules);
  return fates.metrics;
}

}  // namespace

const Scope& cueScope() {
  static const Scope scope{
      {// The rules that are stepped.
       "buffer", "coyote", "boundary", "clock", "requireHold", "takeoffGuard", "airJumps", "wallJumps", "wallCoyote",
       "queue.window", "queue.order", "queue.consume", "queue.busy", "queue.capacity", "queue.overflow",
       "queue.actions",
       // What is in the cues already.
       "latency", "jitter", "seed", "shift", "tickRate", "maxFrameTime", "preset", "bindings", "pressPerSource",
       "stick.",
       // What does nothing without a world or commands.
       "socd", "body.", "player.", "twin."},
      flag::grounded | flag::wall | flag::busy | flag::stopped | flag::reset | flag::jumped | flag::facingLeft};
  return scope;
}

Metrics runCues(const Cues& cues, const Settings& settings, std::vector<PressOutcome>* presses) {
  const SimConfig config = compile(settings, *cues.script);
  const RulesConfig& rules = config.controller.rules;
  return config.keys->hasActions() ? countFates<WholeRules>(cues, rules, presses)
                                   : countFates<JumpRuleAlone>(cues, rules, presses);
}

}  // namespace feelsim
