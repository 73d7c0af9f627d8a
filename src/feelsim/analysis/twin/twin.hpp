// The settings under which the built-in rules and body behave as a game's character does, and how well they do.
#pragma once

#include "feelsim/analysis/audit/audit.hpp"
#include "feelsim/analysis/twin/paths.hpp"

namespace feelsim::twin {

/// Up to this share of a jump, a body is a twin.
inline constexpr double tolerance = 0.03;

/// The game against the twin on a test move that the twin was not fitted to.
struct Validation {
  TestMove move;
  Path inGame;
  Path inTwin;
  double error = 0;  ///< The farthest apart on any frame, with a jump's length and height as the units.
};

/// The settings under which the built-in body moves as a game's character does, and how closely it does.
struct Twin {
  Settings settings;
  double fps = 60;
  double jumpHeight = 0;
  std::optional<double> jumpLength;  ///< At full speed. Empty if the game did not move across.
  bool hasSize = false;
  std::vector<Validation> checks;
  std::vector<std::pair<audit::WindowKind, audit::FrameRange>> varyingWindows = {};  ///< It has the least of each.
  int gameLatency = 0;  ///< From a press to the game's jump, which may come before its body moves.
  std::vector<std::string> otherActions = {};  ///< The game's, of which the twin knows nothing.
  bool dependsOnRate = false;                  ///< The game moves otherwise at other frame rates.

  double error() const;
  bool isClose() const { return jumpLength && error() <= tolerance; }
};

/// The rate of a game's ticks, or else the one nearest to 60.
const audit::RateReport& rateToCopy(const audit::Report& report);

/// `settings` go to the game, and `report` is its audit. Throws `Error` if it has no jump to measure.
Twin makeTwin(Runner& game, const Settings& settings, const audit::Report& report);

}  // namespace feelsim::twin
