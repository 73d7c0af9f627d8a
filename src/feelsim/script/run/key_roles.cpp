#include "feelsim/script/run/key_roles.hpp"

#include <algorithm>

namespace feelsim {

void KeyRoles::assign(const Script& script, const Settings& settings) {
  // Jump never reaches the queue. Listing it keeps the list from being null, which would mean every key.
  actions_.assign(1, {jumpKey, {}, {}});
  if (settings.actions) {
    for (const NamedAction& action : *settings.actions) {
      if (const std::optional<Key> key = script.findKey(action.key))
        actions_.push_back({*key, action.window, action.busy});
    }
  } else {
    for (std::size_t key = 1; key < script.keyNames.size(); ++key) actions_.push_back({static_cast<Key>(key), {}, {}});
  }
  const auto steeringKey = [&](std::string_view name) { return script.findKey(name).value_or(absentKey); };
  steering_ = {};
  if (script.level) steering_ = {steeringKey("left"), steeringKey("right"), steeringKey("down"), steeringKey("dash")};
  std::erase_if(actions_, [&](const ActionConfig& action) { return steers(action.key); });
  commands_.clear();
  if (settings.commands) assignCommands(script, settings);
  marked_ = {};
  for (const ActionConfig& action : actions_) marked_.set(action.key);
  // The other steering keys act by being held.
  used_ = marked_;
  used_.set(steering_.dash);
}

void KeyRoles::assignCommands(const Script& script, const Settings& settings) {
  if (!settings.actions) {
    std::erase_if(actions_, [&](const ActionConfig& action) { return isDirectionName(script.keyNames[action.key]); });
  }
  // A command's keys always go through the queue: behind those that queue.actions lists, if it leaves them out.
  const auto actionKey = [&](const std::string& name) {
    const Key key = script.findKey(name).value_or(absentKey);
    const auto isKey = [&](const ActionConfig& action) { return action.key == key; };
    if (key != absentKey && std::none_of(actions_.begin(), actions_.end(), isKey)) {
      const NamedAction* listed = settings.findAction(name);
      actions_.push_back(listed ? ActionConfig{key, listed->window, listed->busy} : ActionConfig{key, {}, {}});
    }
    return key;
  };
  for (const NamedCommand& named : *settings.commands) {
    MotionCommand& command = commands_.emplace_back(named.rule);
    std::transform(named.buttons.begin(), named.buttons.end(), command.buttons.begin(), actionKey);
    command.key = actionKey(named.name);
    command.listedAs = named.buttons.empty() || settings.findAction(named.name) ? command.key : command.buttons[0];
  }
}

ControllerConfig KeyRoles::controllerConfig(const Settings& settings) const {
  ControllerConfig config = settings.controller;
  config.rules.queue.actions = actions_.data();
  config.rules.queue.actionCount = actions_.size();
  return config;
}

}  // namespace feelsim
