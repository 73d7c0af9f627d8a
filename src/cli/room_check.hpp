// The part of `check` that holds a scenario to its `expect`, and solves its level where that is needed.
#pragma once

#include <string>
#include <vector>

#include "cli/simulation.hpp"
#include "feelsim/report/diff/junit_writer.hpp"

namespace feelsim::cli {

using ReportLines = std::vector<std::string>;

/// Returns a line for each unmet expectation of a run, and solves the run's world if `expect` needs that. A room
/// without an `expect` is expected to be solvable.
ReportLines findUnmet(const LoadedScenario& loaded, std::size_t place, Metrics metrics, Simulation& simulation);

/// Checks the rooms of one file. With `update`, a route that was found in the game is kept.
CheckResult checkRooms(const std::string& path, std::vector<Scenario> rooms, Simulation& simulation, bool update);

}  // namespace feelsim::cli
