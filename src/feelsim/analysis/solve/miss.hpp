// How near a search came to the ground that it did not reach.
#pragma once

#include "feelsim/analysis/solve/planner.hpp"

namespace feelsim::solve {

/// A straight way through open air from the nearest place that the feet got to.
struct NearestMiss {
  std::string what;  ///< "ledge", "ladder" or "goal".
  Point at;          ///< As a designer would name it: a ledge's corner.
  Point from;
  Point to;  ///< Where the feet would have had to be.
};

/// The smallest miss among those that would have led nearer to the goal, if that is near, or else among all.
std::optional<NearestMiss> nearestMiss(const SearchProblem& problem, const SearchResult& plan, const Box& goal);

/// The place of the feet that is nearest to the goal.
std::optional<Point> nearestApproach(const SearchResult& plan, const Box& goal);

}  // namespace feelsim::solve
