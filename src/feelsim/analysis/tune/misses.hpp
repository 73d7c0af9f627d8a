// Sorts the jump presses of recorded play by what became of them, and by how near to the ground the lost ones were.
#pragma once

#include <vector>

#include "feelsim/analysis/tune/playtest.hpp"

namespace feelsim {

enum class PressVerdict {
  accepted,
  early,    ///< A near miss before a landing.
  late,     ///< A near miss after walking off a ledge.
  retried,  ///< As near, but another press just beside it stands for the same jump.
  midAir,   ///< Far from a landing, and not just off a ledge.
  other,    ///< No window decides it: a pause, a reset, a button let go, or a game that refused it.
};

struct JudgedPress {
  std::size_t take = 0;
  std::size_t id = 0;
  PressVerdict verdict = PressVerdict::other;
  Instant gap;                 ///< Of a near miss: from the press to the landing, or from the ledge to the press.
  bool afterTakeoff = false;   ///< Near the last ground, which was left by a jump.
  bool likeAirJump = false;    ///< The rules lose it in mid-air, and the game may have jumped.
  bool justOffGround = false;  ///< On the first frame in the air.
};

/// Every jump press, in order. `current` are the game's windows, and `near` is in seconds.
std::vector<JudgedPress> judgePresses(Playtest& play, JumpWindows current, double near);

}  // namespace feelsim
