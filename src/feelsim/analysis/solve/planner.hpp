// Finds, for each goal of a problem, the chain of hops whose narrowest window is widest, without a needless detour.
#pragma once

#include <functional>

#include "feelsim/analysis/solve/hop_graph.hpp"

namespace feelsim::solve {

enum class Effort { quick, normal, thorough };

Resolution finestResolution(Effort effort);

/// The most states that the finer searches from one entrance may keep.
std::size_t stateBudget(Effort effort);

struct SearchOptions {
  Effort effort = Effort::normal;
  unsigned threads = 1;
  std::function<void(double)> progress = {};  ///< Is called with the share of the budget that is spent.
  bool findsEdges = false;  ///< Each route is also tried under nudged settings, which only `solve` reports.
};

/// What a search from one entrance found.
struct SearchResult {
  std::vector<Hops> routes;   ///< The route to each goal that is sought; empty where none was found.
  std::vector<bool> reached;  ///< Whether each target was reached.
  bool gaveUp = false;
  bool sawAll = false;  ///< Whether every unreached target is out of reach, at the finest resolution.
  std::size_t states = 0;
  std::vector<Point> footprints;
};

/// Plans the routes from the problem's entrance, over a graph that other entrances may have filled. Where the coarse
/// hops lead no further, finer searches go on from all that is reached, until one finds a new place or the finest has
/// seen it all. Without `refines`, they are left out.
SearchResult planRoutes(HopGraph& graph, const SearchProblem& problem, const SearchOptions& options, bool refines);

}  // namespace feelsim::solve
