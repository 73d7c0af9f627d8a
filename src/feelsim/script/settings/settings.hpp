// Everything that a user can tune. The names, ranges and help texts are in setting_table.cpp.
#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include "feelsim/core/controller.hpp"
#include "feelsim/script/settings/command_notation.hpp"
#include "feelsim/script/settings/device_settings.hpp"
#include "feelsim/sim/jitter.hpp"
#include "feelsim/world/body_config.hpp"

namespace feelsim {

/// A queue action by name, before a script has numbered its keys.
struct NamedAction {
  std::string key;
  std::optional<Duration> window;
  std::optional<Duration> busy;
};
using NamedActions = std::optional<std::vector<NamedAction>>;

/// Values for a driver's own variables: JSON by name. Shared, so that copying settings is cheap. Null is none.
using GameValues = std::shared_ptr<const std::map<std::string, std::string>>;

struct Settings {
  ControllerConfig controller;
  BodyConfig body;
  DeviceSettings devices;
  Jitter jitter;
  NamedActions actions;  ///< Unset means every key but jump.
  NamedCommands commands;
  GameValues game;
  Socd socd = Socd::neutral;
  int shift = 0;
  double tickRate = 0;     ///< Zero is off.
  Duration maxFrameTime;   ///< Zero is off.
  int preset = 0;          ///< An index into `presets()`.
  std::bitset<128> given;  ///< By place in `settingTable()`: set by the user or a preset, rather than a default.

  /// Its entry in `actions`, or null.
  const NamedAction* findAction(std::string_view key) const {
    for (std::size_t i = 0; actions && i < actions->size(); ++i) {
      if ((*actions)[i].key == key) return &(*actions)[i];
    }
    return nullptr;
  }
};

}  // namespace feelsim
