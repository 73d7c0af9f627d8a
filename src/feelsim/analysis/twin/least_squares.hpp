// Nonlinear least squares: moves parameters to the nearest minimum of the residuals that depend on them.
#pragma once

#include "feelsim/analysis/twin/features.hpp"

namespace feelsim::twin {

/// A row for each move, and a number for each of its frames.
using Residuals = std::vector<std::vector<double>>;

/// Moves the parameters to the nearest minimum, and returns the mean distance that is left. `measure` gives the
/// residuals of the parameters as they stand. A move counts by its distance and not its square, so that one odd arc
/// does not spoil the fit of the others.
double levenbergMarquardt(const std::vector<Parameter*>& parameters, const std::function<Residuals()>& measure,
                          int mostSteps);

}  // namespace feelsim::twin
