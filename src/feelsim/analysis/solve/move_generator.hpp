// Decides which inputs a search may try in a state, and which states it treats as the same.
#pragma once

#include <array>

#include "feelsim/analysis/solve/simulator.hpp"

namespace feelsim::solve {

/// How finely a search looks.
struct Resolution {
  double seconds = 0;  ///< The time between moves; at least a frame is used.
  int cellsPerUnit = 8;
  double speedCell = 1;    ///< The size of a speed cell, in units a second.
  double lockoutCell = 1;  ///< The size of a lockout timer's cell, in seconds.
};

/// One input that a search can try from a state.
struct Move {
  PadState pad;
  std::uint32_t bit = 0;  ///< Tells this move from the other moves in its cell.
};

struct MoveList {
  std::array<Move, 27> items;
  std::size_t count = 0;
};

/// Lists the inputs that are worth trying from a state, and maps each state to its cell at one resolution.
class MoveGenerator {
 public:
  MoveGenerator(Simulator& simulator, Resolution resolution);

  /// A body that has not been steered yet counts as facing its goals, as it does in the mirrored room.
  std::uint64_t cellOf(const SearchNode& node) const;

  /// Lists the moves to try from `node`. A jump or a dash is listed only where it can start at once, since a press that
  /// waits gains nothing.
  MoveList in(const SearchNode& node) const;

  /// Returns the pad that continues a move chosen `age` frames ago. Buttons that have done their work are released.
  PadState goOn(const SearchNode& node, int age) const;
  static std::uint32_t bitOfGoingOn(PadState pad);

  bool mayJumpFromGround(const SearchNode& node) const;

 private:
  JumpKind jumpOnPress(NextFrame next) const;

  Simulator* simulator_;
  const RulesConfig* rules_;
  StateGrid grid_;
  double frameTime_;
  double holdTime_;  ///< For this long after a jump, holding the button can still change it.
};

}  // namespace feelsim::solve
