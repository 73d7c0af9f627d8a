// Chooses the route to each goal, in such a way that a small change of the settings leaves the choice alone.
//
// A search finds good routes but seldom the best, and which it finds turns on the last digit of every setting. So
// routes are sought under reference settings that such a change does not move, and are then measured under the real
// ones.
#pragma once

#include "feelsim/analysis/solve/planner.hpp"
#include "feelsim/analysis/solve/route.hpp"

namespace feelsim::solve {

struct RouteChoice {
  Routes routes;

  /// The search under the real settings, which is always made if a goal has no route. If that search was skipped, this
  /// marks as reached only the ground that the routes use.
  SearchResult search;
};

RouteChoice chooseRoutes(const SearchProblem& problem, const SearchOptions& options);

}  // namespace feelsim::solve
