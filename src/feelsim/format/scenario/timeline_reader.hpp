// Reads a scenario's `timeline`: one string a field, one character a frame.
#pragma once

#include "feelsim/format/json/json_value.hpp"
#include "feelsim/script/input/script_builder.hpp"

namespace feelsim {

void readTimeline(const JsonValue& timeline, ScriptBuilder& builder);

}  // namespace feelsim
