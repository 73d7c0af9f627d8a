// Writes a level as a scenario's `world`.
#pragma once

#include <string>

#include "feelsim/world/level.hpp"

namespace feelsim {

/// `lineBreak` goes before each row of tiles and each solid.
std::string worldJson(const Level& level, const std::string& lineBreak);

}  // namespace feelsim
