#include "feelsim/sim/key_roles.hpp"

namespace feelsim {

[[gnu::noinline]] void KeyRoles::assign(const Script& script, const Settings& settings) {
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
  const auto steeringKey = [&](std::string_view name) { return script.findKey(name).value_or(SteeringKeys::absent); };
  steering_ = {};
  if (script.level) steering_ = {steeringKey("left"), steeringKey("right"), steeringKey("down"), steeringKey("dash")};
  std::erase_if(actions_, [&](const ActionConfig& action) { return steers(action.key); });
  marked_ = {};
  for (const ActionConfig& action : actions_) marked_.set(action.key);
  // The other steering keys act by being held.
  used_ = marked_;
  used_.set(steering_.dash);
}

ControllerConfig KeyRoles::controllerConfig(const Settings& settings) const {
  ControllerConfig config = settings.controller;
  config.rules.queue.actions = actions_.data();
  config.rules.queue.actionCount = actions_.size();
  return config;
}

}  // namespace feelsim
