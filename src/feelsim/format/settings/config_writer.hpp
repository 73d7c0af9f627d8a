// Settings as a file that `readConfigFile` reads back.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim {

std::string settingJson(const Setting& setting, const SettingValue& value);

/// Settings by name, each with its value as JSON.
using ConfigEntries = std::vector<std::pair<std::string, std::string>>;

/// Those that are not at their defaults, in the table's order. A preset is left out, as its values are among them.
ConfigEntries changedSettings(const Settings& settings);

/// Those that `layers` name, in the table's order, each with the value that wins.
ConfigEntries givenSettings(const Assignments& layers);

/// The members of a `config` object: the plain entries, and then an object for each group such as `queue`.
ConfigEntries grouped(const ConfigEntries& entries);

/// A line for each of those members.
std::string configFile(const ConfigEntries& entries);

}  // namespace feelsim
