// Settings whose names hold a name of the user's, such as queue.actions.dodge.window and game.jump_speed.
#include <map>

#include "feelsim/base/error.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/input/key_names.hpp"
#include "feelsim/script/settings/setting_rows.hpp"

namespace feelsim {
namespace {

constexpr std::string_view actionPrefix = "queue.actions.";
constexpr std::string_view commandPrefix = "commands.";
constexpr std::string_view gamePrefix = "game.";

NamedAction& listedAction(Settings& settings, const std::string& key) {
  std::vector<std::string> listed;
  for (std::size_t i = 0; settings.actions && i < settings.actions->size(); ++i) {
    NamedAction& action = (*settings.actions)[i];
    if (action.key == key) return action;
    listed.push_back(action.key);
  }
  throw BadValue("queue.actions does not list " + inQuotes(key) + "; " +
                 (listed.empty() ? "list the actions there first" : suggestName(key, listed)));
}

/// `shared` is the setting that holds where the action has no value of its own.
Setting actionDuration(const std::string& key, std::optional<Duration> NamedAction::*field, const Setting& shared) {
  Setting part = shared;
  part.store = [key, field](Settings& settings, const SettingValue& value) {
    listedAction(settings, key).*field = std::get<Duration>(value);
  };
  part.load = [key, field, &shared](const Settings& settings) -> SettingValue {
    const NamedAction* action = settings.findAction(key);
    return action && action->*field ? *(action->*field) : shared.load(settings);
  };
  return part;
}

Setting repeatDuration(const std::string& key, bool isFirst) {
  Setting part =
      actionDuration(key, isFirst ? &NamedAction::repeatAfter : &NamedAction::repeatEvery, settingNamed("queue.busy"));
  part.load = [key, isFirst](const Settings& settings) -> SettingValue {
    const NamedAction* action = settings.findAction(key);
    return action == nullptr ? Duration{} : isFirst ? action->firstRepeat() : action->laterRepeats();
  };
  return part;
}

/// Makes the setting for a value that every action has. `field` returns that value of a given action.
template <class Field>
Setting actionValue(const std::string& key, Setting part, Field field) {
  part.store = [key, field](Settings& settings, const SettingValue& value) {
    auto& stored = field(listedAction(settings, key));
    if constexpr (std::is_same_v<decltype(stored), When&>) {
      stored = static_cast<When>(static_cast<int>(std::get<double>(value)));
    } else {
      stored = std::get<Duration>(value);
    }
  };
  part.load = [key, field](const Settings& settings) -> SettingValue {
    NamedAction action = settings.findAction(key) ? *settings.findAction(key) : NamedAction{};
    if constexpr (std::is_same_v<decltype(field(action)), When&>) {
      return static_cast<double>(field(action));
    } else {
      return field(action);
    }
  };
  return part;
}

/// Returns the cancel with this name, or else the first whose `into` is `name`. Throws `BadValue` if there is neither.
NamedCancel& listedCancel(NamedAction& action, const std::string& name) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < action.cancels.size(); ++i) {
    names.push_back(action.cancelName(i));
    if (names.back() == name) return action.cancels[i];
  }
  for (NamedCancel& cancel : action.cancels) {
    if (cancel.into == name) return cancel;
  }
  throw BadValue(inQuotes(action.key) + " has no cancel into " + inQuotes(name) + "; " +
                 (names.empty() ? "give it one in queue.actions first" : suggestName(name, names)));
}

Setting cancelEnd(const std::string& key, const std::string& name, bool isFrom) {
  Setting part = settingNamed("queue.busy");
  part.store = [=](Settings& settings, const SettingValue& value) {
    NamedCancel& cancel = listedCancel(listedAction(settings, key), name);
    if (isFrom) cancel.from = std::get<Duration>(value);
    if (!isFrom) cancel.to = std::get<Duration>(value);
  };
  part.load = [=](Settings settings) -> SettingValue {
    NamedAction& action = listedAction(settings, key);
    const NamedCancel& cancel = listedCancel(action, name);
    return isFrom ? cancel.from : cancel.to.value_or(action.busy.value_or(settings.controller.rules.queue.busy));
  };
  return part;
}

Setting actionField(std::string_view name, std::string_view owner, std::string_view field) {
  constexpr std::string_view cancel = ".cancel.";
  if (const std::size_t at = owner.find(cancel); at != std::string_view::npos && (field == "from" || field == "to")) {
    return cancelEnd(normalKeyName(owner.substr(0, at)), normalKeyName(owner.substr(at + cancel.size())),
                     field == "from");
  }
  if (field == "window")
    return actionDuration(normalKeyName(owner), &NamedAction::window, settingNamed("queue.window"));
  if (field == "busy") return actionDuration(normalKeyName(owner), &NamedAction::busy, settingNamed("queue.busy"));
  if (field == "cooldown") {
    return actionValue(normalKeyName(owner), settingNamed("queue.busy"),
                       [](NamedAction& a) -> Duration& { return a.cooldown; });
  }
  if (field == "repeatAfter" || field == "repeatEvery")
    return repeatDuration(normalKeyName(owner), field == "repeatAfter");
  if (field == "when") {
    Setting choice = settingNamed("queue.order");
    choice.choices = whenNames();
    return actionValue(normalKeyName(owner), choice, [](NamedAction& a) -> When& { return a.when; });
  }
  throw BadValue("unknown setting " + inQuotes(name) +
                 "; write queue.actions.KEY.window, or in place of window: busy, cooldown, when, repeatAfter, "
                 "repeatEvery, cancel.INTO.from or cancel.INTO.to");
}

