// What is doubtful about a list of commands as a whole.
#pragma once

#include "feelsim/base/error.hpp"
#include "feelsim/script/input/script.hpp"
#include "feelsim/script/settings/settings.hpp"

namespace feelsim {

/// Warns of commands that an earlier one always shadows, and of buttons that look misspelt. There must be commands.
void warnOfCommands(const Script& script, const Settings& settings, Warnings& warnings);

}  // namespace feelsim
