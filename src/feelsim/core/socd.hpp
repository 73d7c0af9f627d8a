// Four direction keys as one number-pad direction, and what simultaneous opposite cardinal directions (SOCD) mean.
#pragma once

#include <cstdint>

namespace feelsim {

/// Opposite keys cancel; the one pressed last wins; the one pressed first wins; or forward and up win.
enum class Socd : std::uint8_t { neutral, last, first, forwardUp };

/// 1 to 9 as on a number pad: 6 is forward, 2 is down and 3 is both.
using Direction = std::uint8_t;
inline constexpr Direction neutralDirection = 5;

struct HeldDirections {
  bool left = false;
  bool right = false;
  bool down = false;
  bool up = false;
};

/// The direction on each axis: -1, 0 or 1. Right and up are positive.
struct Lever {
  int x = 0;
  int y = 0;
};

/// One pair of opposite keys.
class OppositeKeys {
 public:
  /// Keys that went down on the same frame cancel under `last` and `first`. `favoured` wins under `forwardUp`.
  constexpr int resolve(Socd mode, bool negative, bool positive, int favoured) {
    if (!negative || !positive) {
      alone_ = static_cast<int>(positive) - static_cast<int>(negative);
      return alone_;
    }
    switch (mode) {
      case Socd::last: return -alone_;
      case Socd::first: return alone_;
      case Socd::forwardUp: return favoured;
      default: return 0;
    }
  }

  /// The direction that was last held without its opposite.
  constexpr int alone() const { return alone_; }

 private:
  int alone_ = 0;  ///< The direction that was held before both keys were down.
};

/// The state of both pairs of keys. Plain data: a copy is a snapshot.
struct SocdState {
  OppositeKeys horizontal;
  OppositeKeys vertical;
};

/// Turns the held keys into a lever position, with a rule for each axis. Call it whenever the keys may have changed.
constexpr Lever resolveSocdByAxis(Socd horizontal, Socd vertical, SocdState& state, HeldDirections held,
                                  bool facingLeft) {
  return {state.horizontal.resolve(horizontal, held.left, held.right, facingLeft ? -1 : 1),
          state.vertical.resolve(vertical, held.down, held.up, 1)};
}

/// Does the same as `resolveSocdByAxis`, with one rule for both axes.
constexpr Lever resolveSocd(Socd mode, SocdState& state, HeldDirections held, bool facingLeft) {
  return resolveSocdByAxis(mode, mode, state, held, facingLeft);
}

constexpr Direction directionOf(Lever lever, bool facingLeft) {
  return static_cast<Direction>(neutralDirection + (facingLeft ? -lever.x : lever.x) + 3 * lever.y);
}

/// Whether holding `held` also holds `part`, as down-back holds both down and back. Only 5 holds 5.
constexpr bool holdsDirection(Direction held, Direction part) {
  const bool sameColumn = (held - 1) % 3 == (part - 1) % 3;
  const bool sameRow = (held - 1) / 3 == (part - 1) / 3;
  return held == part || ((part == 4 || part == 6) && sameColumn) || ((part == 2 || part == 8) && sameRow);
}

}  // namespace feelsim
