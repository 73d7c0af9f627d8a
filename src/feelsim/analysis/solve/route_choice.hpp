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

/// Chooses the routes from one entrance after another. The entrances must differ in nothing but their start, and each
/// builds on the hops that were found for those before it.
class RouteChooser {
 public:
  explicit RouteChooser(const SearchProblem& first);

  RouteChoice choose(const SearchProblem& problem, const SearchOptions& options);

 private:
  SearchProblem real_;
  SearchProblem reference_;
  SearchProblem plain_;
  HopGraph realGraph_{real_};
  HopGraph referenceGraph_{reference_};
  HopGraph plainGraph_{plain_};
};

}  // namespace feelsim::solve
