// Puts the player on a level's things, and reads from a play what that changed.
#pragma once

#include "feelsim/replay/route/layout.hpp"

namespace feelsim::route {

/// How long the game is watched after the player has been put somewhere.
inline constexpr double watchSeconds = 4;

/// Whether `node` is the node `above`, or lies under it in the tree.
bool isUnder(const std::string& node, const std::string& above);

/// Whether the fact is of a kind that turns a node on or off.
bool isSwitch(const SceneValue& fact);

/// What every trial of a thing needs: the level, the spot that trials start from, and what is known so far.
struct ThingBench {
  LiveLevel& level;
  SpotPtr base;
  Layout& layout;

  bool hasEnd() const { return layout.endsWhenAllTaken || !layout.thingsThat(Effect::endsLevel).empty(); }

  /// Returns a place for the feet that puts the body in the thing and, if possible, in nothing solid.
  Point placeOn(const Thing& thing) const;

  /// Returns an attempt that drops the player on the thing, or with `isPinned` holds it there, and presses `key`.
  Attempt visit(const Thing& thing, bool isPinned, Buttons key = 0) const;

  /// Plays the attempts without counting a fall below the level as a death, since that is where kill zones are.
  std::vector<Play> playAll(const std::vector<Attempt>& attempts) const;

  /// The facts that the play ends with, and that did not come about by themselves.
  std::vector<int> newFactsOf(const Play& play) const;

  /// Whether the player touched no thing of another kind.
  bool touchesOnly(const Play& play, const Thing& thing) const;

  /// Whether the fact opens or closes a way. Solids that move, such as enemies, do not count.
  bool switchesGround(const SceneValue& fact) const;
};

}  // namespace feelsim::route
