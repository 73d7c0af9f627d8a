// Finds jumps that should be equally high and are not.
#pragma once

#include "feelsim/analysis/audit/audit.hpp"

namespace feelsim::audit {

/// Between the kinds of jump at each rate, and between the rates.
std::vector<Finding> compareHeights(const std::vector<RateReport>& rates);

/// Empty unless two standing jumps differ. `usual` is taken to be right.
std::optional<Finding> compareAcrossRates(const Arc& usual, const Arc& other, Cause cause);

}  // namespace feelsim::audit
