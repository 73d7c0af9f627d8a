// Finds, for each goal of a problem, the chain of hops whose narrowest window is widest.
//
// Each platform that is reached is explored coarsely, and a hop is rated only when its turn comes. Where that leads no
// further, finer searches go on from all that is reached, until one finds a new place or the finest has seen it all.
#pragma once

#include <functional>

#include "feelsim/analysis/solve/hop.hpp"
#include "feelsim/analysis/solve/hop_search.hpp"

namespace feelsim::solve {

enum class Effort { quick, normal, thorough };

Resolution coarsestResolution();
Resolution finestResolution(Effort effort);

/// The most states that the finer searches from one entrance may keep.
std::size_t stateBudget(Effort effort);

/// How far the coarse search from one platform goes.
inline constexpr std::size_t statesFromOnePlatform = 2'500;

struct SearchOptions {
  Effort effort = Effort::normal;
  unsigned threads = 1;
  std::function<void(double)> progress = {};  ///< Is called with the share of the budget that is spent.
  bool findsEdges = false;  ///< Each route is also tried under nudged settings, which only `solve` reports.
};

/// What a search from one entrance found.
struct SearchResult {
  std::vector<Hops> routes;   ///< The route to each goal; empty where none was found.
  std::vector<bool> reached;  ///< Whether each target was reached.
  bool gaveUp = false;
  bool sawAll = false;  ///< Whether every unreached target is out of reach, at the finest resolution.
  std::size_t states = 0;
  std::vector<Point> footprints;

  /// Notes the routes that might do with fewer hops. Maps each leeway to the most hops of such a route.
  std::map<int, int, std::greater<>> detours = {};
};

SearchResult planRoutes(const SearchProblem& problem, const SearchOptions& options);

/// Plans like `planRoutes`, but without the finer searches.
SearchResult planCoarseRoutes(const SearchProblem& problem, const SearchOptions& options);

/// Returns, for each goal, a route with the same leeway as the one in `plan` but fewer hops; most entries are empty.
/// The most forgiving way to a platform may be a detour that gains nothing, because a later hop is harder.
std::vector<Hops> planDirectRoutes(const SearchProblem& problem, const SearchOptions& options,
                                   const SearchResult& plan);

}  // namespace feelsim::solve
