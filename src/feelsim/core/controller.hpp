// Every rule in one call: pause, hit-stop and reset, then latency, then the jump and the queue.
#pragma once

#include <cstddef>

#include "feelsim/core/delay.hpp"
#include "feelsim/core/rules.hpp"

namespace feelsim {

struct ControllerConfig {
  RulesConfig rules;
  int latency = 0;  ///< Running frames by which all buttons arrive late. Contacts and `busy` are not delayed.
};

/// The state of every rule. Plain data without pointers: a copy is a snapshot.
template <class Held = KeySet<64>, std::size_t QueueCapacity = 16, std::size_t DelayedPresses = 32,
          std::size_t DelayFrames = 15, std::size_t Cooldowns = 0>
struct ControllerState {
  using HeldKeys = Held;
  RulesState<QueueCapacity, Cooldowns> rules;
  DelayState<Held, DelayedPresses, DelayFrames> delay;
};

template <class Held = KeySet<64>>
struct ControllerInput {
  Instant now;  ///< Running time; see `RunningClock`.
  bool grounded = false;
  bool wall = false;
  bool busy = false;
  Buttons<Held> buttons;
  bool bounce = false;    ///< The character is thrown up, as by a spring. This counts in hit-stop too.
  Key dropKey = jumpKey;  ///< On a one-way platform, the key that turns a jump into a drop. `jumpKey` means none.
};

namespace detail {

/// Builds what the rules see on this frame. `held` is what has come out of the latency line.
template <class Held>
constexpr Situation situationOf(const ControllerInput<Held>& input, const Held& held) {
  return {input.now,
          input.grounded,
          input.wall,
          input.busy,
          held.has(jumpKey),
          input.bounce,
          input.dropKey != jumpKey && held.has(input.dropKey)};
}

}  // namespace detail

/// Steps one frame, running or not. `report(const PressReport&)` is called once for each press, when its fate is known.
template <class State, class Report = IgnoreReports>
constexpr Decision stepController(const ControllerConfig& config, State& state,
                                  const ControllerInput<typename State::HeldKeys>& input, Report&& report = {}) {
  const DropCause interruption = dropCause(input.buttons);
  if (interruption != DropCause::none) interruptRules(state.rules, interruption, report);
  if (input.bounce) bounceJump(state.rules.jump);
  if (!admitButtons(config.latency, state.delay, input.buttons, report)) return {};
  const Situation frame = detail::situationOf(input, state.delay.held);
  const auto arrivals = [&](auto&& arrive) {
    deliverPresses(config.latency, state.delay, input.buttons, arrive, report);
  };
  return stepRules(config.rules, state.rules, frame, arrivals, report);
}

/// Whether no press is waiting or on its way, and no cooldown runs.
template <class State>
constexpr bool hasNothingPending(const State& state) {
  return !state.rules.jump.waiting && state.rules.queue.size == 0 && state.rules.moves.coolingCount == 0 &&
         state.delay.presses.empty() && state.delay.heldChanges.empty();
}

/// Reports every press that still waits as `pending`, and forgets it.
template <class State, class Report>
constexpr void finishController(State& state, Report&& report) {
  endWaitingPresses(state.rules, Fate::pending, DropCause::none, report);
  endDelayedPresses(state.delay, Fate::pending, DropCause::none, report);
}

}  // namespace feelsim
