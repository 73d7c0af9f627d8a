#include "feelsim/script/input/directions.hpp"

namespace feelsim {

std::vector<DirectionChange> directionChanges(const Script& script, Socd socd, Socd vertical) {
  const DirectionKeys keys = directionKeys(script.keyNames);
  SocdState state;
  HeldCursor held(script.heldChanges);
  std::vector<DirectionChange> changes;
  for (Frame frame = 0; frame < script.frameCount(); ++frame) {
    const bool facingLeft = (script.flags[frame] & flag::facingLeft) != 0;
    const Direction direction =
        directionOf(resolveSocdByAxis(socd, vertical, state, keys.in(held.at(frame)), facingLeft), facingLeft);
    if (changes.empty() || direction != changes.back().direction) changes.push_back({frame, direction});
  }
  return changes;
}

}  // namespace feelsim
