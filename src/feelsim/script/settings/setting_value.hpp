// A setting's value as text, and the layers of values that make up a run's settings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "feelsim/base/error.hpp"
#include "feelsim/script/settings/setting_table.hpp"

namespace feelsim {

/// One value that a user gave, and where.
struct Assignment {
  const Setting* setting = nullptr;
  SettingValue value;
  std::string origin;
};

/// A list of assignments, in which a later value overrides an earlier one.
using Assignments = std::vector<Assignment>;

/// Reads `text` as a value of the setting spelled `name`. Throws `Error` at `origin`.
Assignment parseAssignment(std::string_view name, std::string_view text, const std::string& origin, Warnings& warnings);

/// Adds an action to a list. Throws `BadValue` for jump, or for a key that is there already.
void addAction(std::vector<NamedAction>& actions, NamedAction action);

/// The place of `text` among `choices`. Throws `BadValue` with a suggestion.
std::size_t parseChoice(std::string_view text, const std::vector<std::string>& choices);

std::string formatSetting(const Setting& setting, const SettingValue& value);

/// The values that a setting takes, such as "0 to 255 or unlimited".
std::string describeValues(const Setting& setting);

void assign(Settings& settings, const Setting& setting, const SettingValue& value);

/// Applies the defaults, then the last preset named, then the assignments in order.
Settings resolveSettings(const Assignments& assignments);

/// The last assignment to a setting, or null.
const Assignment* findAssignment(const Assignments& assignments, const Setting& setting);

/// Returns the last assignment that gives a setting its value, or null. For a part such as game.NAME, that may be an
/// assignment to the whole.
const Assignment* findGiver(const Assignments& assignments, const Setting& setting);

}  // namespace feelsim
