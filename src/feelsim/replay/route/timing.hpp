// How early and how late each input of a route may come, as the game itself answers.
#pragma once

#include "feelsim/analysis/solve/route.hpp"
#include "feelsim/replay/route/guide.hpp"

namespace feelsim::route {

/// No input is moved further than this many frames, so no window is wider than twice this and one.
inline constexpr int furthestShift = 10;

/// Tries edits of one stretch of a route. An edit works if the player still gets to the guide's stay `target`, or wins.
class HopTrials {
 public:
  /// `end` is where the hop ends now. A `target` past the guide's last stay demands a win.
  HopTrials(LiveLevel& level, const Layout& layout, const Guide& guide, int target, Play end);

  /// The play of each tape that works, cut at the hop's end. Tapes begin on frame 0, and an empty one does not work.
  std::vector<std::optional<Play>> tryAll(const std::vector<Tape>& tapes, bool saves);

  /// A window is found by halving, which takes it to have no holes. One that reaches `enough` frames each way
  /// is not followed further.
  std::vector<solve::TimingWindow> windowsOf(const std::vector<Input>& inputs, int enough);

  /// Goes on from this play, which must be one that works.
  void adopt(Play play);

  const Play& play() const { return play_; }
  const Tape& tape() const { return tape_; }

 private:
  LiveLevel& level_;
  const Layout& layout_;
  const Guide& guide_;
  int target_;
  Play play_;
  Tape tape_;
};

/// The play up to its first spot that ends a hop on the guide's stay `target` or a later one, or whole if it wins.
std::optional<Play> cutAtStay(Play play, const Layout& layout, const Guide& guide, int target);

struct Timing {
  int leeway = 2 * furthestShift + 1;
  std::vector<solve::TimedInput> presses;  ///< Of jump.
  std::optional<solve::TimedInput> hardest;
};

/// `route` is a winning play from the start. Each input is judged at the next landing.
Timing measureTiming(LiveLevel& level, const Layout& layout, const Play& route);

}  // namespace feelsim::route
