// Reads the `commands` setting.
#pragma once

#include "feelsim/io/json_value.hpp"
#include "feelsim/sim/command_notation.hpp"

namespace feelsim {

/// Throws a located `Error`.
NamedCommands readCommands(const JsonValue& list);

}  // namespace feelsim
