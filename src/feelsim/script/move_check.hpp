// Finds cancels and cooldowns that cannot be meant.
#pragma once

#include "feelsim/script/scenario.hpp"

namespace feelsim {

/// `rate` is the frames a second at which the rules run.
std::optional<Conflict> findMoveConflict(const Settings& settings, double rate);

/// For entries and cancels that nothing can reach. `script` has its bindings applied.
void warnOfMoves(const Script& script, const Settings& settings, double rate, Warnings& warnings);

}  // namespace feelsim
