// All that one frame of a script can bring, as a list for a search to try.
#pragma once

#include "feelsim/analysis/compare/input.hpp"

namespace feelsim::compare {

struct Choice {
  FrameFlags flags = 0;
  std::vector<Press> presses;  ///< Jump comes first.
  std::uint64_t pressed = 0;   ///< This and the next have a bit for each key whose being down is told to the rules.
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

/// The simplest first, with up to `mostPresses` actions in every order. Empty if there would be too many to search.
std::vector<Choice> choicesOf(const Alphabet& alphabet, std::size_t mostPresses);

FrameEntry frameOf(const Choice& choice);

}  // namespace feelsim::compare
