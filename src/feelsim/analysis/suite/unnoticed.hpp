// Whether any input would show a change that no test has noticed.
#pragma once

#include "feelsim/analysis/suite/cover.hpp"

namespace feelsim::suite {

/// Sets the change's `fallout` and `comparison`, for a scenario at this rate that has the change's `own` settings.
void findInputFor(const SharedValue& shared, double fps, bool hasWorld, Change& change);

}  // namespace feelsim::suite
