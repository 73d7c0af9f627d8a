// A Runner that plays scripts in an unmodified Godot 4 project, either in its own levels or on its player alone.
#pragma once

#include "feelsim/driver/godot/level_scenes.hpp"
#include "feelsim/driver/godot/scene_engines.hpp"
#include "feelsim/driver/godot/stage_engines.hpp"

namespace feelsim {

/// Finds the engine, imports the copy and finds the player at the first trial.
class GodotRunner : public GameRunner {
 public:
  /// `print` gets what was chosen, and warnings. Throws `Error` if there is no such project.
  GodotRunner(GodotOptions options, LineHandler print);

  std::vector<Outcome> runAll(const std::vector<Trial>& trials) override;
  void restart() override;
  bool hasFailed() const override { return failure_.has_value(); }
  bool takesWorlds() const override { return true; }
  std::optional<double> tickRate() override;
  void requireCurrent(const std::string& levelFile) override;

  /// Returns the project's levels. A 3D game has none. Throws `Error`.
  const std::vector<LevelScene>& levels();

  GodotGame& game() { return game_; }

  /// Whether to warn when a replay parts from its recording. A caller that reports this itself turns it off.
  bool warnsOfPartings = true;

 private:
  std::vector<Outcome> playScenes(const std::vector<Trial>& trials);
  std::vector<Outcome> playOnStage(const std::vector<Trial>& trials);
  std::vector<LevelScene> readLevels();
  void requireRoomFits(const Level& level);
  void warnOnce(const std::string& warning);

  GodotGame game_;
  SceneEngines scenes_{game_};
  StageEngines stage_{game_};
  std::optional<std::vector<LevelScene>> levels_;
  std::set<std::string> warned_;
  std::optional<std::string> failure_;
};

}  // namespace feelsim
