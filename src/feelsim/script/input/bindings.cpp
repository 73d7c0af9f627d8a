#include "feelsim/script/input/bindings.hpp"

#include <algorithm>

#include "feelsim/script/input/binder.hpp"

namespace feelsim {
namespace {

/// Adds what the actions did on a frame to the script of actions.
void appendBoundFrame(Script& bound, Frame frame, const BoundFrame& actions, const Keys& heldBefore) {
  for (const Key key : actions.presses) bound.presses.push_back({frame, key});
  appendHeldChanges(bound.heldChanges, frame, heldBefore, actions.held);
  if (!bound.level) return;
  for (const auto& [key, strength] : actions.strengthChanges) bound.strengthChanges.push_back({frame, key, strength});
}

void replaySources(const Script& script, Binder& binder, Script& bound) {
  Keys held;
  FrameCursor changes(script.sourceChanges);
  FrameCursor holds(script.heldChanges);
  FrameCursor pressesAhead(script.presses);
  FrameCursor presses(script.presses);
  for (Frame frame = 0; frame < script.frameCount(); ++frame) {
    // Frames do not say what came first inside one. Releases go first, so that they hide no press.
    if (!script.isFromEvents) {
      holds.upTo(frame, [&](const HeldChange& change, std::size_t /*index*/) {
        if (!change.down) binder.moveKey(change.key, false);
      });
      pressesAhead.upTo(frame,
                        [&](const ScriptPress& press, std::size_t /*index*/) { binder.moveKey(press.key, false); });
    }
    changes.upTo(frame, [&](const SourceChange& change, std::size_t /*index*/) {
      if (change.isAxis) {
        binder.moveAxis(change.source, change.value);
      } else {
        binder.moveKey(change.source, change.value != 0);
      }
    });
    if (!script.isFromEvents) {
      presses.upTo(frame, [&](const ScriptPress& press, std::size_t /*index*/) {
        binder.moveKey(press.key, false);
        binder.moveKey(press.key, true);
      });
    }
    const BoundFrame& actions = binder.endFrame();
    appendBoundFrame(bound, frame, actions, held);
    held = actions.held;
  }
}

}  // namespace

std::shared_ptr<const Script> applyBindings(std::shared_ptr<const Script> script, const Settings& settings) {
  const Bindings& bindings = settings.devices.bindings;
  if (!bindings || bindings->sources.empty()) return script;
  Binder binder(script->keyNames, script->axisNames, settings);
  Script bound = *script;
  bound.keyNames = binder.actionNames();
  bound.presses.clear();
  bound.heldChanges.clear();
  bound.axisNames.clear();
  bound.sourceChanges = std::vector<SourceChange>();
  bound.isFromEvents = false;
  replaySources(*script, binder, bound);
  return std::make_shared<const Script>(std::move(bound));
}

std::vector<std::string> boundKeyNames(const Script& script, const Settings& settings) {
  return Wiring(script.keyNames, script.axisNames, settings.devices.bindings).actionNames;
}

std::vector<std::string> unboundAxes(const Script& script, const Settings& settings) {
  if (script.axisNames.empty()) return {};
  const Wiring wiring(script.keyNames, script.axisNames, settings.devices.bindings);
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
