#include "feelsim/format/settings/config_writer.hpp"

#include <algorithm>
#include <map>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/format/settings/action_json.hpp"

namespace feelsim {
namespace {

std::string savedActions(const std::vector<NamedAction>& actions) {
  std::vector<std::string> items;
  items.reserve(actions.size());
  for (const NamedAction& action : actions) {
    items.push_back(actionJson(action, [](Duration duration) { return jsonString(formatDuration(duration)); }));
  }
  return jsonArray(items);
}

}  // namespace

std::string settingJson(const Setting& setting, const SettingValue& value) {
  if (const auto* actions = std::get_if<NamedActions>(&value); actions && *actions) return savedActions(**actions);
  const std::string text = formatSetting(setting, value);
  const bool isJson = setting.type == SettingType::flag || parseNumber(text) || text.find_first_of("[{") == 0;
  return isJson ? text : jsonString(text);
}

ConfigEntries changedSettings(const Settings& settings) {
  const Settings defaults;
  ConfigEntries entries;
  for (const Setting& setting : settingTable()) {
    std::string json = settingJson(setting, setting.load(settings));
    if (setting.name != "preset" && json != settingJson(setting, setting.load(defaults))) {
      entries.emplace_back(setting.name, std::move(json));
    }
  }
  return entries;
}

ConfigEntries givenSettings(const Assignments& layers) {
  const Settings settings = resolveSettings(layers);
  ConfigEntries entries;
  for (const Setting& setting : settingTable()) {
    const auto isOfSetting = [&](const Assignment& one) { return settingIndex(*one.setting) == settingIndex(setting); };
    if (std::any_of(layers.begin(), layers.end(), isOfSetting))
      entries.emplace_back(setting.name, settingJson(setting, setting.load(settings)));
  }
  return entries;
}

ConfigEntries grouped(const ConfigEntries& entries) {
  ConfigEntries members;
  std::map<std::string, JsonObject> groups;
  for (const auto& [name, json] : entries) {
    if (const std::size_t dot = name.find('.'); dot != std::string::npos) {
      groups[name.substr(0, dot)].raw(name.substr(dot + 1), json);
    } else {
      members.emplace_back(name, json);
    }
  }
  for (const auto& [name, group] : groups) members.emplace_back(name, group.str());
  return members;
}

std::string configFile(const ConfigEntries& entries) {
  std::vector<std::string> lines;
  for (const auto& [name, json] : grouped(entries)) lines.push_back(jsonString(name) + ": " + json);
  return "{\n  " + join(lines, ",\n  ") + "\n}\n";
}

}  // namespace feelsim
