// The path that the game's character takes through a move, and the one that the built-in body takes.
#pragma once

#include "feelsim/analysis/audit/profile.hpp"
#include "feelsim/analysis/twin/test_moves.hpp"

namespace feelsim::twin {

/// The position of the feet after each frame, relative to where they started.
using Path = std::vector<Point>;

/// A test move with the path that the game's character took. It can play the same inputs on the built-in body under any
/// settings.
class RecordedMove {
 public:
  RecordedMove(TestMove move, Path inGame, double fps);

  const TestMove& move() const { return move_; }
  const Path& inGame() const { return inGame_; }

  /// Returns the built-in body's path under `settings`. It has at least as many frames as the game's path.
  Path ofBody(const Settings& settings) const;

  const Script& script() const { return *script_; }
  Outcome play(const Settings& settings) const { return RulesRunner().run({script_, settings}); }

 private:
  TestMove move_;
  Path inGame_;
  std::shared_ptr<const Script> script_;
};

/// A recorded move with the rules' decisions made once and for all. The fit tries thousands of bodies on it, and only
/// the body needs to be stepped for each.
class DecidedMove {
 public:
  /// The decisions are those under `settings`, whose body must jump about as the game's does.
  DecidedMove(const RecordedMove& recording, const Settings& settings);

  const RecordedMove& recording() const { return *recording_; }

  /// One coordinate of the body after each frame of the game's path.
  std::vector<double> follow(const BodyConfig& config, double Point::*coordinate) const;

 private:
  const RecordedMove* recording_;
  std::vector<BodyInput> inputs_;
  std::size_t lastJump_ = 0;
};

/// Returns the script in which the game plays the move, from a standing start.
Script scriptForGame(const TestMove& move, const audit::ControllerProfile& profile);

/// Plays each move on the game and records its path. A fall counts from its first movement, since games differ in how
/// soon they miss the floor.
std::vector<RecordedMove> recordMoves(Runner& game, const Settings& settings, const audit::ControllerProfile& profile,
                                      const std::vector<TestMove>& moves);

}  // namespace feelsim::twin
