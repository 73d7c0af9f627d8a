// Can a game whose levels open into one another be finished, from its start to a goal in any of them?
#pragma once

#include "feelsim/analysis/solve/comparison.hpp"

namespace feelsim::solve {

/// Gives a journey to each level that has a start and a neighbour, if its file has a goal. Each level on the way is
/// entered at rest, as in its own rows.
void addJourneys(std::vector<SolvedRoom>& rooms, const SearchOptions& options);

}  // namespace feelsim::solve
