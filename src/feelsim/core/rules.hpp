// The jump rule and the precede queue together, on presses that have come out of the latency line.
#pragma once

#include <cstddef>
#include <optional>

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

/// What the character does on a frame.
struct Decision {
  JumpKind jump = JumpKind::none;
  std::optional<Key> action;
  bool busy = false;  ///< By the host's word, or from an earlier action.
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
constexpr Decision stepRules(const RulesConfig& config, RulesState<QueueCapacity>& state, Situation frame,
                             Arrivals&& arrivals, Report&& report) {
  frame.busy = frame.busy || busyWithAction(state.queue, frame.now, config.timing.clock);
  beginJumpFrame(config.jump, state.jump, frame, config.timing, report);
  expireActions(state.queue, frame.now, config.timing, report);
  arrivals([&](Press press, std::optional<Key> listedAs = std::nullopt) {
    if (press.key == jumpKey) {
      pressJump(state.jump, press.id, frame.now, report);
    } else {
      pressAction(config.queue, state.queue, press, frame.now, report, listedAs);
    }
  });
  const JumpKind jump = fireJump(config.jump, state.jump, frame, config.timing, report);
  if (frame.busy) return {jump, std::nullopt, true};
  return {jump, fireAction(config.queue, state.queue, frame.now, report), false};
}

}  // namespace feelsim
