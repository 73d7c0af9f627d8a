// Reads the `commands` setting.
#pragma once

#include "feelsim/format/json/json_value.hpp"
#include "feelsim/script/settings/command_notation.hpp"

namespace feelsim {

/// Throws a located `Error`.
NamedCommands readCommands(const JsonValue& list);

}  // namespace feelsim
