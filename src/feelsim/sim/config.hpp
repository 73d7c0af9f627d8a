// Everything that `step` reads and never changes. `compile` makes it from the settings.
#pragma once

#include <list>
#include <memory>
#include <optional>
#include <vector>

#include "feelsim/core/command_controller.hpp"
#include "feelsim/sim/input.hpp"
#include "feelsim/sim/jitter.hpp"
#include "feelsim/world/body.hpp"

namespace feelsim {

/// What each key is: jump, a queue action, a direction, steering, or ignored.
struct KeyRoles {
  KeyRoles() = default;
  KeyRoles(KeyRoles&&) = default;  // Move-only, since a copy's `actions` would point into the original.
  KeyRoles& operator=(KeyRoles&&) = default;

  Keys marked;    ///< Jump and the queue actions: the keys whose presses are marked in a trace and counted.
  Keys used;      ///< The keys whose presses reach the controller.
  Keys steering;  ///< In a world, these steer the body and skip the queue.
  DirectionKeys directions;
  Key dash = absentKey;
  std::vector<ActionConfig> actions;  ///< The first is jump: an empty list would mean every key.
  std::vector<MotionCommand> commands;
  std::vector<RepeatConfig> repeats;
  std::list<std::vector<CancelConfig>> cancels;  ///< The lists that `actions` point into.
  bool dashWaits = false;                        ///< The dash is a queue action that fires only when the body can dash.

  bool hasActions() const { return actions.size() > 1; }
};

struct SocdRules {
  Socd horizontal = Socd::neutral;
  Socd vertical = Socd::neutral;
};

/// The compiled settings of one run. They never change, so threads may share them.
struct SimConfig {
  std::shared_ptr<const KeyRoles> keys;  ///< `controller` and `commands` point into this.
  ControllerConfig controller;
  std::optional<CommandConfig> commands;  ///< Set if there are commands or keys that repeat.
  Jitter jitter;
  std::optional<Body> body;               ///< Set in a world.
  std::optional<SocdRules> steeringSocd;  ///< If unset, opposites cancel, and up counts only if it steers.
  double frameTime = 1.0 / 60;            ///< The usual frame length, which the first frame is taken to have.

  /// Empty caches for `step`, which are good only with this config's body.
  Scratch scratch() const { return body ? body->scratch() : Scratch{}; }
};

}  // namespace feelsim
