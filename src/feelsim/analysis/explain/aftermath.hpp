// What a run came to beyond its presses, and where it parts from the game that it was recorded in.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "feelsim/analysis/explain/timeline.hpp"

namespace feelsim {

/// By the frame of an air jump: the frame on which the character would have been on the ground without it, if soon.
std::map<Frame, Frame> landingsAfterAirJumps(const RunTimeline& run);

/// In a world: a sentence for each death, and one on the goal.
std::vector<std::string> describeJourney(const Trial& trial, const Outcome& outcome);

inline bool logsJumps(const Script& script) { return (script.flagsUsed & flag::jumped) != 0; }

/// Empty unless the script logs the game's jumps, and the rules' differ from them.
std::string describeGameMismatch(const Trial& trial, const Outcome& outcome);

}  // namespace feelsim
