// The settings under which the built-in rules and body behave as a game's character does, and how well they do.
#pragma once

#include "feelsim/analysis/audit/audit.hpp"
#include "feelsim/analysis/twin/paths.hpp"

namespace feelsim::twin {

/// The largest error, as a share of a jump, with which a body still counts as a twin.
inline constexpr double tolerance = 0.03;

/// The game against the twin on a test move that the twin was not fitted to.
struct Validation {
  TestMove move;
  Path inGame;
  Path inTwin;
  /// The largest distance between the two paths on any frame, with a jump's length and height as the units.
  double error = 0;
};

/// The settings under which the built-in body moves as a game's character does, and how closely it does.
struct Twin {
  Settings settings;
  double fps = 60;
  double jumpHeight = 0;
  std::optional<double> jumpLength;  ///< The length of a jump at full speed. Empty if the game did not move across.
  bool hasSize = false;
  std::vector<Validation> checks;
  /// The game's windows whose length varies. The twin has the least length of each.
  std::vector<std::pair<audit::WindowKind, audit::FrameRange>> varyingWindows = {};
  int gameLatency = 0;  ///< The frames from a press to the game's jump, which may come before its body moves.
  std::vector<std::string> otherActions = {};  ///< The game's other actions, of which the twin knows nothing.
  bool dependsOnRate = false;                  ///< The game moves otherwise at other frame rates.

  double error() const;
  bool isClose() const { return jumpLength && error() <= tolerance; }
};

/// Returns the measurements at the rate of the game's ticks, or else at the rate nearest to 60.
const audit::RateReport& rateToCopy(const audit::Report& report);

/// Fits a twin to the game, and checks it on other moves. `settings` go to the game, and `report` is the game's audit.
/// Throws `Error` if the game has no jump to measure.
Twin makeTwin(Runner& game, const Settings& settings, const audit::Report& report);

}  // namespace feelsim::twin
