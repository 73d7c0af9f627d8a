// How near a search came to the ground that it did not reach.
#pragma once

#include "feelsim/analysis/solve/planner.hpp"

namespace feelsim::solve {

/// A straight way through open air from the nearest place that the feet got to.
struct NearestMiss {
  std::string what;  ///< "ledge", "ladder" or "goal".
  Point at;          ///< The point to report, such as a ledge's corner.
  Point from;
  Point to;  ///< Where the feet would have had to be.
};

/// Returns the smallest miss of the goal or of ground that is nearer to it. If no such miss is under two units, all
/// other ground is considered too.
std::optional<NearestMiss> nearestMiss(const SearchProblem& problem, const SearchResult& plan, const Box& goal);

/// Returns the position of the feet that came nearest to the goal.
std::optional<Point> nearestApproach(const SearchResult& plan, const Box& goal);

}  // namespace feelsim::solve
