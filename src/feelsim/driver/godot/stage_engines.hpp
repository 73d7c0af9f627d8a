// Plays scripts on a Godot project's player alone. Each script gets a fresh player, so the engines are kept.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "feelsim/driver/driver_runner.hpp"
#include "feelsim/driver/godot/godot_game.hpp"

namespace feelsim {

/// An engine takes its frame rate when it starts, so each rate has its own engine. A long list of trials at one rate
/// gets a second engine. At most two engines play at a time.
class StageEngines {
 public:
  explicit StageEngines(GodotGame& game) : game_(game) {}

  /// Throws `Error` or `BadValue`.
  std::vector<Outcome> play(const std::vector<Trial>& trials);

  void stopAll() { engines_.clear(); }

 private:
  /// A frame rate, and 0 or 1 for which of its engines.
  using Slot = std::pair<double, std::size_t>;

  struct Engine {
    std::optional<FreshHome> home;
    std::optional<DriverRunner> driver;
  };

  std::map<Slot, std::vector<std::size_t>> share(const std::vector<Trial>& trials) const;
  DriverRunner& driverAt(Slot slot);

  GodotGame& game_;
  std::mutex output_;
  std::map<Slot, Engine> engines_;
};

}  // namespace feelsim
