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
  bool gameOnlyConfirms = false;  ///< Whether the built-in rules run as well as the game, so their settings matter.
  bool solvesScenes = false;      ///< Whether a room that has a scene is solved in the game, if there is a game.

  /// Appends --set, --config and --preset.
  void declareSettings(std::vector<Argument>& arguments);

  /// Appends the options of `declareSettings`, --force and the options for recordings.
  void declare(std::vector<Argument>& arguments);

  /// Appends --godot and its options.
  void declareGodot(std::vector<Argument>& arguments, const char* help);

  /// Appends the options of `declareGodot`, and --driver with its options.
  void declareDriver(std::vector<Argument>& arguments,
                     const char* godotHelp = "Run this Godot 4 project in place of the built-in rules.");
};

/// A scenario whose runs are all known to work, so that output can start.
struct LoadedScenario {
  Scenario scenario;
  std::vector<Settings> settings;  ///< The settings of each run.

  Trial trial(std::size_t run) const { return makeTrial(scenario, settings[run]); }
};

class Simulation {
 public:
  /// Reads --config and --set. Throws `Error`.
  explicit Simulation(const SimulationOptions& options);

  /// Call before the first of several files. A name from --set then need only be in one of their level files.
  void expectSeveralFiles() { levelRequest_.seekOverSeveralFiles(); }

  /// Reads a scenario without checking its runs. Throws `Error`.
  Scenario read(const std::string& path);

  /// Reads like `read`, but also takes a level file, which gives a room for each of its levels.
  std::vector<Scenario> readRooms(const std::string& path);

  /// Reads like `readRooms`, but leaves out rooms without a start, with a warning. Throws `Error` if no room is left.
  std::vector<Scenario> startableRooms(const std::string& path);

  /// The scenarios under a folder or, if none of them has a world or a scene, the levels of its level files.
  std::vector<Scenario> roomsInFolder(const std::string& folder);

  /// Reads a file that has frames, and prepares it. Throws `Error`.
  LoadedScenario load(const std::string& path);

  /// Resolves and checks the settings of each run. `given` may be a room. Throws `Error`.
  LoadedScenario prepare(Scenario given);

  /// Whether the game itself decides if the scenario's level can be finished.
  bool isSolvedInGame(const Scenario& scenario) const { return options_.solvesScenes && driver_ && scenario.sceneRoom; }

  /// Throws `Error` if the scenario has a scene, and there is no game to play it.
  void requireGameFor(const Scenario& scenario) const;

  /// Call after the last file. Warns of options for recordings or level files if no such file was read. Throws `Error`
  /// for a name from --set that no level file had.
  void finishReading();

  /// The driver if there is one, or else the built-in rules.
  Runner& runner() { return driver_ ? static_cast<Runner&>(*driver_) : rules_; }

  /// Returns the game. Call it only if `hasDriver` is true.
  GameRunner& game() { return *driver_; }

  /// A driver can fail at any time, so a command that has one holds its output back until the end.
  bool hasDriver() const { return driver_ != nullptr; }
  bool hasDriverFailed() const { return driver_ && driver_->hasFailed(); }

  /// Warns if nothing will apply this value, which the user gave as an option.
  void warnIfUnused(const Assignment& given);

  const Assignments& overrides() const { return overrides_; }

  /// Returns the warnings so far. Hand them to `printWarnings` once the input is known to be good.
  Warnings& warnings() { return warnings_; }

 private:
  void claimInput(const std::string& path);
  void noteKindOf(const Scenario& scenario);
  void leaveOutStartless(std::vector<Scenario>& rooms);

  SimulationOptions options_;
  LevelRequest levelRequest_;
  std::vector<std::string> levelSets_;  ///< The arguments that only a level file can use.
  std::vector<std::string> worldSets_;  ///< The arguments that any world can use.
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
