// The inputs that a search tries: made up, or an old route's with a few changes.
#pragma once

#include "feelsim/analysis/search/random.hpp"
#include "feelsim/replay/route/layout.hpp"

namespace feelsim::route {

class Rollouts {
 public:
  Rollouts(const LiveLevel& level, const Layout& layout, std::uint64_t seed)
      : level_(level), layout_(layout), random_(seed) {}

  /// Makes up about `seconds` of input that mostly heads to `side`, which is -1 or 1, with holds as long as a person's.
  Tape invent(const Spot& from, int side, double seconds);

  /// Moves, adds or drops a press, changes the run-up, or waits first.
  Tape vary(const Spot& from, const Tape& inputs);

  /// Lets go of one button for a frame or two at the start, and moves the jumps by as little.
  Tape nudge(Tape inputs);

  bool happens(int percent) { return random_.below(100) < percent; }
  std::size_t oneOf(std::size_t count) { return static_cast<std::size_t>(random_.below(static_cast<int>(count))); }

 private:
  /// Returns a random number of frames between two lengths of time.
  Frame between(double leastSeconds, double mostSeconds);
  Frame holdLength();
  Tape climb(const Spot& from);
  void addSteering(Tape& tape, const Spot& from, int side);
  void addJumps(Tape& tape, const Spot& from);
  void addOtherKeys(Tape& tape, const Spot& from);

  const LiveLevel& level_;
  const Layout& layout_;
  Random random_;
};

}  // namespace feelsim::route
