// Finds settings that cannot be meant: cancels, cooldowns and commands that never act, and a body that does not fit.
#pragma once

#include "feelsim/script/scenario.hpp"

namespace feelsim {

/// Finds a cancel that cannot work, or too many cooldowns or repeats. `rate` is the frames a second at which the rules
/// run.
std::optional<Conflict> findMoveConflict(const Settings& settings, double rate);

/// Warns of actions and cancels that nothing can reach. `script` must have its bindings applied.
void warnOfMoves(const Script& script, const Settings& settings, double rate, Warnings& warnings);

/// Warns of commands that an earlier one always shadows, and of buttons that look misspelt. There must be commands.
void warnOfCommands(const Script& script, const Settings& settings, Warnings& warnings);

/// Warns of a body that mixes pixels with tile-sized defaults, or that is far from the size of the level's player.
/// The scenario must have a level.
void warnOfBodyScale(const Scenario& scenario, const Settings& settings, Warnings& warnings);

/// Describes the solid that the body would start inside, if there is one.
std::optional<std::string> findObstacleAtStart(const Level& level, const BodyConfig& body);

}  // namespace feelsim
