// The path that the game's character takes through an exercise, and the one that the built-in body takes.
#pragma once

#include "feelsim/analysis/audit/profile.hpp"
#include "feelsim/analysis/twin/exercises.hpp"

namespace feelsim::twin {

/// The feet after each frame, from where they stood.
using Path = std::vector<Point>;

class Performance {
 public:
  Performance(Exercise exercise, Path inGame, double fps);

  const Exercise& exercise() const { return exercise_; }
  const Path& inGame() const { return inGame_; }

  /// As long as the game's, or longer.
  Path ofBody(const Settings& settings) const;

 private:
  Exercise exercise_;
  Path inGame_;
  std::shared_ptr<const Script> script_;
};

/// As the game plays it, from a standing start.
Script scriptForGame(const Exercise& exercise, const audit::Profile& profile);

/// A fall counts from its first movement, since games differ in how soon they miss the floor.
std::vector<Performance> perform(Runner& game, const Settings& settings, const audit::Profile& profile,
                                 const std::vector<Exercise>& exercises);

}  // namespace feelsim::twin
