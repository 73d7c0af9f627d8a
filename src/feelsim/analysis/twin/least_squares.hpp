// Turns some knobs until the misfits that depend on them are as small as they get nearby.
#pragma once

#include "feelsim/analysis/twin/traits.hpp"

namespace feelsim::twin {

/// For the knobs as they stand. Always of the same length.
using Misfits = std::function<std::vector<double>()>;

/// By Levenberg and Marquardt's method. Returns the mean square that is left.
double turnKnobs(const std::vector<Knob*>& knobs, const Misfits& misfits, int mostSteps);

}  // namespace feelsim::twin
