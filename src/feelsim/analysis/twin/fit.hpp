// Chooses the fewest traits, with the roundest numbers, under which the body follows the game along one axis.
#pragma once

#include "feelsim/analysis/twin/paths.hpp"
#include "feelsim/analysis/twin/traits.hpp"

namespace feelsim::twin {

struct Axis {
  double Point::*coordinate = nullptr;
  double unit = 1;  ///< A jump's height or length.
  std::vector<const Performance*> performances;
};

struct Fit {
  BodyConfig body;
  double misfit = 0;  ///< The mean distance squared, in units of the axis.
  int digits = 0;     ///< That its numbers take to write.
};

/// Misfits this small are an engine's rounding and contact margins.
inline constexpr double negligibleMisfit = 2e-4 * 2e-4;

/// Fits that differ by less than this are equally good, so the plainer or rounder one is taken.
inline constexpr double smallMisfit = 9 * negligibleMisfit;

Fit fitAxis(const Settings& settings, const Axis& axis, const Traits& candidates);

}  // namespace feelsim::twin
