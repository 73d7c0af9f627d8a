// Reads a scenario's `timeline`: one string a field, one character a frame.
#pragma once

#include "feelsim/io/json_value.hpp"
#include "feelsim/sim/script_builder.hpp"

namespace feelsim {

void readTimeline(const JsonValue& timeline, ScriptBuilder& builder);

}  // namespace feelsim
