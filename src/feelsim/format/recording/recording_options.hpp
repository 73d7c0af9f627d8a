// What a user can say about a recording that the file does not say itself.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace feelsim {

/// What a true jump cell means: the button is down, or it went down on this frame.
enum class JumpColumn { held, edge };

struct RecordingOptions {
  std::optional<double> fps;
  std::optional<JumpColumn> jump;
  std::optional<int> timePower;                ///< Seconds are `t` times ten to this power.
  std::map<std::string, std::string> columns;  ///< Each field's column, where mapped. Empty for a field not to read.
  /// The keys that have a column of their own, each with that column.
  std::vector<std::pair<std::string, std::string>> keyColumns = {};
  bool skipsWorldOfScene = false;  ///< The game solves a room that has a scene, so its world is not read.
  bool forDriver = false;          ///< With a driver, a scenario may show a path without a world.
  bool inWorld = false;            ///< In a world, the body gives grounded and wall, so no column does.
  bool isOwnLog = false;           ///< feelsim's own recorder wrote it, so its further columns are no mistake.

  /// Takes "FIELD=COLUMN". Throws `BadValue`.
  void map(std::string_view assignment);

  /// Takes "A,B", where each may also be "KEY=COLUMN". Throws `BadValue`.
  void addKeyColumns(std::string_view list);

  bool hasNoGround() const { return !inWorld && columns.contains("grounded") && columns.at("grounded").empty(); }
};

}  // namespace feelsim
