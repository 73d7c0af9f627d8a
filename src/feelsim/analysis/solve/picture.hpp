// A room as a plot: the whole level, and on it what the solver found.
#pragma once

#include "feelsim/analysis/plot/plot.hpp"
#include "feelsim/analysis/solve/comparison.hpp"

namespace feelsim::solve {

/// The level alone, with a body at each entrance.
Plot plotRoom(const std::string& title, const std::shared_ptr<const Level>& level, const BodyConfig& body);

/// The telling pair's route, or its nearest miss, beside the route that it had before.
Plot plotSolution(const std::string& title, const SolvedRoom& room, const SearchOptions& options);

}  // namespace feelsim::solve
