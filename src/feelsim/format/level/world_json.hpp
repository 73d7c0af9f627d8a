// A scenario's `world`, from JSON and to it.
#pragma once

#include "feelsim/format/json/json_value.hpp"
#include "feelsim/format/level/level_request.hpp"

namespace feelsim {

/// The names that the `type` of a solid can have.
std::vector<std::string> solidTypeNames();

/// The `solids` of any world.
std::vector<Shape> readSolids(const JsonValue& world);

/// Reads a world that has no file. `inherited` is from the file that its scenario extends, and `overrides` from the
/// options.
Level readWorld(const JsonValue& world, const LevelRequest& inherited, const LevelRequest& overrides,
                Warnings& warnings);

/// `lineBreak` goes before each row of tiles and each solid.
std::string worldJson(const Level& level, const std::string& lineBreak);

}  // namespace feelsim
