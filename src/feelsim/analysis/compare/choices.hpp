// All that one frame of a script can bring, as a list for a search to try.
#pragma once

#include "feelsim/analysis/compare/input.hpp"

namespace feelsim::compare {

/// The flags, presses and held keys of one frame.
struct Choice {
  FrameFlags flags = 0;
  std::vector<Press> presses;  ///< The presses in order, with jump first.
  std::uint64_t pressed = 0;   ///< `pressed` and `held` have a bit for each key that the rules are told is down.
  std::uint64_t held = 0;

  bool pressesJump() const { return !presses.empty() && presses.front().key == jumpKey; }
};

/// What the choices are made of.
struct Alphabet {
  FrameFlags flags = ruleFlags;
  FrameFlags alwaysOn = 0;
  std::vector<Key> actions = {};
  bool holdsJump = false;     ///< Jump may stay down after its press.
  bool holdsActions = false;  ///< The rules are told that an action's key is down on the frame of its press.
  bool resetsAlone = false;   ///< A reset comes with nothing else.
  bool isOneAtATime = false;  ///< A frame has one action's press at most, and a frame of hit-stop has none.
};

/// Returns the choices, simplest first, with up to `mostPresses` actions in every order. Returns none if there would be
/// too many to search.
std::vector<Choice> choicesOf(const Alphabet& alphabet, std::size_t mostPresses);

FrameEntry frameOf(const Choice& choice);

}  // namespace feelsim::compare
