// Finds jumps that are too low or too high.
#pragma once

#include "feelsim/analysis/audit/audit.hpp"

namespace feelsim::audit {

/// Whether two heights are more than 5% and more than one frame's movement apart.
bool heightsDiffer(const Arc& right, const Arc& other);

/// The heights that would not differ from the `right` one.
ExpectedRange expectedHeight(const Arc& right, const Arc& wrong);

/// Compares the kinds of jump at each rate, and the standing jump between the rates.
void compareHeights(ControllerUnderTest& controller, const std::vector<const RateReport*>& rates, Results& results);

/// Returns a finding if the two standing jumps differ in height. `usual` is taken to be right, unless it never rises.
std::optional<Finding> compareAcrossRates(const Arc& usual, const Arc& other, Cause cause);

/// Holds the button for up to `tries` lengths of time, and finds a jump that is lower than one held for less.
std::optional<Finding> tryHolds(ControllerUnderTest& controller, const RateReport& rate, int tries);

}  // namespace feelsim::audit
