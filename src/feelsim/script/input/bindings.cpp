#include "feelsim/script/input/bindings.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/script/settings/setting_table.hpp"

namespace feelsim {
namespace {

/// Which sources make which actions. Sources are numbered: the script's keys, then two directions for each axis.
struct Wiring {
  Wiring(const Script& script, const Bindings& bindings) : keyCount(script.keyNames.size()) {
    std::map<std::string, std::vector<std::string>> actionsByName;
    if (bindings) {
      for (const auto& [action, sources] : bindings->sources) {
        for (const std::string& source : sources) actionsByName[source].push_back(action);
      }
    }
    actionsOf.resize(keyCount + 2 * script.axisNames.size());
    for (std::size_t key = 0; key < keyCount; ++key) {
      const std::string& name = script.keyNames[key];
      const auto bound = actionsByName.find(name);
      connect(key, bound == actionsByName.end() ? std::vector<std::string>{name} : bound->second);
    }
    // In name order, so that the actions' numbers do not depend on the order of an object's keys.
    std::map<std::string, std::size_t> directions;
    for (std::size_t axis = 0; axis < script.axisNames.size(); ++axis) {
      directions[script.axisNames[axis] + ".positive"] = positive(axis);
      directions[script.axisNames[axis] + ".negative"] = negative(axis);
    }
    for (const auto& [name, source] : directions) connect(source, actionsByName[name]);
  }

  std::size_t positive(std::size_t axis) const { return keyCount + 2 * axis; }
  std::size_t negative(std::size_t axis) const { return positive(axis) + 1; }

  void connect(std::size_t source, const std::vector<std::string>& actions) {
    for (const std::string& name : actions) {
      const auto action =
          static_cast<std::size_t>(std::find(actionNames.begin(), actionNames.end(), name) - actionNames.begin());
      if (action == actionNames.size()) {
        actionNames.push_back(name);
        sourcesOf.emplace_back();
      }
      actionsOf[source].push_back(static_cast<Key>(action));
      sourcesOf[action].push_back(source);
    }
  }

