// Looks at all the ground that can be reached, for what the most forgiving route does not show: the quickest way to
// each goal, and the places from which there is no way on.
#pragma once

#include "feelsim/analysis/solve/planner.hpp"
#include "feelsim/analysis/solve/route.hpp"

namespace feelsim::solve {

/// The quickest way that was found to a goal.
struct Sprint {
  int frames = 0;
  double length = 0;  ///< The length of the body's path.
};

/// Ground that can be reached, and from which neither a goal nor a death can.
struct Trap {
  int platform = 0;
  PadSequence pads;  ///< The inputs from the spawn into the trap.
};

struct Survey {
  std::vector<std::optional<Sprint>> sprints;  ///< The quickest way to each goal.
  std::vector<Trap> traps;
  bool knowsTraps = true;  ///< False if the search for a way out of some place ran out of states.
};

/// Finds the quickest ways and the traps. It also follows `routes`, which may lead to ground that its own coarse search
/// would miss.
Survey surveyGround(const SearchProblem& problem, const Routes& routes, const SearchOptions& options);

}  // namespace feelsim::solve
