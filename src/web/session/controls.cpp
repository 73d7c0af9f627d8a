#include "web/session/controls.hpp"

#include <algorithm>

namespace feelsim::web {
namespace {

std::optional<std::string> axisOf(const std::string& source) {
  if (!source.ends_with(".positive") && !source.ends_with(".negative")) return std::nullopt;
  return source.substr(0, source.rfind('.'));
}

bool isOnKeyboard(const std::string& source) {
  return !axisOf(source) && !source.starts_with("pad") && source != "touch";
}

/// Whether an action is named after its key, as in a script that a browser logged.
bool namesAKey(const std::string& action) {
  return action.size() == 1 || action == "space" || action.starts_with("arrow") ||
         (action.size() == 4 && action.starts_with("key"));
}

BindingTable playableBindings(const KeyNames& actions, const Bindings& given) {
  BindingTable table = given ? *given : BindingTable{};
  const auto offer = [&](const std::string& action, const std::string& source) {
    const bool isTaken = std::any_of(table.sources.begin(), table.sources.end(), [&](const auto& bound) {
      return std::count(bound.second.begin(), bound.second.end(), source) > 0;
    });
    if (!isTaken) table.sources[action].push_back(source);
    return !isTaken;
  };
  const auto hasKey = [&](const std::string& action) {
    return std::any_of(table.sources[action].begin(), table.sources[action].end(), isOnKeyboard);
  };
  for (const std::string& action : actions) {
    if (!hasKey(action) && namesAKey(action)) offer(action, action);
  }
  const Bindings standard = namedBindings("standard");
  for (const auto& [action, sources] : standard->sources) {
    if (!findKey(actions, action) || hasKey(action)) continue;
    for (const std::string& source : sources) offer(action, source);
  }
  for (const std::string& action : actions) {
    if (!hasKey(action)) {
      for (const char* button : {"pad2", "pad1", "pad3", "pad4", "pad5"}) {
        if (offer(action, button)) break;
      }
    }
    for (const char letter : std::string_view("xcvzfgqejkluiohnm")) {
      if (!hasKey(action)) offer(action, std::string("key") + letter);
    }
    offer(action, "button." + action);
  }
  return table;
}

}  // namespace

Controls::Controls(const KeyNames& actions, const Settings& settings)
    : bindings_(std::make_shared<const BindingTable>(playableBindings(actions, settings.devices.bindings))) {
  for (const auto& [action, sources] : bindings_->sources) {
    for (const std::string& source : sources) {
      const std::optional<std::string> axis = axisOf(source);
      std::vector<std::string>& names = axis ? axes_ : keys_;
      if (!findKey(names, axis.value_or(source))) names.push_back(axis.value_or(source));
    }
  }
  Settings playable = settings;
  playable.devices.bindings = bindings_;
  binder_.emplace(keys_, axes_, playable);
}

bool Controls::move(std::string_view source, double value) {
  const std::optional<Key> key = findKey(keys_, source);
  const std::optional<Key> axis = findKey(axes_, source);
  if (key) binder_->moveKey(*key, value != 0);
  if (axis) binder_->moveAxis(*axis, std::clamp(value, -1.0, 1.0));
  return key || axis;
}

LiveActions Controls::endFrame(const KeyNames& names) {
  const BoundFrame& bound = binder_->endFrame();
  const KeyNames& own = binder_->actionNames();
  for (const auto& [key, strength] : bound.strengthChanges) {
    if (own[key] == "left") strength_.left = strength;
    if (own[key] == "right") strength_.right = strength;
  }
  LiveActions actions{{}, {}, strength_};
  for (std::size_t key = 0; key < own.size(); ++key) {
    if (bound.held.has(static_cast<Key>(key))) actions.held.set(findKey(names, own[key]).value_or(absentKey));
  }
  for (const Key key : bound.presses) {
    if (const std::optional<Key> action = findKey(names, own[key])) actions.presses.push_back(*action);
  }
  return actions;
}

void Controls::skipPresses() { endFrame({}); }

}  // namespace feelsim::web
