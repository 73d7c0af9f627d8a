// Finds why a game lost a jump press, by replaying the game with one thing changed. Many changes are first tried on a
// restored level, which is cheap but not exact. A change is reported only if it also works in a replay from the start.
#pragma once

#include <functional>
#include <map>

#include "feelsim/replay/replayer.hpp"

namespace feelsim::replay {

/// A mark is about the presses that were lost within this time before it.
inline constexpr double markReachSeconds = 3;

struct Blocker {
  SceneValue found;
  std::string firesWith;  ///< The value, as JSON, with which the press fires.
};

struct Diagnosis {
  Frame frame = 0;
  bool isMarked = false;
  bool wasReplayed = false;  ///< False if the budget ran out before this press was tried.
  bool isPartial = false;    ///< The budget ran out while this press was being tried.
  std::vector<Blocker> blockers = {};
  /// The fewest frames by which the press must come earlier to fire. `later` is the same in the other direction.
  std::optional<Frame> earlier = {};
  std::optional<Frame> later = {};
  Frame laterWait = 0;  ///< How long the later press waits for its jump, or 0 if it fires as soon as any press does.
};

using Diagnoses = std::map<PressId, Diagnosis>;
using Progress = std::function<void(const std::string&)>;

/// Whether a press on this frame counts: there was a player, no pause, and no earlier parting from a recording.
bool isInPlay(const SceneEvents& events, Frame frame);

/// Diagnoses each lost jump press, or only the press on frame `only`. Marked presses are tried first, whatever the
/// cost.
Diagnoses diagnose(Replayer& replayer, std::optional<Frame> only, const Progress& progress);

/// Returns the frames after a press within which a jump is credited to a change that was made just before the press.
Frame promptFrames(const Replayer& replayer);

/// The frames that a press may wait for its jump.
inline Frame waitingFrames(const Replayer& replayer) { return replayer.framesIn(1) + 1; }

}  // namespace feelsim::replay
