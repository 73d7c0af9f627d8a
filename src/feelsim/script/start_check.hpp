// Whether a body fits at a level's start.
#pragma once

#include <optional>
#include <string>

#include "feelsim/world/body_config.hpp"
#include "feelsim/world/level.hpp"

namespace feelsim {

/// Words for the solid that the body would start inside.
std::optional<std::string> findObstacleAtStart(const Level& level, const BodyConfig& body);

}  // namespace feelsim
