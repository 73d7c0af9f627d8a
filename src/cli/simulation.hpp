// What every command that simulates shares: its options, and the road from a file to runs that are ready.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "feelsim/driver/driver_runner.hpp"
#include "feelsim/format/level/level_request.hpp"
#include "feelsim/format/recording/recording_options.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim::cli {

struct SimulationOptions {
  std::vector<std::string> sets;
  std::vector<std::string> configs;
  std::optional<std::string> preset;
  bool force = false;
  std::optional<std::string> fps;
  std::vector<std::string> maps;
  std::vector<std::string> keys;
  std::optional<std::string> jump;
  std::optional<std::string> timeUnit;
  std::optional<std::string> driver;
  std::optional<std::string> timeout;
  std::optional<std::string> transport;
  std::optional<std::string> godot;
  std::optional<std::string> player;
  std::optional<std::string> action;
  bool gameOnlyConfirms = false;  ///< The built-in rules run too, so their settings are of use.
  bool solvesScenes = false;      ///< With a game, a room that has a scene is solved in that.

  /// Appends --set, --config and --preset.
  void declareSettings(std::vector<Argument>& arguments);

  /// Appends those, --force and the options for recordings.
  void declare(std::vector<Argument>& arguments);

  /// Appends --godot and its options.
  void declareGodot(std::vector<Argument>& arguments, const char* help);

  /// Appends those, --driver and its options.
  void declareDriver(std::vector<Argument>& arguments,
                     const char* godotHelp = "Ask the player of this Godot 4 project, as it is.");
};

/// A scenario whose runs are all known to work, so that output can start.
struct LoadedScenario {
  Scenario scenario;
  std::vector<Settings> settings;  ///< By run.

  Trial trial(std::size_t run) const { return makeTrial(scenario, settings[run]); }
};

class Simulation {
 public:
  /// Reads --config and --set. Throws `Error`.
  explicit Simulation(const SimulationOptions& options);

  /// Call before the first of several files. A name from --set then need only be in one of their level files.
  void expectSeveralFiles() { levelRequest_.seekOverSeveralFiles(); }

  /// Reads a file, and no more. Throws `Error`.
  Scenario read(const std::string& path);

  /// The same for a file that may also be a level file, which gives a room for each of its levels.
  std::vector<Scenario> readRooms(const std::string& path);

  /// Those that have a start. The others get a warning, or an `Error` if none has.
  std::vector<Scenario> startableRooms(const std::string& path);

  /// The scenarios under a folder or, if none of them has a world or a scene, the levels of its level files.
  std::vector<Scenario> roomsInFolder(const std::string& folder);

  /// Reads a file that has frames, and prepares it. Throws `Error`.
  LoadedScenario load(const std::string& path);

  /// Checks each of its runs. It may be a room. Throws `Error`.
  LoadedScenario prepare(Scenario given);

  /// Whether the game itself decides if this can be finished.
  bool isSolvedInGame(const Scenario& scenario) const { return options_.solvesScenes && driver_ && scenario.sceneRoom; }

  /// Throws `Error` if the scenario has a scene, and there is no game to play it.
  void requireGameFor(const Scenario& scenario) const;

  /// Call after the last file: warns of options for recordings or level files if none was one. Throws `Error` for a
  /// name from --set that no level file had.
  void finishReading();

  /// The driver if there is one, or else the built-in rules.
  Runner& runner() { return driver_ ? static_cast<Runner&>(*driver_) : rules_; }

  /// Only where `hasDriver`.
  GameRunner& game() { return *driver_; }

  /// A driver can fail at any time, so a command that has one holds its output back until the end.
  bool hasDriver() const { return driver_ != nullptr; }
  bool hasDriverFailed() const { return driver_ && driver_->hasFailed(); }

  /// Warns if nothing will apply this value, which the user gave as an option.
  void warnIfUnused(const Assignment& given);

  const Assignments& overrides() const { return overrides_; }

  /// Hand these to `printWarnings` once the input is known to be good.
  Warnings& warnings() { return warnings_; }

 private:
  void claimInput(const std::string& path);
  void noteKindOf(const Scenario& scenario);
  void leaveOutStartless(std::vector<Scenario>& rooms);

  SimulationOptions options_;
  LevelRequest levelRequest_;
  std::vector<std::string> levelSets_;  ///< The arguments that only a level file can use.
  std::vector<std::string> worldSets_;  ///< Those that any world can.
  bool hasReadWorld_ = false;
  bool hasReadLevelFile_ = false;
  RecordingOptions recording_;
  bool hasReadRecording_ = false;
  bool hasReadStandardInput_ = false;
  Warnings warnings_;
  Assignments overrides_;
  RulesRunner rules_;
  std::unique_ptr<GameRunner> driver_;
  double frameSteps_ = 0;
};

}  // namespace feelsim::cli
