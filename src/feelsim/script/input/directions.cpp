#include "feelsim/script/input/directions.hpp"

namespace feelsim {

DirectionKeys::DirectionKeys(const Script& script)
    : left_(script.findKey("left").value_or(absentKey)),
      right_(script.findKey("right").value_or(absentKey)),
      down_(script.findKey("down").value_or(absentKey)),
      up_(script.findKey("up").value_or(absentKey)) {}

std::vector<DirectionChange> directionChanges(const Script& script, Socd socd) {
  SocdSteering steering(script, socd);
  HeldCursor held(script.heldChanges);
  std::vector<DirectionChange> changes;
  for (Frame frame = 0; frame < script.frameCount(); ++frame) {
    const bool facingLeft = (script.flags[frame] & flag::facingLeft) != 0;
    const Direction direction = directionOf(steering.lever(held.at(frame), script.flags[frame]), facingLeft);
    if (changes.empty() || direction != changes.back().direction) changes.push_back({frame, direction});
  }
  return changes;
}

}  // namespace feelsim
