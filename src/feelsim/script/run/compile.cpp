#include "feelsim/script/run/compile.hpp"

#include <algorithm>

#include "feelsim/script/settings/setting_table.hpp"

namespace feelsim {
namespace {

ActionConfig numberedAction(KeyRoles& roles, const NamedAction& action, Key key, const KeyNames& names) {
  ActionConfig numbered{key, action.window, action.busy, action.cooldown, action.when};
  if (action.cancels.empty()) return numbered;
  std::vector<CancelConfig>& cancels = roles.cancels.emplace_back();
  for (const NamedCancel& cancel : action.cancels) {
    cancels.push_back({findKey(names, cancel.into).value_or(absentKey), cancel.from, cancel.to,
                       cancel.as.empty() ? std::nullopt : findKey(names, cancel.as)});
  }
  numbered.cancels = cancels.data();
  numbered.cancelCount = cancels.size();
  return numbered;
}

void addActions(KeyRoles& roles, const Settings& settings, const KeyNames& names) {
  roles.actions = {{jumpKey, {}, {}}};
  if (settings.actions) {
    for (const NamedAction& action : *settings.actions) {
      if (const std::optional<Key> key = findKey(names, action.key))
        roles.actions.push_back(numberedAction(roles, action, *key, names));
    }
    return;
  }
  for (std::size_t key = 1; key < names.size(); ++key) {
    if (!settings.commands || !isDirectionName(names[key])) roles.actions.push_back({static_cast<Key>(key), {}, {}});
  }
}

void addSteering(KeyRoles& roles, const Settings& settings, const KeyNames& names, const Level& level) {
  roles.dash = findKey(names, "dash").value_or(absentKey);
  const auto isDash = [](const NamedCommand& command) { return command.name == "dash"; };
  roles.dashWaits = settings.controller.rules.dash.dashes != fromAirJumps &&
                    (settings.findAction("dash") != nullptr ||
                     (settings.commands && std::any_of(settings.commands->begin(), settings.commands->end(), isDash)));
  for (const Key key : {roles.directions.left, roles.directions.right, roles.directions.down}) roles.steering.set(key);
  roles.steering.set(roles.directions.up, level.has(Role::ladder) || settings.body.dashAim == DashAim::held);
  roles.steering.set(roles.dash, !roles.dashWaits);
  std::erase_if(roles.actions, [&](const ActionConfig& action) { return roles.steering.has(action.key); });
}

void addCommands(KeyRoles& roles, const Settings& settings, const KeyNames& names) {
  const auto keyOf = [&](const std::string& name) { return findKey(names, name).value_or(absentKey); };
  // A command's keys always go through the queue: behind those that queue.actions lists, if it leaves them out.
  const auto actionKey = [&](const std::string& name) {
    const Key key = keyOf(name);
    const auto isKey = [&](const ActionConfig& action) { return action.key == key; };
    if (key != absentKey && std::none_of(roles.actions.begin(), roles.actions.end(), isKey)) {
      const NamedAction* listed = settings.findAction(name);
      roles.actions.push_back(listed ? numberedAction(roles, *listed, key, names) : ActionConfig{key, {}, {}});
    }
    return key;
  };
  for (const NamedCommand& named : *settings.commands) {
    MotionCommand& command = roles.commands.emplace_back(named.rule);
    std::transform(named.buttons.begin(), named.buttons.end(), command.buttons.begin(), actionKey);
    std::transform(named.holds.begin(), named.holds.end(), command.holds.begin(), keyOf);
    command.key = actionKey(named.name);
    command.listedAs = named.buttons.empty() || settings.findAction(named.name) ? command.key : command.leadingButton();
  }
}

void addRepeats(KeyRoles& roles, const Settings& settings, const KeyNames& names) {
  for (const ActionConfig& action : roles.actions) {
    const NamedAction* named = settings.findAction(names[action.key]);
    if (named != nullptr && named->repeats())
      roles.repeats.push_back({action.key, named->firstRepeat(), named->laterRepeats()});
  }
}

}  // namespace

KeyRoles keyRoles(const Settings& settings, const KeyNames& names, const Level* level) {
  KeyRoles roles;
  roles.directions = directionKeys(names);
  addActions(roles, settings, names);
  if (level != nullptr) addSteering(roles, settings, names, *level);
  if (settings.commands) addCommands(roles, settings, names);
  addRepeats(roles, settings, names);
  for (const ActionConfig& action : roles.actions) roles.marked.set(action.key);
  // Of the steering keys, only dash needs its presses. The others act by being held.
  roles.used = roles.marked;
  roles.used.set(roles.dash);
  return roles;
}

SimConfig compile(const Settings& settings, const KeyNames& names, const Level* level, double fps) {
  SimConfig config;
  config.keys = std::make_shared<const KeyRoles>(keyRoles(settings, names, level));
  const KeyRoles& keys = *config.keys;
  config.controller = settings.controller;
  config.controller.rules.queue.actions = keys.actions.data();
  config.controller.rules.queue.actionCount = keys.actions.size();
  if (settings.commands || !keys.repeats.empty()) {
    config.commands = {{keys.commands.data(), keys.commands.size()},
                       settings.socd,
                       settings.verticalSocd(),
                       {keys.repeats.data(), keys.repeats.size()}};
  }
  if (keys.dashWaits) config.controller.rules.dash.action = keys.dash;
  config.jitter = settings.jitter;
  config.frameTime = 1 / fps;
  if (level == nullptr) return config;
  config.body.emplace(settings.body, *level, fps, settings.controller.rules.timing.clock);
  if (settings.commands || settings.socdVertical != follows || isGiven(settings, "socd"))
    config.steeringSocd = {settings.socd, settings.verticalSocd()};
  return config;
}

}  // namespace feelsim
