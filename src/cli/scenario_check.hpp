// Checks one scenario against its `expect` and its golden file.
#pragma once

#include "cli/simulation.hpp"
#include "feelsim/format/project/golden_files.hpp"
#include "feelsim/report/diff/junit_writer.hpp"

namespace feelsim::cli {

/// Prints nothing. Bad input and a failed write become a result too, so that they hide no other scenario's.
CheckResult checkScenario(const FoundScenario& found, Simulation& simulation, const GoldenFolder& goldens, bool update);

}  // namespace feelsim::cli
