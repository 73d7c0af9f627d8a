// Plays scenes in Godot. Each exact run gets an engine of its own, so nothing can carry over from the one before.
#pragma once

#include <array>
#include <memory>
#include <mutex>

#include "feelsim/driver/driver_runner.hpp"
#include "feelsim/driver/godot/godot_game.hpp"

namespace feelsim {

class SceneEngines {
 public:
  explicit SceneEngines(GodotGame& game) : game_(game) {}

  /// Plays the trials, two at a time where that is safe. Throws `Error`.
  std::vector<Outcome> play(const std::vector<Trial>& trials);

 private:
  struct Engine {
    std::optional<FreshHome> home;
    std::optional<DriverRunner> driver;
    std::pair<std::string, GameValues> level;
  };

  void start(Engine& engine);
  Outcome playOne(const Trial& trial, Engine& used);
  std::vector<Outcome> playTogether(const std::vector<Trial>& trials);

  GodotGame& game_;
  std::mutex output_;
  std::array<Engine, 2> used_;  ///< The engines that are kept running for rough trials.
  bool writesToProject_ = false;
};

}  // namespace feelsim
