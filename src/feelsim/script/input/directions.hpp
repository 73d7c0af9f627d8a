// A script's direction keys, and the number-pad directions that they make.
#pragma once

#include <vector>

#include "feelsim/core/socd.hpp"
#include "feelsim/script/input/script.hpp"

namespace feelsim {

class DirectionKeys {
 public:
  explicit DirectionKeys(const Script& script);

  HeldDirections in(const Keys& held) const {
    return {held.has(left_), held.has(right_), held.has(down_), held.has(up_)};
  }

 private:
  Key left_;
  Key right_;
  Key down_;
  Key up_;
};

/// Steers a body by the held keys, under a rule for opposite directions.
class SocdSteering {
 public:
  SocdSteering(const Script& script, Socd mode) : keys_(script), mode_(mode) {}

  Lever lever(const Keys& held, FrameFlags flags) {
    return resolveSocd(mode_, state_, keys_.in(held), (flags & flag::facingLeft) != 0);
  }

 private:
  DirectionKeys keys_;
  Socd mode_;
  SocdState state_;
};

struct DirectionChange {
  Frame frame = 0;
  Direction direction = neutralDirection;
};

/// The direction on the first frame and each change, as the player made them: before latency.
std::vector<DirectionChange> directionChanges(const Script& script, Socd socd);

}  // namespace feelsim
