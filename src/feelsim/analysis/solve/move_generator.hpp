// What a search may do in a state, and which states it takes for the same.
#pragma once

#include <array>

#include "feelsim/analysis/solve/simulator.hpp"

namespace feelsim::solve {

/// How finely a search looks.
struct Resolution {
  double seconds = 0;  ///< Between moves; at least a frame.
  int cellsPerUnit = 8;
  double speedCell = 1;    ///< In units a second.
  double lockoutCell = 1;  ///< In seconds.
};

/// One input that a search can try from a state.
struct Move {
  PadState pad;
  std::uint32_t bit = 0;  ///< Tells it from the other moves in its cell.
};

struct MoveList {
  std::array<Move, 27> items;
  std::size_t count = 0;
};

/// Lists the inputs that are worth trying from a state, and maps each state to its cell at one resolution.
class MoveGenerator {
 public:
  MoveGenerator(Simulator& simulator, Resolution resolution);

  std::uint64_t cellOf(const SearchNode& node) const { return stateKey(simulator_->config(), node.sim, grid_); }

  /// A jump or a dash is listed only where it may start at once, since a press that waits gains nothing.
  MoveList in(const SearchNode& node) const;

  /// The pad that was chosen `age` frames ago, less the buttons that have done their work.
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
