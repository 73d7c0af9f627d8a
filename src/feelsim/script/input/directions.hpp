// The number-pad directions that a script's keys make.
#pragma once

#include <vector>

#include "feelsim/core/socd.hpp"
#include "feelsim/script/input/script.hpp"

namespace feelsim {

struct DirectionChange {
  Frame frame = 0;
  Direction direction = neutralDirection;
};

/// The direction on the first frame and each change, as the player made them: before latency.
std::vector<DirectionChange> directionChanges(const Script& script, Socd socd, Socd vertical);

}  // namespace feelsim
