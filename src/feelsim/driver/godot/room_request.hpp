// A level as the Godot stage builds it.
#pragma once

#include <string>

#include "feelsim/world/level.hpp"

namespace feelsim {

/// The start, and the solids and one-way platforms, as JSON.
std::string roomForStage(const Level& level);

}  // namespace feelsim
