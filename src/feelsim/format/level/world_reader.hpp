// Reads a scenario's `world`.
#pragma once

#include "feelsim/format/json/json_value.hpp"
#include "feelsim/world/level.hpp"

namespace feelsim {

Level readWorld(const JsonValue& world);

}  // namespace feelsim
