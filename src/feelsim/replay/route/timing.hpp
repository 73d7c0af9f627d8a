// How early and how late each input of a route may come, as the game itself answers.
#pragma once

#include "feelsim/analysis/solve/route.hpp"
#include "feelsim/replay/route/guide.hpp"

namespace feelsim::route {

/// No input is moved further than this many frames, so no window is wider than `2 * furthestShift + 1`.
inline constexpr int furthestShift = 10;

/// Tries edits of one stretch of a route. An edit works if the player still gets to the guide's stay `target`, or wins.
class HopTrials {
 public:
  /// `end` is where the hop ends now. A `target` past the guide's last stay demands a win.
  HopTrials(LiveLevel& level, const Layout& layout, const Guide& guide, int target, Play end);

  /// Returns each tape's play, cut at the hop's end, or nothing where it fails. Tapes begin on frame 0, and an empty
  /// tape always fails.
  std::vector<std::optional<Play>> tryAll(const std::vector<Tape>& tapes, bool saves);

  /// Finds each input's window by halving, which assumes that it has no holes. A window that reaches `enough` frames
  /// each way is not measured further.
  std::vector<solve::TimingWindow> windowsOf(const std::vector<Input>& inputs, int enough);

  /// Makes this play the one that later edits start from. It must be a play that works.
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

/// Cuts the play at its first spot that ends a hop on the guide's stay `target` or a later one. A winning play is
/// returned whole, and one with no such spot gives nothing.
std::optional<Play> cutAtStay(Play play, const Layout& layout, const Guide& guide, int target);

struct Timing {
  int leeway = 2 * furthestShift + 1;
  std::vector<solve::TimedInput> presses;  ///< The presses of jump, with their windows.
  std::optional<solve::TimedInput> hardest;
};

/// Measures the windows of `route`, a winning play from the start. Each input is judged at the next landing.
Timing measureTiming(LiveLevel& level, const Layout& layout, const Play& route);

}  // namespace feelsim::route
