#include "feelsim/script/run/compile.hpp"

#include <algorithm>

#include "feelsim/script/settings/setting_table.hpp"

namespace feelsim {
namespace {

std::vector<ActionConfig> numberedActions(const Settings& settings, const KeyNames& names) {
  std::vector<ActionConfig> actions{{jumpKey, {}, {}}};
  if (settings.actions) {
    for (const NamedAction& action : *settings.actions) {
      if (const std::optional<Key> key = findKey(names, action.key))
        actions.push_back({*key, action.window, action.busy});
    }
    return actions;
  }
  for (std::size_t key = 1; key < names.size(); ++key) {
    if (!settings.commands || !isDirectionName(names[key])) actions.push_back({static_cast<Key>(key), {}, {}});
  }
  return actions;
}

void addCommands(KeyRoles& roles, const Settings& settings, const KeyNames& names) {
  // A command's keys always go through the queue: behind those that queue.actions lists, if it leaves them out.
  const auto actionKey = [&](const std::string& name) {
    const Key key = findKey(names, name).value_or(absentKey);
    const auto isKey = [&](const ActionConfig& action) { return action.key == key; };
    if (key != absentKey && std::none_of(roles.actions.begin(), roles.actions.end(), isKey)) {
      const NamedAction* listed = settings.findAction(name);
      roles.actions.push_back(listed ? ActionConfig{key, listed->window, listed->busy} : ActionConfig{key, {}, {}});
    }
    return key;
  };
  for (const NamedCommand& named : *settings.commands) {
    MotionCommand& command = roles.commands.emplace_back(named.rule);
    std::transform(named.buttons.begin(), named.buttons.end(), command.buttons.begin(), actionKey);
    command.key = actionKey(named.name);
    command.listedAs = named.buttons.empty() || settings.findAction(named.name) ? command.key : command.buttons[0];
  }
}

}  // namespace

KeyRoles keyRoles(const Settings& settings, const KeyNames& names, bool inWorld) {
  KeyRoles roles;
  roles.directions = directionKeys(names);
  roles.actions = numberedActions(settings, names);
  if (inWorld) {
    roles.dash = findKey(names, "dash").value_or(absentKey);
    for (const Key key : {roles.directions.left, roles.directions.right, roles.directions.down, roles.dash}) {
      roles.steering.set(key);
    }
    std::erase_if(roles.actions, [&](const ActionConfig& action) { return roles.steering.has(action.key); });
  }
  if (settings.commands) addCommands(roles, settings, names);
  for (const ActionConfig& action : roles.actions) roles.marked.set(action.key);
  // The other steering keys act by being held.
  roles.used = roles.marked;
  roles.used.set(roles.dash);
  return roles;
}

SimConfig compile(const Settings& settings, const KeyNames& names, const Level* level, double fps) {
  SimConfig config;
  config.keys = std::make_shared<const KeyRoles>(keyRoles(settings, names, level != nullptr));
  const KeyRoles& keys = *config.keys;
  config.controller = settings.controller;
  config.controller.rules.queue.actions = keys.actions.data();
  config.controller.rules.queue.actionCount = keys.actions.size();
  if (settings.commands) config.commands = {{keys.commands.data(), keys.commands.size()}, settings.socd};
  config.jitter = settings.jitter;
  config.frameTime = 1 / fps;
  if (level == nullptr) return config;
  config.body.emplace(settings.body, *level, fps, settings.controller.rules.timing.clock);
  if (settings.commands || isGiven(settings, "socd")) config.steeringSocd = settings.socd;
  return config;
}

}  // namespace feelsim
