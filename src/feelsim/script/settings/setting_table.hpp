// The one table of settings. The readers, --set, --vary, `settings`, `schema` and the manual all come from it.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "feelsim/script/settings/settings.hpp"

namespace feelsim {

enum class SettingType {
  duration,  ///< Seconds or frames.
  time,      ///< Seconds above zero, or "off".
  frames,    ///< A whole number, with or without an "f".
  integer,
  allowance,  ///< A whole number, or "unlimited".
  number,
  numberOrOff,  ///< "off" is held as zero.
  flag,
  choice,
  actions,
  bindings,
  commands,
  gameValues,
  gameValue,  ///< One of those: a number, or else text, of which "true" and "false" are flags.
};

/// Flags, choices and counts are all held as `double`.
using SettingValue = std::variant<double, Duration, NamedActions, Bindings, NamedCommands, GameValues, std::string>;

/// Where on the road a setting acts. A sweep redoes a stage only when a setting of it, or of an earlier one, changes.
enum class Stage { script, delivery, rules };

struct Setting {
  std::string name;
  SettingType type = SettingType::flag;
  Stage stage = Stage::script;
  std::string help;
  std::function<void(Settings&, const SettingValue&)> store;
  std::function<SettingValue(const Settings&)> load;
  double min = 0;
  double max = 0;
  std::vector<std::string> choices;
  std::string alias;               ///< Another spelling, or empty.
  std::string sameAs;              ///< The word for the value `follows`, if it can have that.
  const Setting* whole = nullptr;  ///< For a part of a row of the table, such as one action's window: that row.
};

struct Preset {
  std::string name;
  std::vector<std::pair<std::string, std::string>> values;
  std::string basis;
  double fps = 0;  ///< The only rate that its values are right at, or 0.
};

const std::vector<Setting>& settingTable();

/// The first is "none".
const std::vector<Preset>& presets();

/// By name or alias, or a part such as "queue.actions.dodge.window". Throws `BadValue` with a suggestion.
const Setting& settingNamed(std::string_view name);

/// A part has the place of its whole.
std::size_t settingIndex(const Setting& setting);

/// Whether the user or a preset has set the setting with this name.
inline bool isGiven(const Settings& settings, std::string_view name) {
  return settings.given[settingIndex(settingNamed(name))];
}

}  // namespace feelsim
