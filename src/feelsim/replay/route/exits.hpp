// The ways in which a level ends, as conditions for a room's goal.
#pragma once

#include "feelsim/replay/route/layout.hpp"

namespace feelsim::route {

struct Exit {
  std::string node;       ///< Empty where the level ends once everything is taken.
  std::string condition;  ///< JSON.
  bool isSeen = true;     ///< The game ended the level there.
};

/// With no key pressed, and nothing taken first.
bool endsAtTouch(const Thing& exit, const Layout& layout);

/// Where the game ended the level nowhere, a thing will do that is of one of the `kinds` which end other levels at a
/// touch, or that is named as an exit and has nothing listening to it. It becomes an exit in `layout` too.
std::vector<Exit> chooseExits(Layout& layout, const std::set<std::string>& kinds);

}  // namespace feelsim::route
