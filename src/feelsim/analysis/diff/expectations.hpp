// A scenario's `expect`, held against what a run did.
#pragma once

#include <string>
#include <vector>

#include "feelsim/script/scenario.hpp"

namespace feelsim {

/// A printable line for each expectation that does not hold. A column without a value meets none.
std::vector<std::string> unmetExpectations(const RunSpec& run, const Metrics& metrics);

}  // namespace feelsim
