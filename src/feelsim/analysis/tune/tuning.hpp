// From recorded play to the windows that its players need, and the reasons to doubt them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "feelsim/analysis/tune/estimate.hpp"
#include "feelsim/analysis/tune/game_match.hpp"
#include "feelsim/analysis/tune/misses.hpp"

namespace feelsim {

/// A window, and how many near misses fire when the rules are run with it.
struct WindowYield {
  Duration window;
  std::size_t rescued = 0;
};

/// The buffer and the early presses, coyote time and the late ones, or an action's window and its early presses.
struct WindowAdvice {
  TimingErrors errors;
  WindowEstimate estimate;
  Duration current;           ///< The game's own.
  std::vector<Instant> gaps;  ///< One for each near miss that the game lost.
  WindowYield inSeconds;      ///< These two are the longer of the estimate and the game's own.
  WindowYield inFrames;
  bool confident = false;
  bool savesFrames = false;

  /// The log shows only that the game's window is at least `current`, which is enough. To save that might cut it.
  bool keepsOwn = false;

  Duration toSave() const { return savesFrames ? inFrames.window : inSeconds.window; }
};

struct ActionAdvice {
  std::string key;
  WindowAdvice window;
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
  std::vector<ActionAdvice> actions;  ///< Those that were pressed shortly before busy time ended.
  std::optional<TimingSpread> atLandings;
  std::optional<double> atLedges;  ///< The spread, in seconds.
  std::size_t mashed = 0;
  std::size_t secondJumps = 0;  ///< Presses just after a take-off that the advice would turn into coyote jumps.
  std::vector<TuningWarning> warnings;
  bool confident = false;

  std::size_t count(PressVerdict verdict) const;

  /// The game's settings with the advised windows. An action's changes only if it is `confident`.
  Settings advised() const;
};

/// A window in `settings` counts only if the user gave it.
Tuning tuneWindows(std::vector<Take> takes, const Settings& settings, TuningGoal goal);

/// Looks for reasons not to trust a tuning, and fills in its warnings and what is `confident`.
void weighDoubts(Tuning& tuning);

}  // namespace feelsim
