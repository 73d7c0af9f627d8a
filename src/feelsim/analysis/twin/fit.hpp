// Chooses the fewest features, with the roundest numbers, under which the body follows the game along one axis.
#pragma once

#include "feelsim/analysis/twin/features.hpp"
#include "feelsim/analysis/twin/paths.hpp"

namespace feelsim::twin {

/// The recordings that tell about one direction of movement. Up and across are fitted separately.
struct Axis {
  double Point::*coordinate = nullptr;
  double unit = 1;  ///< A jump's height or length.
  std::vector<const RecordedMove*> recordings;
};

/// The best body that was found for an axis.
struct Fit {
  BodyConfig body;
  double error = 0;  ///< The mean distance squared, in units of the axis.
  int digits = 0;    ///< That its numbers take to write.
};

/// Errors this small are an engine's rounding and contact margins.
inline constexpr double negligibleError = 2e-4 * 2e-4;

/// Fits that differ by less than this are equally good, so the plainer or rounder one is taken.
inline constexpr double smallError = 9 * negligibleError;

Fit fitAxis(const Settings& settings, const Axis& axis, const Features& candidates);

}  // namespace feelsim::twin
