// Turns some knobs until the misfits that depend on them are as small as they get nearby.
#pragma once

#include "feelsim/analysis/twin/traits.hpp"

namespace feelsim::twin {

/// A row for each exercise, and a number for each of its frames.
using Misfits = std::vector<std::vector<double>>;

/// `measure` gives the misfits of the knobs as they stand. Returns the mean distance that is left.
/// An exercise counts by its distance and not the square of that, so one odd arc does not bend the others' numbers.
double turnKnobs(const std::vector<Knob*>& knobs, const std::function<Misfits()>& measure, int mostSteps);

}  // namespace feelsim::twin
