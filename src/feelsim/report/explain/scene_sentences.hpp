// What `explain` says of a run in a game's own level.
#pragma once

#include <string>
#include <vector>

#include "feelsim/analysis/explain/facts.hpp"
#include "feelsim/replay/diagnosis.hpp"

namespace feelsim {

/// Returns text such as "jump on frame 255 was lost on the ground: `Player.stun` was 35; with 0 it fires".
std::string diagnosisSentence(const Outcome& outcome, const PressFacts& facts, const replay::Diagnosis& diagnosis);

/// Returns sentences on the changes of scene, the deaths, the goal, and the presses and marks that are not explained.
std::vector<std::string> describeSceneRun(const Trial& trial, const Outcome& outcome);

}  // namespace feelsim
