// The jump rule and the precede queue together, on presses that have come out of the latency line.
#pragma once

#include <cstddef>

#include "feelsim/core/jump.hpp"
#include "feelsim/core/queue.hpp"

namespace feelsim {

struct RulesConfig {
  JumpConfig jump;
  QueueConfig queue;
  Timing timing;
};

template <std::size_t QueueCapacity>
struct RulesState {
  JumpState jump;
  QueueState<QueueCapacity> queue;
};

/// Jump never goes through the queue, so its key is free to mean this.
inline constexpr Key noAction = jumpKey;

/// What the character does on a frame.
struct Decision {
  JumpKind jump = JumpKind::none;
  bool busy = false;  ///< By the host's word, or from an earlier action.
  Key action = noAction;
};

template <std::size_t QueueCapacity, class Report>
constexpr void endWaitingPresses(RulesState<QueueCapacity>& state, Fate fate, DropCause cause, Report&& report) {
  endJumpPress(state.jump, fate, report, cause);
  const auto every = [](std::size_t /*index*/, const QueuedPress& /*entry*/) { return true; };
  endActionPresses(state.queue, fate, cause, every, report);
}

/// A pause drops the presses that wait. A reset also forgets the last ground, wall, jump and action.
template <std::size_t QueueCapacity, class Report>
constexpr void interruptRules(RulesState<QueueCapacity>& state, DropCause cause, Report&& report) {
  endWaitingPresses(state, Fate::dropped, cause, report);
  if (cause != DropCause::reset) return;
  state.jump = {};
  state.queue.busyFor = {};
}

/// One running frame. `arrivals(f)` must call `f(Press)` for each new press, in order.
template <std::size_t QueueCapacity, class Arrivals, class Report>
constexpr Decision stepRules(const RulesConfig& config, RulesState<QueueCapacity>& state, const Situation& frame,
                             Arrivals&& arrivals, Report&& report) {
  const bool busy = frame.busy || busyWithAction(state.queue, frame.now, config.timing.clock);
  beginJumpFrame(config.jump, state.jump, frame, config.timing, report);
  expireActions(state.queue, frame.now, config.timing, report);
  arrivals([&](Press press, Key listedAs = jumpKey) {
    if (press.key == jumpKey) {
      pressJump(state.jump, press.id, frame.now, report);
    } else {
      pressAction(config.queue, state.queue, press, frame.now, report, listedAs);
    }
  });
  if (busy) return {JumpKind::none, true, noAction};
  const JumpKind jump = fireJump(config.jump, state.jump, frame, config.timing, report);
  return {jump, false, fireAction(config.queue, state.queue, frame.now, report).value_or(noAction)};
}

}  // namespace feelsim
