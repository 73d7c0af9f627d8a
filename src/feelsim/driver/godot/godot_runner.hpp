// A Runner that plays scripts on the player of a Godot 4 project, as it comes.
#pragma once

#include <map>
#include <memory>

#include "feelsim/driver/driver_runner.hpp"
#include "feelsim/driver/godot/godot_log.hpp"
#include "feelsim/driver/godot/level_scenes.hpp"
#include "feelsim/driver/godot/project_copy.hpp"
#include "feelsim/format/json/json_value.hpp"

namespace feelsim {

struct GodotOptions {
  std::string project;
  std::string player;  ///< Either may be empty, and is then searched for.
  std::string action;
  double timeout = 30;
};

/// Finds the engine, imports the copy and finds the player at the first trial.
class GodotRunner : public GameRunner {
 public:
  /// `print` gets what was chosen, and warnings. Throws `Error` if there is no such project.
  GodotRunner(GodotOptions options, LineHandler print);

  std::vector<Outcome> runAll(const std::vector<Trial>& trials) override;
  bool hasFailed() const override { return failure_.has_value(); }
  bool takesWorlds() const override { return true; }
  void requireCurrent(const std::string& levelFile) override;

  /// A 3D game has none. Throws `Error`.
  const std::vector<LevelScene>& levels();

 private:
  void prepare();
  std::vector<LevelScene> readLevels();
  void requireRoomFits(const Level& level);
  JsonDocument askStage(const std::string& task, const std::string& doing);
  void importProject(const std::string& version);
  void findPlayer();
  std::string command(const std::vector<std::string>& arguments) const;
  std::string stageCommand(double fps, const std::string& task) const;
  DriverRunner& driverAt(double fps);
  std::string errorsText();

  GodotOptions options_;
  LineHandler print_;
  ProjectCopy copy_;
  GodotLog log_;
  std::string engine_;
  std::string player_;  ///< As JSON, for the stage.
  GameAbout about_;
  std::optional<std::vector<LevelScene>> levels_;
  bool isFlat_ = true;
  bool hasWarnedOfFixtures_ = false;
  std::map<double, std::unique_ptr<DriverRunner>> drivers_;  ///< The engine takes its frame rate when it starts.
  std::optional<std::string> failure_;
};

}  // namespace feelsim
