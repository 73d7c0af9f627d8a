// From recorded play to the smallest windows that rescue its near misses, and the reasons to doubt them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "feelsim/analysis/tune/game_match.hpp"
#include "feelsim/analysis/tune/misses.hpp"

namespace feelsim {

struct TuningGoal {
  double share = 0.95;  ///< Of the near misses, on each side.
  double near = 0.25;   ///< Seconds.
};

/// A window, and how many near misses fire when the rules are run with it.
struct WindowYield {
  Duration window;
  std::size_t rescued = 0;
};

/// The buffer and the early presses, or coyote time and the late ones.
struct WindowAdvice {
  std::vector<Instant> gaps;  ///< One for each near miss.
  WindowYield inSeconds;
  WindowYield inFrames;
  bool confident = false;
};

struct TuningWarning {
  std::string code;
  std::string message;
};

struct Tuning {
  TuningGoal goal;
  std::vector<Take> takes;
  double frameSeconds = 0;
  std::optional<GameMatch> match;
  Settings current;  ///< The game as it was given, matched or assumed.
  std::vector<JudgedPress> presses;
  WindowAdvice buffer;
  WindowAdvice coyote;
  std::size_t secondJumps = 0;  ///< Presses just after a take-off that the advice would turn into coyote jumps.
  std::vector<TuningWarning> warnings;
  bool confident = false;

  std::size_t count(PressVerdict verdict) const;
};

/// A buffer or coyote time in `settings` counts only if the user gave it.
Tuning tuneWindows(std::vector<Take> takes, const Settings& settings, TuningGoal goal);

}  // namespace feelsim
