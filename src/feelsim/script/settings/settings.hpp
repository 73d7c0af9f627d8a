// Everything that a user can tune. The names, ranges and help texts are in `settingTable()`.
#pragma once

#include <algorithm>
#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include "feelsim/core/controller.hpp"
#include "feelsim/script/settings/command_notation.hpp"
#include "feelsim/script/settings/device_settings.hpp"
#include "feelsim/script/settings/named_action.hpp"
#include "feelsim/sim/jitter.hpp"
#include "feelsim/world/body_config.hpp"

namespace feelsim {

/// The value of a setting that follows another, such as `dashes` by default.
inline constexpr int follows = fromAirJumps;

/// Values for a driver's own variables, as JSON by name, or null if there are none. They are shared, so that copying
/// settings is cheap.
using GameValues = std::shared_ptr<const std::map<std::string, std::string>>;

/// A kind of movement in which a twin is compared with its game.
enum class Movement : std::uint8_t { none, jump, tap, fall, airJump, run, steering };

/// What is known of a body that was fitted to a game. It changes no result.
struct TwinNote {
  double error = 0;  ///< In percent of a jump. Zero means that the body is no twin.
  Movement unmatched = Movement::none;
};

struct Settings {
  ControllerConfig controller;
  BodyConfig body;
  DeviceSettings devices;
  Jitter jitter;
  NamedActions actions;  ///< Unset means every key but jump.
  NamedCommands commands;
  GameValues game;
  Socd socd = Socd::neutral;
  int socdVertical = follows;  ///< A `Socd`, or `follows` to use `socd`.
  int shift = 0;
  double tickRate = 0;    ///< Zero is off.
  Duration maxFrameTime;  ///< Zero is off.
  Duration playerSpread = Duration::seconds(0.04);
  TwinNote twin;
  int preset = 0;          ///< An index into `presets()`.
  std::bitset<128> given;  ///< By place in `settingTable()`: set by the user or a preset, rather than a default.

  /// The frames a second at which the rules run a script of `fps`.
  double rateFor(double fps) const { return tickRate != 0 ? tickRate : fps; }

  Socd verticalSocd() const { return socdVertical == follows ? socd : static_cast<Socd>(socdVertical); }

  /// Whether an action has a cooldown, a `when` or a cancel, or repeats.
  bool hasMoves() const {
    return actions && std::any_of(actions->begin(), actions->end(), [](const NamedAction& a) { return a.hasMoves(); });
  }

  /// Returns the entry of `actions` for this key, or null.
  const NamedAction* findAction(std::string_view key) const {
    for (std::size_t i = 0; actions && i < actions->size(); ++i) {
      if ((*actions)[i].key == key) return &(*actions)[i];
    }
    return nullptr;
  }
};

}  // namespace feelsim
