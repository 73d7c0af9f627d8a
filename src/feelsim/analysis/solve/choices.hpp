// What a search may do in a state, and which states it takes for the same.
#pragma once

#include <array>

#include "feelsim/analysis/solve/stage.hpp"

namespace feelsim::solve {

/// How finely a search looks.
struct Resolution {
  double seconds = 0;  ///< Between choices; at least a frame.
  int cellsPerUnit = 8;
  double speedCell = 1;  ///< In units a second.
};

struct Choice {
  Pad pad;
  std::uint32_t bit = 0;  ///< Tells it from the other choices in its cell.
};

struct ChoiceList {
  std::array<Choice, 27> items;
  std::size_t count = 0;
};

class Choices {
 public:
  Choices(const Stage& stage, Resolution resolution);

  /// A hash of the place and the speed on the grid, and of what the body can still do.
  std::uint64_t cellOf(const Moment& moment) const;

  /// Jumps and dashes are among them only where they may start at once: a press that waits does nothing more.
  ChoiceList in(const Moment& moment) const;

  /// The pad that was chosen `age` frames ago, less the buttons that have done their work.
  Pad goOn(const Moment& moment, int age) const;
  static std::uint32_t bitOfGoingOn(Pad pad);

  bool mayJumpFromGround(const Moment& moment) const;

 private:
  double ageOf(const Moment& moment, Instant then) const { return moment.frame * frameTime_ - then.seconds; }
  bool isRecent(const Moment& moment, Instant then, double seconds) const {
    return ageOf(moment, then) <= seconds + 1e-6;
  }
  bool mayJumpFromWall(const Moment& moment) const;
  bool mayDash(const Moment& moment) const;

  const Stage* stage_;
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
