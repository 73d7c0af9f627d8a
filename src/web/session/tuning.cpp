#include "web/session/tuning.hpp"

#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_text.hpp"

namespace feelsim::web {
namespace {

/// What kind of control it gets, or nothing.
std::string_view controlOf(const Setting& setting) {
  for (const char* name : {"shift", "tickRate", "maxFrameTime", "player.spread", "twin.error", "twin.unmatched"}) {
    if (setting.name == name) return {};
  }
  switch (setting.type) {
    case SettingType::duration: return "duration";
    case SettingType::frames:
    case SettingType::integer:
    case SettingType::allowance: return "whole";
    case SettingType::number:
    case SettingType::numberOrOff: return "number";
    case SettingType::flag: return "flag";
    case SettingType::choice: return "choice";
    default: return {};
  }
}

double amountOf(const SettingValue& value, double fps) {
  const auto* duration = std::get_if<Duration>(&value);
  return duration ? inSeconds(*duration, fps) : std::get<double>(value);
}

}  // namespace

Assignments withEdits(Assignments config, std::string_view edits, Warnings& warnings) {
  for (const std::string_view line : split(edits, "\n")) {
    if (line.empty()) continue;
    const std::string name(line.substr(0, line.find('=')));
    Assignment edit = parseAssignment(name, trim(line.substr(std::min(line.size(), name.size() + 1))), name, warnings);
    if (name == "preset") {
      for (const auto& value : presets()[static_cast<std::size_t>(std::get<double>(edit.value))].values) {
        std::erase_if(config, [&](const Assignment& earlier) { return earlier.setting->name == value.first; });
      }
    }
    config.push_back(std::move(edit));
  }
  return config;
}

std::string settingsJson(const Settings& settings, bool hasWorld, double fps) {
  const Settings defaults;
  std::vector<std::string> rows;
  for (const Setting& setting : settingTable()) {
    if (controlOf(setting).empty() || (!hasWorld && setting.name.starts_with("body."))) continue;
    std::vector<std::string> choices;
    choices.reserve(setting.choices.size() + 1);
    if (!setting.sameAs.empty()) choices.push_back(jsonString(setting.sameAs));
    for (const std::string& choice : setting.choices) choices.push_back(jsonString(choice));
    rows.push_back(JsonObject()
                       .text("name", setting.name)
                       .text("help", setting.help)
                       .text("control", controlOf(setting))
                       .text("text", formatSetting(setting, setting.load(settings)))
                       .number("amount", amountOf(setting.load(settings), fps))
                       .number("usual", amountOf(setting.load(defaults), fps))
                       .number("min", setting.min)
                       .number("max", setting.max)
                       .flag("canBeOff", setting.type == SettingType::numberOrOff)
                       .raw("choices", jsonArray(choices))
                       .str());
  }
  return jsonArray(rows);
}

}  // namespace feelsim::web
