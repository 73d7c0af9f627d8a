// What one action means for the next: cancel windows and cooldowns.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "feelsim/core/queue.hpp"

namespace feelsim {

struct Cooldown {
  Instant since;
  Duration length;
  Key action = jumpKey;
};

/// Up to `Cooldowns` can run at once. An action that would start one more waits, so give a place to each that has one.
template <std::size_t Cooldowns>
struct MoveState {
  Key lastAction = jumpKey;  ///< As it is listed. Jump's key is none.
  std::uint16_t coolingCount = 0;
  std::array<Cooldown, Cooldowns> cooling{};
};

/// Null if it is not listed.
constexpr const ActionConfig* findAction(const QueueConfig& config, Key key) {
  for (std::size_t i = 0; key != jumpKey && config.actions != nullptr && i < config.actionCount; ++i) {
    if (config.actions[i].key == key) return &config.actions[i];
  }
  return nullptr;
}

/// For an action that fired at `actedAt`, and is busy for `busyFor`.
constexpr bool isOpen(const CancelConfig& cancel, Instant actedAt, Duration busyFor, Instant now, Clock clock) {
  return compareAge(actedAt, now, cancel.from, clock) >= 0 &&
         compareAge(actedAt, now, cancel.to.value_or(busyFor), clock) <= 0;
}

/// The first of the last action's cancels that is open to a press of `into`, or null.
template <std::size_t Capacity>
constexpr const CancelConfig* findCancel(const ActionConfig* last, const QueueState<Capacity>& queue, Key into,
                                         Instant now, Clock clock) {
  for (std::size_t i = 0; last != nullptr && i < last->cancelCount; ++i) {
    const CancelConfig& cancel = last->cancels[i];
    if (cancel.into == into && isOpen(cancel, queue.actedAt, queue.busyFor, now, clock)) return &cancel;
  }
  return nullptr;
}

template <std::size_t Cooldowns>
constexpr void endCooldowns(MoveState<Cooldowns>& state, Instant now, Clock clock) {
  std::uint16_t kept = 0;
  for (std::size_t i = 0; i < state.coolingCount; ++i) {
    if (compareAge(state.cooling[i].since, now, state.cooling[i].length, clock) < 0) {
      state.cooling[kept++] = state.cooling[i];
    }
  }
  state.coolingCount = kept;
}

/// Why the action cannot fire on this frame, or `Hold::none`.
template <std::size_t Cooldowns>
constexpr Hold actionHold(const ActionConfig& action, const MoveState<Cooldowns>& state, bool grounded) {
  if (action.cooldown.amount > 0 && state.coolingCount == Cooldowns) return Hold::cooldown;
  for (std::size_t i = 0; i < state.coolingCount; ++i) {
    if (state.cooling[i].action == action.key) return Hold::cooldown;
  }
  if (action.when == When::ground && !grounded) return Hold::needsGround;
  return action.when == When::air && grounded ? Hold::needsAir : Hold::none;
}

/// `action` is null for one that is not listed. Otherwise nothing may be holding it.
template <std::size_t Cooldowns>
constexpr void noteAction(MoveState<Cooldowns>& state, const ActionConfig* action, Instant now) {
  state.lastAction = action != nullptr ? action->key : jumpKey;
  if (action == nullptr || action->cooldown.amount <= 0 || state.coolingCount == Cooldowns) return;
  state.cooling[state.coolingCount++] = {now, action->cooldown, action->key};
}

}  // namespace feelsim
