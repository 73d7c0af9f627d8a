// Reads the scenarios and golden files that `check` would, for `cover` and `sweep --suite`.
#pragma once

#include "cli/simulation.hpp"
#include "feelsim/analysis/suite/suite.hpp"
#include "feelsim/format/project/golden_files.hpp"

namespace feelsim::cli {

/// Reads the tests under `paths`. Without `goldens`, only expectations are judged. A room that cannot be judged here is
/// left out with a warning. Throws `Error` for a bad scenario, a missing golden file or an empty suite.
suite::Suite readSuite(const std::vector<std::string>& paths, const std::optional<GoldenFolder>& goldens,
                       Simulation& simulation);

}  // namespace feelsim::cli
