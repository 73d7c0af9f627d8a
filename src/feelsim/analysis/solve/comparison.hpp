// What a retuning did to a room.
#pragma once

#include "feelsim/analysis/solve/solve.hpp"
#include "feelsim/script/scenario.hpp"

namespace feelsim::solve {

/// The changes are listed in the order in which a designer should look at them.
enum class Change { broken, unknown, harder, opened, easier, same };
std::string_view nameOf(Change change);

/// The way from a level's start to a goal in any level of its file.
struct Journey {
  Verdict verdict = Verdict::noRoute;  ///< `gaveUp` if some way on could not be judged.
  std::vector<std::string> levels;     ///< The levels from start to goal if solved, or else all that can be entered.
  std::vector<std::string> goalsIn;    ///< The levels that have a goal.
};

/// One room and run, and the same under the old settings if those were asked for.
struct SolvedRoom {
  const Scenario* scenario = nullptr;
  const RunSpec* run = nullptr;
  Solution now;
  std::optional<Solution> before = {};
  std::optional<Journey> journey = {};

  /// Judges how one pair changed. Up to a frame of leeway and five points of clear rate count as noise. A room is never
  /// easier while its clear rate falls.
  Change changeAt(std::size_t pair) const;
  Change change() const;

  /// Whether there is now a much quicker way, which is also much shorter.
  bool hasShortcutAt(std::size_t pair) const;
  std::vector<const TrapResult*> newTraps() const;

  /// Returns "shortcut" if the room has a new shortcut, and "trap" if it has a new trap.
  std::vector<std::string> alerts() const;

  /// Returns the index of the pair with the worst change, or else of the most forgiving. `now` must have a pair.
  std::size_t tellingPair() const;
};

}  // namespace feelsim::solve
