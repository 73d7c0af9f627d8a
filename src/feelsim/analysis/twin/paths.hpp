// The path that the game's character takes through a move, and the one that the built-in body takes.
#pragma once

#include "feelsim/analysis/audit/profile.hpp"
#include "feelsim/analysis/twin/test_moves.hpp"

namespace feelsim::twin {

/// The feet after each frame, from where they stood.
using Path = std::vector<Point>;

/// A test move with the path that the game's character took. It can play the same inputs on the built-in body under any
/// settings, which is what the fit does thousands of times.
class RecordedMove {
 public:
  RecordedMove(TestMove move, Path inGame, double fps);

  const TestMove& move() const { return move_; }
  const Path& inGame() const { return inGame_; }

  /// As long as the game's, or longer.
  Path ofBody(const Settings& settings) const;

 private:
  TestMove move_;
  Path inGame_;
  std::shared_ptr<const Script> script_;
};

/// As the game plays it, from a standing start.
Script scriptForGame(const TestMove& move, const audit::ControllerProfile& profile);

/// A fall counts from its first movement, since games differ in how soon they miss the floor.
std::vector<RecordedMove> recordMoves(Runner& game, const Settings& settings, const audit::ControllerProfile& profile,
                                      const std::vector<TestMove>& moves);

}  // namespace feelsim::twin
