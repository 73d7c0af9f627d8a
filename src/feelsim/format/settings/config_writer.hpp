// Settings as a file that `readConfigFile` reads back.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "feelsim/script/settings/setting_table.hpp"

namespace feelsim {

std::string settingJson(const Setting& setting, const SettingValue& value);

/// Settings by name, each with its value as JSON.
using ConfigEntries = std::vector<std::pair<std::string, std::string>>;

/// Those that are not at their defaults, in the table's order. A preset is left out, as its values are among them.
ConfigEntries changedSettings(const Settings& settings);

/// A line for each entry, and then one for each group such as `queue`.
std::string configFile(const ConfigEntries& entries);

}  // namespace feelsim
