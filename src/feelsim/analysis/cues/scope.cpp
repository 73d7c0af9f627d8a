#include "feelsim/analysis/cues/scope.hpp"

#include <algorithm>

#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim {

bool Scope::covers(const Script& script, const Settings& chosen) const {
  const Settings defaults;
  const auto isCovered = [&](const Setting& setting) {
    const auto names = [&](std::string_view name) {
      return name.ends_with('.') ? setting.name.starts_with(name) : setting.name == name;
    };
    return std::any_of(settings.begin(), settings.end(), names) ||
           formatSetting(setting, setting.load(chosen)) == formatSetting(setting, setting.load(defaults));
  };
  return !script.level && !chosen.hasMoves() && (script.flagsUsed & ~flags) == 0 &&
         std::all_of(settingTable().begin(), settingTable().end(), isCovered);
}

}  // namespace feelsim
