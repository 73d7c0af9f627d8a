// Finds the routes whose figures hang on the last digit of a setting.
#pragma once

#include "feelsim/analysis/solve/route.hpp"
#include "feelsim/script/settings/setting_table.hpp"

namespace feelsim::solve {

/// What a route's figures become when one setting is a thousandth higher or lower.
struct Edge {
  const Setting* setting = nullptr;
  double value = 0;
  int leeway = 0;  ///< Zero if the route then fails.
  double clearRate = 0;
};

/// Nudges the run speed, the jump and gravity. Returns, for each goal, the worst nudge that moves a figure of its route
/// by more than noise.
std::vector<std::optional<Edge>> findEdges(const SearchProblem& problem, const Routes& routes, unsigned threads);

}  // namespace feelsim::solve
