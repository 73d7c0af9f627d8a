// From timing errors to the window that covers a share of those that were aimed at the edge.
#pragma once

#include <optional>

#include "feelsim/analysis/tune/timing_errors.hpp"

namespace feelsim {

struct TuningGoal {
  double share = 0.95;  ///< Of the mistimed presses, on each side.
  double near = 0.25;   ///< Seconds.
};

/// In whole frames or milliseconds. Nine times in ten, more play of the same kind would give a value in the interval.
struct CoveringGap {
  int value = 0;
  int low = 0;
  std::optional<int> high;  ///< Empty where the presses are too few to set a limit.
};

struct WindowEstimate {
  CoveringGap frames;
  CoveringGap milliseconds;
  double misses = 0;      ///< Presses aimed at the edge, once the background is taken away.
  double unrelated = 0;   ///< The rest of those within `near`.
  double background = 0;  ///< Unrelated presses for each chance.
  int reach = 0;          ///< The widest gap, in frames, at which a press is taken to be aimed.
  bool blurred = false;   ///< The background leaves the value in doubt.
  bool atLimit = false;   ///< The presses do not thin out while there is room to see it.

  bool hasPresses() const { return misses + unrelated > 0; }
};

WindowEstimate estimateWindow(const TimingErrors& errors, TuningGoal goal, double frameSeconds);

/// In seconds. A bias above zero is late.
struct TimingSpread {
  double bias = 0;
  double spread = 0;
};

/// Of the presses aimed at landings, from both sides. Empty if they are too few.
std::optional<TimingSpread> landingSpread(const PlayerErrors& errors, TuningGoal goal, double frameSeconds);

/// A press in time hides where the ledge was, so this takes the player to aim at the very edge.
std::optional<double> ledgeSpread(const PlayerErrors& errors, TuningGoal goal, double frameSeconds);

/// With fewer presses than this, the 95th percentile is simply the worst.
inline constexpr double enoughMisses = 20;

}  // namespace feelsim
