// A scenario's `world`, from JSON and to it.
#pragma once

#include "feelsim/format/json/json_value.hpp"
#include "feelsim/world/level.hpp"

namespace feelsim {

/// The names that the `type` of a solid can have.
std::vector<std::string> solidTypeNames();

Level readWorld(const JsonValue& world);

/// `lineBreak` goes before each row of tiles and each solid.
std::string worldJson(const Level& level, const std::string& lineBreak);

}  // namespace feelsim
