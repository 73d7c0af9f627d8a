// Plays routes that were found under other settings.
#pragma once

#include "feelsim/analysis/solve/hop.hpp"

namespace feelsim::solve {

/// Replays the inputs of `routes` as hops of `problem`, which must have the same platforms and goals. `fps` is the rate
/// that they were found at. Where a slightly different body has drifted off the route, a hop is made a frame longer or
/// shorter. A route that no longer gets to its goal comes back empty.
std::vector<Hops> transferRoutes(const SearchProblem& problem, const std::vector<Hops>& routes, double fps);

}  // namespace feelsim::solve
