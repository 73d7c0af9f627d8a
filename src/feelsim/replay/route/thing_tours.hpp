// Takes everything in a level that can be taken, to learn whether that opens a gate or an exit.
#pragma once

#include "feelsim/replay/route/end_judge.hpp"

namespace feelsim::route {

/// Tries the tours. `exits` are the things that did nothing when they were tried alone, and so may be locked exits.
void tryTours(const ThingBench& bench, const EndJudge& judge, const std::vector<Thing*>& exits);

}  // namespace feelsim::route