  std::size_t keyCount;
  std::vector<std::string> actionNames{"jump"};
  std::vector<std::vector<Key>> actionsOf;
  std::vector<std::vector<std::size_t>> sourcesOf = std::vector<std::vector<std::size_t>>(1);
};

double releaseThreshold(const Settings& settings) {
  const DeviceSettings& devices = settings.devices;
  if (settings.given.test(settingIndex(settingNamed("stick.release")))) {
    return std::min(devices.release, devices.deadZone);
  }
  // Rounded, so that it is the number that a user would type.
  return std::round(devices.deadZone * 750'000) / 1e6;
}

/// Follows the sources down and up, and writes the actions' presses and holds into a script.
class Binder {
 public:
  Binder(const Wiring& wiring, const Settings& settings, Script& bound)
      : wiring_(&wiring),
        devices_(&settings.devices),
        release_(releaseThreshold(settings)),
        bound_(&bound),
        depths_(wiring.actionsOf.size()),
        actions_(wiring.actionNames.size()) {}

  void moveKey(Frame frame, Key key, bool down) { move(frame, key, down ? 1 : 0); }

  void moveAxis(Frame frame, std::size_t axis, double value) {
    // The side that the stick leaves goes up before the other goes down.
    const std::size_t towards = value > 0 ? wiring_->positive(axis) : wiring_->negative(axis);
    move(frame, value > 0 ? wiring_->negative(axis) : wiring_->positive(axis), 0);
    const double threshold = depths_[towards] > 0 ? release_ : devices_->deadZone;
    move(frame, towards, std::abs(value) > threshold ? std::abs(value) : 0);
  }

  void endFrame(Frame frame) {
    if (!unsettled_) return;
    unsettled_ = false;
    Keys held;
    for (std::size_t index = 0; index < actions_.size(); ++index) {
      const auto key = static_cast<Key>(index);
      Action& action = actions_[index];
      // A tap inside the frame counts as held for it, and is let go on the next.
      const double depth = action.depth > 0 ? action.depth : action.tapDepth;
      unsettled_ = unsettled_ || action.tapDepth > 0;
      action.tapDepth = 0;
      held.set(key, depth > 0);
      if (!bound_->level || depth == 0 || depth == action.strength) continue;
      action.strength = depth;
      bound_->strengthChanges.push_back({frame, key, depth});
    }
    appendHeldChanges(bound_->heldChanges, frame, held_, held);
    held_ = held;
  }

 private:
  struct Action {
    double depth = 0;     ///< Of its deepest source.
    double tapDepth = 0;  ///< Of the deepest that went down on this frame.
    double strength = 1;  ///< As last written.
  };

  void move(Frame frame, std::size_t source, double depth) {
    if (depths_[source] == depth) return;
    const bool goesDown = depths_[source] == 0;
    depths_[source] = depth;
    for (const Key key : wiring_->actionsOf[source]) {
      Action& action = actions_[key];
      if (goesDown && (action.depth == 0 || devices_->pressPerSource)) bound_->presses.push_back({frame, key});
      if (goesDown) action.tapDepth = std::max(action.tapDepth, depth);
      action.depth = 0;
      for (const std::size_t other : wiring_->sourcesOf[key]) action.depth = std::max(action.depth, depths_[other]);
      unsettled_ = true;
    }
  }

  const Wiring* wiring_;
  const DeviceSettings* devices_;
  double release_;
  Script* bound_;
  std::vector<double> depths_;  ///< By source: 0 is up, and a button that is down is 1.
  std::vector<Action> actions_;
  Keys held_;
  bool unsettled_ = false;
};

void replaySources(const Script& script, Binder& binder) {
  FrameCursor changes(script.sourceChanges);
  FrameCursor holds(script.heldChanges);
  FrameCursor pressesAhead(script.presses);
  FrameCursor presses(script.presses);
  for (Frame frame = 0; frame < script.frameCount(); ++frame) {
    // Frames do not say what came first inside one. Releases go first, so that they hide no press.
    if (!script.isFromEvents) {
      holds.upTo(frame, [&](const HeldChange& change, std::size_t /*index*/) {
        if (!change.down) binder.moveKey(frame, change.key, false);
      });
      pressesAhead.upTo(
          frame, [&](const ScriptPress& press, std::size_t /*index*/) { binder.moveKey(frame, press.key, false); });
    }
    changes.upTo(frame, [&](const SourceChange& change, std::size_t /*index*/) {
      if (change.isAxis) {
        binder.moveAxis(frame, change.source, change.value);
      } else {
        binder.moveKey(frame, change.source, change.value != 0);
      }
    });
    if (!script.isFromEvents) {
      presses.upTo(frame, [&](const ScriptPress& press, std::size_t /*index*/) {
        binder.moveKey(frame, press.key, false);
        binder.moveKey(frame, press.key, true);
      });
    }
    binder.endFrame(frame);
  }
}

}  // namespace

std::shared_ptr<const Script> applyBindings(std::shared_ptr<const Script> script, const Settings& settings) {
  const Bindings& bindings = settings.devices.bindings;
  if (!bindings || bindings->sources.empty()) return script;
  const Wiring wiring(*script, bindings);
  Script bound = *script;
  bound.keyNames = wiring.actionNames;
  bound.presses.clear();
  bound.heldChanges.clear();
  bound.axisNames.clear();
  bound.sourceChanges = std::vector<SourceChange>();
  bound.isFromEvents = false;
  Binder binder(wiring, settings, bound);
  replaySources(*script, binder);
  return std::make_shared<const Script>(std::move(bound));
}

std::vector<std::string> boundKeyNames(const Script& script, const Settings& settings) {
  return Wiring(script, settings.devices.bindings).actionNames;
}

std::vector<std::string> unboundAxes(const Script& script, const Settings& settings) {
  if (script.axisNames.empty()) return {};
  const Wiring wiring(script, settings.devices.bindings);
  std::vector<std::string> names;
  for (std::size_t axis = 0; axis < script.axisNames.size(); ++axis) {
    if (wiring.actionsOf[wiring.positive(axis)].empty() && wiring.actionsOf[wiring.negative(axis)].empty()) {
      names.push_back(script.axisNames[axis]);
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace feelsim
