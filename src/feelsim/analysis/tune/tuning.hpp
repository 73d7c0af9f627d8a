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

/// The advice for one window: the buffer from the early presses, coyote time from the late ones, or an action's window
/// from its early presses.
struct WindowAdvice {
  TimingErrors errors;
  WindowEstimate estimate;
  Duration current;           ///< The window that the game has now.
  std::vector<Instant> gaps;  ///< The gap of each near miss that the game lost.
  WindowYield inSeconds;  ///< The advice in each unit, which is the longer of the estimate and the game's own window.
  WindowYield inFrames;
  bool confident = false;
  bool savesFrames = false;

  /// The game should keep its own window. The log shows only that the window is at least `current`, which is enough, so
  /// saving `current` might shorten it.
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
  Settings current;  ///< The game's settings, as they were given, matched or assumed.
  std::vector<JudgedPress> presses;
  WindowAdvice buffer;
  WindowAdvice coyote;
  std::vector<ActionAdvice> actions;  ///< Advice for the actions that were pressed shortly before busy time ended.
  std::optional<TimingSpread> atLandings;
  std::optional<double> atLedges;  ///< The spread of the player's timing at ledges, in seconds.
  std::size_t mashed = 0;
  std::size_t secondJumps = 0;  ///< Presses just after a take-off that the advice would turn into coyote jumps.
  std::vector<TuningWarning> warnings;
  bool confident = false;

  std::size_t count(PressVerdict verdict) const;

  /// Returns the game's settings with the advised windows. An action's window changes only if its advice is
  /// `confident`.
  Settings advised() const;
};

/// Works out the windows that the recorded play needs. A window in `settings` counts only if the user gave it.
Tuning tuneWindows(std::vector<Take> takes, const Settings& settings, TuningGoal goal);

/// Looks for reasons not to trust a tuning, and fills in its warnings and what is `confident`.
void weighDoubts(Tuning& tuning);

}  // namespace feelsim
