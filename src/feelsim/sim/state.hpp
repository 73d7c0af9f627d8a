// The whole simulation as one value without pointers: a copy is a snapshot.
#pragma once

#include <algorithm>
#include <type_traits>

#include "feelsim/sim/config.hpp"

namespace feelsim {

/// Room for all that the settings allow.
struct FullCapacities {
  using Held = Keys;
  static constexpr std::size_t queuedPresses = 64;
  static constexpr std::size_t delayedPresses = 1'024;
  static constexpr std::size_t delayFrames = maxLatency;
  static constexpr std::size_t cooldowns = 64;
  static constexpr bool commands = true;
};

/// For millions of states: the first 64 keys, one waiting action, one cooldown, and no latency, jitter or commands.
struct SearchCapacities {
  using Held = KeySet<64>;
  static constexpr std::size_t queuedPresses = 1;
  static constexpr std::size_t delayedPresses = 1;
  static constexpr std::size_t delayFrames = 0;
  static constexpr std::size_t cooldowns = 1;
  static constexpr bool commands = false;
};

inline constexpr std::size_t maxRepeatingKeys = 32;
using Commands = CommandControllerState<CommandState<maxCommands, maxMotionSteps, 16>, maxRepeatingKeys>;
struct NoCommands {};

/// Delays a stick's strength as much as the keys, and keeps it in order with them.
template <std::size_t Frames>
struct StickState {
  SteeringStrength lastSent;
  SteeringStrength arrived;
  DelayLine<SteeringStrength, Frames + 1> line;
};

template <class Capacities = FullCapacities>
struct SimState {
  using Held = typename Capacities::Held;

  explicit SimState(const SimConfig& config) : body(config.body ? config.body->spawn() : BodyState{}) {}

  /// Whether there is room for the latency, the cooldowns and the commands of `config`. The queue is not checked, since
  /// a smaller queue just holds fewer presses.
  static bool hasRoomFor(const SimConfig& config) {
    const int delay = std::max(config.controller.latency, config.jitter.frames);
    const std::vector<ActionConfig>& actions = config.keys->actions;
    const auto cooldowns = std::count_if(actions.begin(), actions.end(),
                                         [](const ActionConfig& action) { return action.cooldown.amount > 0; });
    return static_cast<std::size_t>(cooldowns) <= Capacities::cooldowns &&
           static_cast<std::size_t>(delay) <= Capacities::delayFrames && (Capacities::commands || !config.commands);
  }

  RunningClock clock;
  ControllerState<Held, Capacities::queuedPresses, Capacities::delayedPresses, Capacities::delayFrames,
                  Capacities::cooldowns>
      controller;
  BodyState body;
  SocdState socd;
  double movedAt = 0;  ///< The running time of the body's last step, and how it was steered.
  double steer = 0;
  std::int8_t vertical = 0;
  bool hasMoved = false;
  bool hitHazard = false;
  bool hitSpring = false;
  std::conditional_t<Capacities::commands, Commands, NoCommands> commands;
  StickState<Capacities::delayFrames> stick;
};

static_assert(std::is_trivially_copyable_v<SimState<FullCapacities>>);
static_assert(std::is_trivially_copyable_v<SimState<SearchCapacities>>);

}  // namespace feelsim
