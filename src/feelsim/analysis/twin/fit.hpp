// Chooses the fewest features, with the roundest numbers, under which the body follows the game along one axis.
#pragma once

#include "feelsim/analysis/twin/features.hpp"
#include "feelsim/analysis/twin/paths.hpp"

namespace feelsim::twin {

/// The recordings that tell about one direction of movement. Up and across are fitted separately.
struct Axis {
  double Point::*coordinate = nullptr;
  double unit = 1;  ///< A jump's height or length, in which errors are measured.
  std::vector<DecidedMove> moves;
};

/// Returns the body that follows the game best along `axis`. Each of `plain` is a way of stepping, with no feature yet.
/// Any way can draw the others' paths, but only the game's own does so with few features and round numbers.
BodyConfig fitAxis(const std::vector<BodyConfig>& plain, const Axis& axis, const Features& candidates);

}  // namespace feelsim::twin
