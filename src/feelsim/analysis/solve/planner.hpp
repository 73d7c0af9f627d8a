// Finds, for each goal of a problem, the chain of hops whose worst is best.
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
  std::function<void(double)> progress = {};  ///< The share of the budget that is spent.
};

/// What a search from one entrance found.
struct SearchResult {
  std::vector<Hops> routes;   ///< By goal; empty where none was found.
  std::vector<bool> reached;  ///< By target.
  bool gaveUp = false;
  bool sawAll = false;  ///< What is not reached is out of reach, at the finest resolution.
  std::size_t states = 0;
  std::vector<Point> footprints;

  /// For each leeway, the most hops of a route that has it and might do with fewer.
  std::map<int, int, std::greater<>> detours = {};
};

SearchResult planRoutes(const SearchProblem& problem, const SearchOptions& options);

/// The same without the finer searches.
SearchResult planCoarseRoutes(const SearchProblem& problem, const SearchOptions& options);

/// The most forgiving way to each platform may be a detour that gains nothing in the end, since a later hop is harder.
/// By goal, these are routes of fewer hops than those in `plan`, and of the same leeway. Most are empty.
std::vector<Hops> planDirectRoutes(const SearchProblem& problem, const SearchOptions& options,
                                   const SearchResult& plan);

}  // namespace feelsim::solve
