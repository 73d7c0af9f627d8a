// The game has the last word on a route.
#pragma once

#include "feelsim/analysis/solve/solve.hpp"

namespace feelsim::solve {

/// Plays each route on `game`, which must take worlds, with `values` for its variables.
void confirmRoutes(Solution& solution, Runner& game, const GameValues& values);

/// Whether the game was given the best route, and did not finish it.
bool isRefuted(const Solution& solution);

}  // namespace feelsim::solve
