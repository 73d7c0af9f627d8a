// The ways in which a level ends, as conditions for a room's goal.
#pragma once

#include "feelsim/replay/route/layout.hpp"

namespace feelsim::route {

struct Exit {
  std::string node;       ///< The exit's node, or empty if the level ends once everything is taken.
  std::string condition;  ///< The goal's condition, as JSON.
  bool isSeen = true;     ///< The game ended the level there.
};

/// Whether touching the exit is enough, with no key pressed and nothing taken first.
bool endsAtTouch(const Thing& exit, const Layout& layout);

/// Returns the level's exits. If the game ended the level nowhere, a thing counts if it is of one of the `kinds` that
/// end other levels at a touch, or if it is named as an exit and has no listener. It becomes an exit in `layout` too.
std::vector<Exit> chooseExits(Layout& layout, const std::set<std::string>& kinds);

}  // namespace feelsim::route
