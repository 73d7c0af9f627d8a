// How far each press of recorded play fell from the edge that it may have been aimed at. Whether the game saved the
// press plays no part, so the same player gives the same errors under any windows.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "feelsim/analysis/tune/misses.hpp"

namespace feelsim {

/// By the gap to the edge, in whole units.
struct GapCounts {
  std::vector<double> presses;
  std::vector<double> chances;  ///< The frames at that gap, pressed on or not.
};

/// One side of one kind of edge, out to twice `near`. The outer half shows how often presses come for other reasons.
struct TimingErrors {
  GapCounts byFrame;
  GapCounts byMillisecond;
  Instant longestSaved;  ///< In each unit, the widest gap that the game made a jump or an action of.
};

struct PlayerErrors {
  TimingErrors early;                           ///< Before a landing.
  TimingErrors afterLanding;                    ///< The first press on the ground, unless it is a second try.
  TimingErrors late;                            ///< After walking off a ledge.
  std::map<std::string, TimingErrors> actions;  ///< Before busy time ends.
  std::size_t mashed = 0;                       ///< Jump presses left out as mashing.
};

/// `game` has the game's windows, and `judged` are its jump presses.
PlayerErrors findTimingErrors(const Playtest& play, const Settings& game, const std::vector<JudgedPress>& judged,
                              double near);

}  // namespace feelsim
