#include "feelsim/format/settings/config_reader.hpp"

#include <algorithm>

#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_parser.hpp"
#include "feelsim/format/settings/action_json.hpp"

namespace feelsim {
namespace {

/// Returns the keys allowed in the object for `prefix`, which is empty or a group such as "queue.".
std::vector<std::string> configKeys(const std::string& prefix) {
  std::vector<std::string> keys;
  for (const Setting& setting : settingTable()) {
    for (const std::string& name : {setting.name, setting.alias}) {
      if (name.empty() || !name.starts_with(prefix)) continue;
      const std::string key = name.substr(prefix.size(), name.find('.', prefix.size()) - prefix.size());
      if (std::find(keys.begin(), keys.end(), key) == keys.end()) keys.push_back(key);
    }
  }
  return keys;
}

bool isSettingGroup(const std::string& name) { return !configKeys(name + ".").empty(); }

[[noreturn]] void failUnknownSetting(const JsonValue& member, const std::vector<std::string>& keys) {
  for (const Setting& setting : settingTable()) {
    const std::size_t dot = setting.name.find('.');
    if (dot == std::string::npos || (member.key() != setting.name && member.key() != setting.name.substr(dot + 1)))
      continue;
    throw Error(member.whereKey(), "unknown key " + inQuotes(member.key()) + "; " + setting.name + " is written {\"" +
                                       setting.name.substr(0, dot) + "\": {\"" + setting.name.substr(dot + 1) +
                                       "\": ...}} in a file");
  }
  member.failUnknownKey(keys);
}

GameValues readGameValues(const JsonValue& object, Warnings& warnings) {
  Assignments parts;
  for (const JsonValue member : object.members()) {
    const std::string text = member.asScalarText("a number, true, false or a text");
    parts.push_back(parseAssignment("game." + member.key(), text, member.where(), warnings));
    if (member.is(JsonKind::text)) parts.back().value = text;
  }
  return resolveSettings(parts).game;
}

Assignment readSetting(const std::string& name, const JsonValue& value, Warnings& warnings) {
  const Setting& setting = settingNamed(name);
  if (setting.type == SettingType::commands) return {&setting, readCommands(value), value.where()};
  if (setting.type == SettingType::actions) return {&setting, readActions(value), value.where()};
  if (setting.type == SettingType::gameValues) return {&setting, readGameValues(value, warnings), value.where()};
  if (setting.type == SettingType::bindings) return {&setting, readBindings(value), value.where()};
  return parseAssignment(name, value.asScalarText(describeValues(setting)), value.where(), warnings);
}

void readConfigGroup(const JsonValue& group, const std::string& prefix, Assignments& assignments, Warnings& warnings,
                     bool mayHoldWorld = false) {
  const std::vector<std::string> keys = configKeys(prefix);
  for (const JsonValue member : group.members()) {
    if (mayHoldWorld && member.key() == "world") continue;
    if (std::find(keys.begin(), keys.end(), member.key()) == keys.end()) failUnknownSetting(member, keys);
    const std::string name = prefix + member.key();
    if (isSettingGroup(name)) {
      readConfigGroup(member, name + ".", assignments, warnings);
      continue;
    }
    const Setting& setting = settingNamed(name);
    if (findAssignment(assignments, setting) != nullptr) {
      throw Error(member.whereKey(),
                  setting.name + " is given twice, as it is also spelled " + setting.alias + "; keep one");
    }
    assignments.push_back(readSetting(name, member, warnings));
  }
}

}  // namespace

Assignments readConfig(const JsonValue& config, Warnings& warnings) {
  Assignments assignments;
  readConfigGroup(config, "", assignments, warnings);
  return assignments;
}

Assignments readConfigFile(const std::string& path, Warnings& warnings, LevelRequest* world) {
  TextSource source = TextSource::open(path);
  const JsonDocument document = parseJson(source);
  const JsonValue root(document);
  if (const std::optional<JsonValue> wrapper = root.find("config")) {
    throw Error(wrapper->whereKey(), "a settings file is a bare config object; move the settings to the top level");
  }
  LevelRequest shared;
  if (const std::optional<JsonValue> given = root.find("world")) shared.readShared(*given);
  if (world != nullptr) world->overrideWith(shared);
  Assignments assignments;
  readConfigGroup(root, "", assignments, warnings, true);
  return assignments;
}

Assignment readOverride(const std::string& argument, Warnings& warnings) {
  const std::string origin = "--set " + printable(argument);
  const std::size_t equals = argument.find('=');
  if (equals == std::string::npos) throw Error(origin, "there is no value; write NAME=VALUE, such as buffer=120ms");
  const std::string name(trim(std::string_view(argument).substr(0, equals)));
  const std::string_view text = trim(std::string_view(argument).substr(equals + 1));
  if (!text.starts_with('[') && !text.starts_with('{')) return parseAssignment(name, text, origin, warnings);
  TextSource source = TextSource::fromMemory("--set " + printable(name), text);
  const JsonDocument document = parseJson(source);
  return located([&] { return std::string(origin); }, [&] { return readSetting(name, JsonValue(document), warnings); });
}

}  // namespace feelsim
