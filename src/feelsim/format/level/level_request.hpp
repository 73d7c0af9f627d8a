// What a user can say about a level: which one, its scale and edges, and which of its names play which role.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "feelsim/format/json/json_value.hpp"
#include "feelsim/format/level/level_borders.hpp"

namespace feelsim {

/// Returns the roles that a level file's things can have. Where one thing has several, the first in this list counts.
const std::vector<Role>& levelFileRoles();

/// For each name that was looked for: why the first file lacked it, or an empty text once any file has had it.
using SoughtNames = std::map<std::string, std::string>;

struct GivenNames {
  std::vector<std::string> names;
  std::string origin;
  bool isShared = false;  ///< The names come from a game-wide settings file, so a level may lack any.
  std::shared_ptr<SoughtNames> sought = {};  ///< If set, a missing name is noted here, and is no error yet.
};

struct GivenEdges {
  bool areWalls = false;
  std::string origin;
};

/// What the user said about a level. Every function that reads throws `Error` for bad input.
struct LevelRequest {
  std::array<std::optional<GivenNames>, roleTable.size()> roles;  ///< By `Role`. A role not given is guessed.
  std::optional<Point> start;
  PlacedGoals goals;
  /// The two numbers of a goal at [x, y], as text. They are taken as names in a file that has both as names.
  std::vector<std::string> goalAsNames;
  std::optional<GivenNames> level;  ///< The name of the chosen level.
  std::optional<double> tileSize;
  std::optional<double> sharedTileSize;  ///< From a settings file; it also serves inline tiles without a size.
  std::optional<GivenEdges> edges;
  std::vector<Shape> solids;

  /// Takes the keys of a `world` that has a `file`.
  void read(const JsonValue& world);

  /// Takes the `goal` and the `edges` of a `world` that has no file.
  void readInline(const JsonValue& world);

  /// Takes the `world` of a settings file.
  void readShared(const JsonValue& world);

  /// Takes the argument of a --set, and returns false unless it is "world.KEY=VALUE".
  bool set(const std::string& argument);

  void overrideWith(const LevelRequest& later);

  /// Whether it says anything that applies to a world without a file.
  bool appliesInline() const { return edges || !goals.empty(); }

  /// From now on, a name need only be in one of the files that are read with this request or a copy of it.
  void seekOverSeveralFiles();

  /// Throws `Error` for a name that no file has had since `seekOverSeveralFiles`.
  void requireNamesFound() const;
  void requireNamesFound(Role role) const;
};

}  // namespace feelsim
