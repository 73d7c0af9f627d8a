// The planner keeps one way to each platform, so its route is not always the best. These look for better ones.
#pragma once

#include "feelsim/analysis/solve/route.hpp"
#include "feelsim/analysis/solve/survey.hpp"

namespace feelsim::solve {

/// Replaces each of `routes`, which are by goal, with a better one if it finds any.
void tryAlternatives(const SearchProblem& problem, const Survey& survey, const SearchOptions& options,
                     std::vector<std::optional<Route>>& routes);

}  // namespace feelsim::solve
