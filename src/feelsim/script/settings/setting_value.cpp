#include "feelsim/script/settings/setting_value.hpp"

#include <algorithm>

#include "feelsim/base/limits.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/input/key_names.hpp"

namespace feelsim {
namespace {

double parseSettingNumber(const Setting& setting, std::string_view text) {
  const bool hasUnit = setting.type == SettingType::frames && text.ends_with('f');
  const std::optional<double> value = parseNumber(text.substr(0, text.size() - (hasUnit ? 1 : 0)));
  if (!value)
    throw BadValue(inQuotes(text) + " is not a value of " + setting.name + "; use " + describeValues(setting));
  if (setting.type != SettingType::numberOrOff && setting.type != SettingType::number)
    return static_cast<double>(requireWhole(*value, setting.min, setting.max));
  requireRange(*value, setting.min, setting.max);
  return *value;
}

Duration parsePositiveTime(std::string_view text) {
  const Duration time = parseDuration(text);
  if (time.inFrames || time.amount <= 0) {
    throw BadValue(inQuotes(text) + R"( is not a positive time; write it like "100ms", or "off")");
  }
  return time;
}

double parseSettingFlag(std::string_view text) {
  const std::string lower = asciiLower(text);
  if (lower == "true" || parseNumber(lower) == 1) return 1;
  if (lower == "false" || parseNumber(lower) == 0) return 0;
  throw BadValue(inQuotes(text) + " is neither true nor false; use one of those");
}

NamedActions parseActionNames(std::string_view text) {
  std::vector<NamedAction> actions;
  for (const std::string_view name : split(text, ",+")) addAction(actions, {normalKeyName(name), {}, {}});
  return actions;
}

NamedCommands parseNoCommands(std::string_view text) {
  if (text == "none") return nullptr;
  throw BadValue(inQuotes(text) +
                 R"( is not a list of commands; write [{"name": "fireball", "input": "2 3 6 punch"}])");
}

SettingValue parseSettingValue(const Setting& setting, std::string_view text, bool spelledInSeconds) {
  if (!setting.sameAs.empty() && text == setting.sameAs) return double{follows};
  switch (setting.type) {
    case SettingType::duration: return parseDuration(text, spelledInSeconds);
    case SettingType::time: return text == "off" ? Duration{} : parsePositiveTime(text);
    case SettingType::allowance: return text == "unlimited" ? unlimited : parseSettingNumber(setting, text);
    case SettingType::numberOrOff:
      return text == "off" || (parseNumber(text) == 0 && setting.min < 1) ? 0 : parseSettingNumber(setting, text);
    case SettingType::flag: return parseSettingFlag(text);
    case SettingType::choice: return static_cast<double>(parseChoice(text, setting.choices));
    case SettingType::actions: return parseActionNames(text);
    case SettingType::commands: return parseNoCommands(text);
    case SettingType::bindings: return namedBindings(text);
    case SettingType::gameValues:
      if (text == "none") return GameValues();
      throw BadValue(inQuotes(text) + " is no variable's value; write game.NAME=VALUE");
    case SettingType::gameValue:
      if (!isPrintable(text)) throw BadValue(inQuotes(text) + " has a control character; remove it");
      return parseNumber(text) ? SettingValue(parseNumber(text).value_or(0)) : SettingValue(std::string(text));
    default: return parseSettingNumber(setting, text);
  }
}

std::string formatActions(const NamedActions& actions) {
  if (!actions) return "every key but jump";
  std::vector<std::string> names;
  for (const NamedAction& action : *actions) names.push_back(action.key);
  return join(names, "+");
}

/// A set's name, or else the object as a file or `--set` takes it.
std::string formatBindings(const Bindings& bindings) {
  if (!bindings) return "none";
  if (!bindings->namedSet.empty() && bindings->sources == namedBindings(bindings->namedSet)->sources) {
    return bindings->namedSet;
  }
  std::vector<std::string> actions;
  for (auto [action, sources] : bindings->sources) {
    for (std::string& source : sources) source = quotedPrintable(source);
    actions.push_back(quotedPrintable(action) + ":[" + join(sources, ",") + ']');
  }
  return '{' + join(actions, ",") + '}';
}

std::string formatGameValues(const GameValues& game) {
  if (!game) return "none";
  std::vector<std::string> members;
  for (const auto& [name, json] : *game) members.push_back(quotedPrintable(name) + ':' + json);
  return '{' + join(members, ",") + '}';
}

std::string describeOwnValues(const Setting& setting) {
  std::string range = formatNumber(setting.min) + " to " + formatNumber(setting.max);
  switch (setting.type) {
    case SettingType::duration: return "a duration";
    case SettingType::time: return "a time or off";
    case SettingType::frames: return range + " frames";
    case SettingType::allowance: return range + " or unlimited";
    case SettingType::numberOrOff: return range + " or off";
    case SettingType::flag: return "true or false";
    case SettingType::choice: return listOf(setting.choices, "or");
    case SettingType::actions: return "a list of keys";
    case SettingType::commands: return "a list of commands";
    case SettingType::gameValues: return "an object";
    case SettingType::gameValue: return "a number, true, false or a text";
    case SettingType::bindings: return "none, standard or an object";
    default: return range;
  }
}

}  // namespace

Assignment parseAssignment(std::string_view name, std::string_view text, const std::string& origin,
                           Warnings& warnings) {
  const auto read = [&]() -> Assignment {
    const Setting& setting = settingNamed(name);
    const bool spelledInSeconds = setting.type == SettingType::duration && name == setting.alias;
    SettingValue value = parseSettingValue(setting, trim(text), spelledInSeconds);
    if (spelledInSeconds && parseNumber(trim(text)).value_or(0) > 1) {
      warnings.add(origin, std::string(text) + " seconds is a very long window; for milliseconds, set " + setting.name +
                               " to \"" + std::string(text) + "ms\"");
    }
    return {&setting, std::move(value), origin};
  };
  return located([&] { return origin; }, read);
}

void addAction(std::vector<NamedAction>& actions, NamedAction action) {
  if (action.key == "jump") throw BadValue("jump is never a queue action; remove it, and tune buffer instead");
  if (std::any_of(actions.begin(), actions.end(), [&](const NamedAction& other) { return other.key == action.key; })) {
    throw BadValue("the action " + inQuotes(action.key) + " is given twice; remove one");
  }
  if (actions.size() == limits::keys) throw BadValue("the list is past the limit of 256 distinct keys; shorten it");
  actions.push_back(std::move(action));
}

std::size_t parseChoice(std::string_view text, const std::vector<std::string>& choices) {
  const auto found = std::find(choices.begin(), choices.end(), text);
  if (found == choices.end()) throw BadValue("unknown value " + inQuotes(text) + "; " + suggestName(text, choices));
  return static_cast<std::size_t>(found - choices.begin());
}

std::string formatSetting(const Setting& setting, const SettingValue& value) {
  if (const auto* actions = std::get_if<NamedActions>(&value)) return formatActions(*actions);
  if (const auto* commands = std::get_if<NamedCommands>(&value)) return *commands ? commandsJson(*commands) : "none";
  if (const auto* bindings = std::get_if<Bindings>(&value)) return formatBindings(*bindings);
  if (const auto* game = std::get_if<GameValues>(&value)) return formatGameValues(*game);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* duration = std::get_if<Duration>(&value)) {
    return setting.type == SettingType::time && duration->amount == 0 ? "off" : formatDuration(*duration);
  }
  const double number = std::get<double>(value);
  if (!setting.sameAs.empty() && number == follows) return setting.sameAs;
  if (setting.type == SettingType::flag) return number != 0 ? "true" : "false";
  if (setting.type == SettingType::choice) return setting.choices[static_cast<std::size_t>(number)];
  if (setting.type == SettingType::allowance && number == unlimited) return "unlimited";
  return setting.type == SettingType::numberOrOff && number == 0 ? "off" : formatNumber(number);
}

