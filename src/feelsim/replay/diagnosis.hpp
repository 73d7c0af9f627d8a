// Why a game lost a jump press, found by replaying the game with one thing changed. Many changes are first tried on a
// restored level, which is cheap and only nearly right. Nothing is reported until the whole run has shown it too.
#pragma once

#include <functional>
#include <map>

#include "feelsim/replay/replayer.hpp"

namespace feelsim::replay {

/// A mark is about the presses that were lost within this time before it.
inline constexpr double markReachSeconds = 3;

struct Blocker {
  SceneValue found;
  std::string firesWith;  ///< JSON.
};

struct Diagnosis {
  Frame frame = 0;
  bool isMarked = false;
  bool wasReplayed = false;  ///< False if the budget ran out first.
  bool isPartial = false;    ///< It ran out on the way.
  std::vector<Blocker> blockers = {};
  std::optional<Frame> earlier = {};  ///< The nearest frames, counted from the press, on which it fires.
  std::optional<Frame> later = {};
};

using Diagnoses = std::map<PressId, Diagnosis>;
using Progress = std::function<void(const std::string&)>;

/// Whether the press was the player's to lose: there was a player, no pause, and no parting from a recording before it.
bool isInPlay(const SceneEvents& events, Frame frame);

/// For each lost jump press, or only for the one on frame `only`. Marked ones are tried first, and whatever they cost.
Diagnoses diagnose(Replayer& replayer, std::optional<Frame> only, const Progress& progress);

/// A jump this soon after the press counts as the work of a change that was made just before it.
Frame promptFrames(const Replayer& replayer);

/// The frames that a press may wait for its jump.
inline Frame waitingFrames(const Replayer& replayer) { return replayer.framesIn(1) + 1; }

}  // namespace feelsim::replay
