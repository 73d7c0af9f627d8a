// What can be worked out about a game from the outside: from its jumps, the ground that it sensed, and its positions.
#pragma once

#include <optional>
#include <vector>

#include "feelsim/script/run/runner.hpp"

namespace feelsim {

struct JumpArc {
  double takeoff = 0;  ///< The height that it left from.
  double height = 0;
  double firstStep = 0;         ///< The most that it rose in one of its first frames.
  std::optional<Frame> frames;  ///< Frames until it lands. Empty if the script ends or another jump comes first.
};

/// Measures the arc of the jump on frame `jump`. `heights` are those of the feet after each frame, and the arc is
/// followed up to `end`.
JumpArc arcOf(const std::vector<double>& heights, Frame jump, Frame end);

/// Fills in the bodies, the path and the body's metrics of an outcome that has its jumps and flags. `xs` may be empty.
void addPositions(Outcome& outcome, const Script& script, const std::vector<double>& xs, const std::vector<double>& ys);

/// Adds an event to the path, at the body's position after `frame`.
void addToPath(Outcome& outcome, Frame frame, PathEventKind kind);

/// For an outcome with positions in `level`: finds where a box of this size first meets a hazard, or a goal before
/// that.
void addGoalAndHazard(Outcome& outcome, const Level& level, Point size);

/// Matches each jump or action to the latest press of its key, and takes the other presses to be lost. A game does not
/// say which press fired, so this is for pictures and sentences, never for counts.
void matchPresses(Outcome& outcome, const Script& script);

/// Returns what a game did, going by the `jumped` column of its log.
Outcome outcomeAsLogged(const Script& script);

/// Returns the frames of the jumps that no press accounts for.
std::vector<Frame> unaskedJumps(const Outcome& outcome);

}  // namespace feelsim
