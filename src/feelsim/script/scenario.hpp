// A scenario: one script, and the runs to make of it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "feelsim/script/input/script.hpp"
#include "feelsim/script/run/metrics.hpp"
#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim {

/// Further lines that a trace can carry. `showNames` has them in this order.
enum class Show { kinds, held, cursor, states, path, directions };
const std::vector<std::string>& showNames();

/// Throws `BadValue` for an unknown name, or for a line that needs a world which `script` lacks.
/// A driver may give positions, and so a path, without one.
Show parseShow(std::string_view name, const Script& script, bool hasDriver);

struct Expectation {
  const Column* column = nullptr;
  double min = 0;
  double max = 0;
  std::string origin;

  /// Whether the column's value is in range. A column without a value meets no expectation.
  bool isMetBy(const Metrics& metrics) const;
};

struct RunSpec {
  std::optional<std::string> label;
  Assignments config;
  std::vector<Expectation> expect;

  bool isMetBy(const Metrics& metrics) const;
};

struct SceneRoom;

struct Scenario {
  std::string name;  ///< The file, as messages call it.
  std::string title;
  bool isRecording = false;
  std::shared_ptr<const Script> script;
  Assignments config;  ///< The settings of the file that it extends, then its own.
  std::vector<RunSpec> runs{RunSpec{}};
  std::vector<Show> show;
  std::string levelName = {};     ///< The level's name, in an LDtk project.
  std::string levelFile = {};     ///< The path of the Tiled map or LDtk project, if there is one.
  std::size_t extendedCount = 0;  ///< How many of `config` are from the file that it extends.
  std::string extendedFile = {};
  bool isPlaytestLog = false;      ///< It comes from the recorder that `record --addon` installs.
  bool hasRecordedFrames = false;  ///< Its `frames` name a recording.
  std::string noStart = {};  ///< Why the level has no start, for an `Error` at `name`. Such a level can still be drawn.
  /// Set if there is a scene. The script has it too only if it has frames.
  std::shared_ptr<const SceneRoom> sceneRoom = {};
  std::vector<std::string> ignored = {};  ///< The names of the things in its level file that got no role.
  std::optional<Point> playerSize = {};   ///< The size of the player's object in the level file, in the level's units.

  /// Whether this is a room: a world or a scene without frames.
  bool isRoom() const { return script->frameCount() == 0; }
};

/// A reason why settings cannot run a scenario, and the setting to blame.
struct Conflict {
  const Setting* setting = nullptr;
  std::string problem;
  std::string origin = {};  ///< Where the problem is, if that is known more closely than by the setting.
};
std::optional<Conflict> findConflict(const Scenario& scenario, const Settings& settings);

/// The scenario's values, then the run's, then `overrides`. A twin in `overrides` replaces one that the scenario
/// extends. Warns where an override hides the run's own value.
Assignments layerAssignments(const Scenario& scenario, const RunSpec& run, const Assignments& overrides,
                             Warnings& warnings);

/// Whether the run's value is the scenario's or the run's own, so that no edit of a shared settings file reaches it.
bool keepsOwnValue(const Scenario& scenario, const RunSpec& run, const Assignments& overrides, const Setting& setting);

/// The settings that `layers` give. Throws `Error`, at the value to blame, if they cannot run the scenario.
Settings checkedSettings(const Scenario& scenario, const Assignments& layers, Warnings& warnings);

/// Throws `Error` if this many frame steps are past the limit and not `forced`.
void requireAffordable(double frameSteps, bool forced);

}  // namespace feelsim