std::string describeValues(const Setting& setting) {
  return describeOwnValues(setting) + (setting.sameAs.empty() ? "" : ", or " + setting.sameAs);
}

void assign(Settings& settings, const Setting& setting, const SettingValue& value) {
  setting.store(settings, value);
  settings.given.set(settingIndex(setting));
}

Settings resolveSettings(const Assignments& assignments) {
  Settings settings;
  if (const Assignment* preset = findAssignment(assignments, settingNamed("preset"))) {
    for (const auto& [name, text] : presets()[static_cast<std::size_t>(std::get<double>(preset->value))].values) {
      const Setting& setting = settingNamed(name);
      assign(settings, setting, parseSettingValue(setting, text, false));
    }
  }
  for (const Assignment& assignment : assignments) {
    located([&] { return assignment.origin; }, [&] { assign(settings, *assignment.setting, assignment.value); });
  }
  return settings;
}

const Assignment* findAssignment(const Assignments& assignments, const Setting& setting) {
  const auto found = std::find_if(assignments.rbegin(), assignments.rend(),
                                  [&](const Assignment& assignment) { return assignment.setting == &setting; });
  return found == assignments.rend() ? nullptr : &*found;
}

const Assignment* findGiver(const Assignments& assignments, const Setting& setting) {
  const auto gives = [&](const Assignment& assignment) {
    // A list of actions replaces the list before it, while a game's values are merged.
    const auto* game = std::get_if<GameValues>(&assignment.value);
    const bool skipsIt =
        game != nullptr && *game && !(*game)->contains(setting.name.substr(setting.name.find('.') + 1));
    return assignment.setting == &setting || (assignment.setting == setting.whole && !skipsIt);
  };
  const auto found = std::find_if(assignments.rbegin(), assignments.rend(), gives);
  return found == assignments.rend() ? nullptr : &*found;
}

}  // namespace feelsim
