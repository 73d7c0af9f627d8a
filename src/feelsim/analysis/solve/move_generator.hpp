// What a search may do in a state, and which states it takes for the same.
#pragma once

#include <array>

#include "feelsim/analysis/solve/simulator.hpp"

namespace feelsim::solve {

/// How finely a search looks.
struct Resolution {
  double seconds = 0;  ///< Between choices; at least a frame.
  int cellsPerUnit = 8;
  double speedCell = 1;  ///< In units a second.
};

/// One input that a search can try from a state.
struct Move {
  PadState pad;
  std::uint32_t bit = 0;  ///< Tells it from the other choices in its cell.
};

struct MoveList {
  std::array<Move, 27> items;
  std::size_t count = 0;
};

class MoveGenerator {
 public:
  MoveGenerator(const Simulator& simulator, Resolution resolution);

  /// A hash of the place and the speed on the grid, and of what the body can still do.
  std::uint64_t cellOf(const SearchNode& node) const;

  /// Jumps and dashes are among them only where they may start at once: a press that waits does nothing more.
  MoveList in(const SearchNode& node) const;

  /// The pad that was chosen `age` frames ago, less the buttons that have done their work.
  PadState goOn(const SearchNode& node, int age) const;
  static std::uint32_t bitOfGoingOn(PadState pad);

  bool mayJumpFromGround(const SearchNode& node) const;

 private:
  double ageOf(const SearchNode& node, Instant then) const { return node.frame * frameTime_ - then.seconds; }
  bool isRecent(const SearchNode& node, Instant then, double seconds) const {
    return ageOf(node, then) <= seconds + 1e-6;
  }
  bool mayJumpFromWall(const SearchNode& node) const;
  bool mayDash(const SearchNode& node) const;

  const Simulator* simulator_;
  const RulesConfig* rules_;
  const BodyConfig* body_;
  double frameTime_;
  double perLength_;
  double perSpeed_;
  double perAge_;
  double coyote_;
  double wallCoyote_;
  double holdTime_;
  double gripTime_;
  double wallJumpTime_;
  double airJumpDelay_;
  bool hasDashes_;
  bool hasLadders_;
};

}  // namespace feelsim::solve
