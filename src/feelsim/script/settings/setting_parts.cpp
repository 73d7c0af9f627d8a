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

Setting actionPart(std::string_view name) {
  const std::string_view rest = name.substr(actionPrefix.size());
  const std::size_t dot = rest.rfind('.');
  const std::string_view field = dot == std::string_view::npos ? "" : rest.substr(dot + 1);
  if (field != "window" && field != "busy") {
    throw BadValue("unknown setting " + inQuotes(name) + "; write queue.actions.KEY.window or queue.actions.KEY.busy");
  }
  Setting part =
      actionDuration(normalKeyName(rest.substr(0, dot)), field == "busy" ? &NamedAction::busy : &NamedAction::window,
                     settingNamed("queue." + std::string(field)));
  part.name = name;
  part.whole = &settingNamed("queue.actions");
  return part;
}

void storeGameValues(Settings& settings, const SettingValue& value) {
  const GameValues& later = std::get<GameValues>(value);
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
  // Kept for good, like the table's rows. A sweep's threads only ask for parts that its axes have made already.
  static std::map<std::string, Setting, std::less<>> parts;
  if (const auto known = parts.find(name); known != parts.end()) return &known->second;
  if (name.starts_with(gamePrefix)) return &parts.emplace(name, gamePart(name)).first->second;
  if (!name.starts_with(actionPrefix)) return nullptr;
  return &parts.emplace(name, actionPart(name)).first->second;
}

}  // namespace feelsim
