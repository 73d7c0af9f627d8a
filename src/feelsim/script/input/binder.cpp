#include "feelsim/script/input/binder.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/script/settings/setting_table.hpp"

namespace feelsim {
namespace {

double releaseThreshold(const Settings& settings) {
  const DeviceSettings& devices = settings.devices;
  if (isGiven(settings, "stick.release")) return std::min(devices.release, devices.deadZone);
  // Rounded, so that it is the number that a user would type.
  return std::round(devices.deadZone * 750'000) / 1e6;
}

}  // namespace

Wiring::Wiring(const KeyNames& keys, const std::vector<std::string>& axes, const Bindings& bindings)
    : keyCount(keys.size()), actionsOf(keys.size() + 2 * axes.size()) {
  std::map<std::string, std::vector<std::string>> actionsByName;
  if (bindings) {
    for (const auto& [action, sources] : bindings->sources) {
      for (const std::string& source : sources) actionsByName[source].push_back(action);
    }
  }
  for (std::size_t key = 0; key < keyCount; ++key) {
    const auto bound = actionsByName.find(keys[key]);
    connect(key, bound == actionsByName.end() ? std::vector<std::string>{keys[key]} : bound->second);
  }
  // In name order, so that the actions' numbers do not depend on the order of an object's keys.
  std::map<std::string, std::size_t> directions;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    directions[axes[axis] + ".positive"] = positive(axis);
    directions[axes[axis] + ".negative"] = negative(axis);
  }
  for (const auto& [name, source] : directions) connect(source, actionsByName[name]);
}

void Wiring::connect(std::size_t source, const std::vector<std::string>& actions) {
  for (const std::string& name : actions) {
    const Key action = findKey(actionNames, name).value_or(static_cast<Key>(actionNames.size()));
    if (action == actionNames.size()) {
      actionNames.push_back(name);
      sourcesOf.emplace_back();
    }
    actionsOf[source].push_back(action);
    sourcesOf[action].push_back(source);
  }
}

Binder::Binder(const KeyNames& keys, const std::vector<std::string>& axes, const Settings& settings)
    : wiring_(keys, axes, settings.devices.bindings),
      devices_(settings.devices),
      depths_(wiring_.actionsOf.size()),
      actions_(wiring_.actionNames.size()) {
  devices_.release = releaseThreshold(settings);
}

void Binder::moveAxis(std::size_t axis, double value) {
  // The side that the stick leaves goes up before the other goes down.
  const std::size_t towards = value > 0 ? wiring_.positive(axis) : wiring_.negative(axis);
  move(value > 0 ? wiring_.negative(axis) : wiring_.positive(axis), 0);
  const double threshold = depths_[towards] > 0 ? devices_.release : devices_.deadZone;
  move(towards, std::abs(value) > threshold ? std::abs(value) : 0);
}

void Binder::move(std::size_t source, double depth) {
  if (depths_[source] == depth) return;
  const bool goesDown = depths_[source] == 0;
  depths_[source] = depth;
  for (const Key key : wiring_.actionsOf[source]) {
    Action& action = actions_[key];
    if (goesDown && (action.depth == 0 || devices_.pressPerSource)) presses_.push_back(key);
    if (goesDown) action.tapDepth = std::max(action.tapDepth, depth);
    action.depth = 0;
    for (const std::size_t other : wiring_.sourcesOf[key]) action.depth = std::max(action.depth, depths_[other]);
    unsettled_ = true;
  }
}

const BoundFrame& Binder::endFrame() {
  frame_.presses.swap(presses_);
  presses_.clear();
  frame_.strengthChanges.clear();
  if (!std::exchange(unsettled_, false)) return frame_;
  for (std::size_t index = 0; index < actions_.size(); ++index) {
    const auto key = static_cast<Key>(index);
    Action& action = actions_[index];
    // A tap inside the frame counts as held for it, and is let go on the next.
    const double depth = action.depth > 0 ? action.depth : action.tapDepth;
    unsettled_ = unsettled_ || action.tapDepth > 0;
    action.tapDepth = 0;
    frame_.held.set(key, depth > 0);
    if (depth == 0 || depth == action.strength) continue;
    action.strength = depth;
    frame_.strengthChanges.emplace_back(key, depth);
  }
  return frame_;
}

}  // namespace feelsim
