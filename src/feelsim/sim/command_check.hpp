// What is doubtful about a list of commands as a whole.
#pragma once

#include "feelsim/sim/error.hpp"
#include "feelsim/sim/script.hpp"
#include "feelsim/sim/settings.hpp"

namespace feelsim {

/// Warns of commands that an earlier one always shadows, and of buttons that look misspelt. There must be commands.
void warnOfCommands(const Script& script, const Settings& settings, Warnings& warnings);

}  // namespace feelsim