Setting actionPart(std::string_view name) {
  const std::string_view rest = name.substr(actionPrefix.size());
  const std::size_t dot = rest.rfind('.');
  Setting part = actionField(name, rest.substr(0, dot), dot == std::string_view::npos ? "" : rest.substr(dot + 1));
  part.name = name;
  part.whole = &settingNamed("queue.actions");
  return part;
}

/// Returns the index in `lengthsOf` of the duration that `field` names.
std::optional<std::size_t> findLength(const NamedCommand& command, const std::string& field) {
  const std::vector<std::string> fields = lengthNames(command);
  const auto found = std::find(fields.begin(), fields.end(), field);
  return found == fields.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - fields.begin()));
}

/// Returns the first command with this name that has the duration `field`. Throws `BadValue` if there is none.
const NamedCommand& listedCommand(const Settings& settings, const std::string& name, const std::string& field) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; settings.commands && i < settings.commands->size(); ++i) {
    const NamedCommand& command = (*settings.commands)[i];
    if (command.name == name && findLength(command, field)) return command;
    for (const std::string& own : lengthNames(command)) parts.push_back(command.name + '.' + own);
  }
  const std::string wanted = name + '.' + field;
  throw BadValue(
      "commands has no " + inQuotes(wanted) + "; " +
      (parts.empty() ? "give one a length first, as in [b]12f or [4]45f 6 punch" : suggestName(wanted, parts)));
}

/// Makes a setting such as commands.NAME.hold, which changes every command of that name that has such a duration.
Setting commandPart(std::string_view fullName) {
  const std::string_view rest = fullName.substr(commandPrefix.size());
  const std::size_t dot = rest.rfind('.');
  if (dot == std::string_view::npos)
    throw BadValue("unknown setting " + inQuotes(fullName) + "; write commands.NAME.hold or commands.NAME.charge");
  const std::string name = normalKeyName(rest.substr(0, dot));
  const std::string field(rest.substr(dot + 1));
  Setting part = settingNamed("queue.busy");
  part.name = fullName;
  part.whole = &settingNamed("commands");
  part.load = [=](const Settings& settings) -> SettingValue {
    const NamedCommand& command = listedCommand(settings, name, field);
    return lengthsOf(command)[findLength(command, field).value_or(0)];
  };
  part.store = [=](Settings& settings, const SettingValue& value) {
    listedCommand(settings, name, field);
    std::vector<NamedCommand> commands = *settings.commands;
    for (NamedCommand& command : commands) {
      const std::optional<std::size_t> which = findLength(command, field);
      if (command.name == name && which) setLength(command, *which, std::get<Duration>(value));
    }
    settings.commands = std::make_shared<const std::vector<NamedCommand>>(std::move(commands));
  };
  return part;
}

void storeGameValues(Settings& settings, const SettingValue& value) {
  const auto& later = std::get<GameValues>(value);
  auto merged = settings.game ? *settings.game : std::map<std::string, std::string>();
  if (later) {
    for (const auto& [name, json] : *later) merged[name] = json;
  }
  settings.game = later && !merged.empty() ? std::make_shared<const decltype(merged)>(std::move(merged)) : nullptr;
}

Setting gamePart(std::string_view name) {
  const std::string variable(name.substr(gamePrefix.size()));
  if (variable.empty() || !isPrintable(variable))
    throw BadValue("name one of the game's variables, as in game.jump_speed");
  Setting part = settingNamed("game");
  part.whole = &settingNamed("game");
  part.name = name;
  part.type = SettingType::gameValue;
  part.store = [variable](Settings& settings, const SettingValue& value) {
    const auto* text = std::get_if<std::string>(&value);
    const bool isFlag = text && (*text == "true" || *text == "false");
    const std::string json = !text ? formatNumber(std::get<double>(value)) : isFlag ? *text : quotedPrintable(*text);
    storeGameValues(settings,
                    std::make_shared<GameValues::element_type>(std::map<std::string, std::string>{{variable, json}}));
  };
  part.load = [variable](const Settings& settings) -> SettingValue {
    if (!settings.game || !settings.game->contains(variable)) return std::string();
    const std::optional<double> number = parseNumber(settings.game->at(variable));
    return number ? SettingValue(*number) : SettingValue(settings.game->at(variable));
  };
  return part;
}

}  // namespace

void addGameSettings(TableBuilder& table) {
  table
      .add("game", SettingType::gameValues, FEELSIM_FIELD(game),
           "Values for a driver's own variables, each set as game.NAME.")
      .actsOn(Stage::rules);
  table.rows.back().store = storeGameValues;
}

const Setting* findSettingPart(std::string_view name) {
  // Parts are kept for good, like the table's rows. There is no lock, since a sweep's threads only ask for parts that
  // its axes have made already.
  static std::map<std::string, Setting, std::less<>> parts;
  if (const auto known = parts.find(name); known != parts.end()) return &known->second;
  if (name.starts_with(gamePrefix)) return &parts.emplace(name, gamePart(name)).first->second;
  if (name.starts_with(commandPrefix)) return &parts.emplace(name, commandPart(name)).first->second;
  if (!name.starts_with(actionPrefix)) return nullptr;
  return &parts.emplace(name, actionPart(name)).first->second;
}

}  // namespace feelsim
