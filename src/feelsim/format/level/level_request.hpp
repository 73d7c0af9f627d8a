// What a user can say about a level file: which level, its scale, and which of its names play which role.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "feelsim/format/json/json_value.hpp"
#include "feelsim/world/level.hpp"

namespace feelsim {

/// The roles that a level file's things can have. Where one thing has several, the first of these counts.
const std::vector<Role>& levelFileRoles();

struct GivenNames {
  std::vector<std::string> names;
  std::string origin;
};

struct LevelRequest {
  std::array<std::optional<GivenNames>, roleTable.size()> roles;  ///< By `Role`. One that is missing is guessed.
  std::optional<Point> start;
  std::optional<GivenNames> level;  ///< One name.
  std::optional<double> tileSize;

  /// Takes the keys of a `world` that has a `file`. Throws `Error`.
  void read(const JsonValue& world);

  /// Takes the argument of a --set, and returns false unless it is "world.KEY=VALUE". Throws `Error`.
  bool set(const std::string& argument);

  void overrideWith(const LevelRequest& later);
};

}  // namespace feelsim
