// What a level's things do, and what the game's keys do. All of it is learnt by trying; names only break ties.
#pragma once

#include <set>

#include "feelsim/replay/route/live_level.hpp"
#include "feelsim/replay/route/terrain.hpp"

namespace feelsim::route {

enum class Effect : std::uint8_t { none, kills, hurts, isTaken, endsLevel };

/// A node that the player can touch, other than the ground.
struct Thing {
  std::string node;
  std::string kind;
  Box box;
  Role namedAs = Role::empty;
  bool isInert = false;
  bool wasEntered = false;  ///< A trial saw the player touch a thing of this kind.
  Effect effect = Effect::none;
  Frame delay = 0;             ///< The frames from the touch to the death or the level's end.
  double lift = 0;             ///< How high it throws the player.
  Buttons key = 0;             ///< The key that must be pressed at the thing, or 0.
  Buttons climbKey = 0;        ///< The key that climbs the thing, if it is a ladder.
  int proof = -1;              ///< The fact which shows that pressing `key` worked, or -1.
  bool isNeeded = false;       ///< The level does not end until things of this kind are taken.
  bool opensWay = false;       ///< Taking it changes something solid.
  std::string condition = {};  ///< For an exit, the condition that holds once it has ended the level, as JSON.

  /// Returns the thing's role in a map. Its name decides only if no trial could.
  Role role() const {
    if (effect == Effect::endsLevel) return Role::goal;
    const bool isHazard = effect == Effect::none ? namedAs == Role::hazard && !wasEntered : effect != Effect::isTaken;
    return isHazard ? Role::hazard : Role::empty;
  }

  bool isHeldBy(const Spot& spot) const { return proof >= 0 ? spot.hasFact(proof) : spot.hasTouched(node); }
};

struct Layout {
  Play idle;  ///< A play of the level with nothing pressed.
  Terrain terrain;
  std::vector<Thing> things;
  double runStep = 1;      ///< How far a frame of running goes.
  Buttons movingKeys = 0;  ///< The keys other than jump, left and right that change how the player moves.
  Buttons otherKeys = 0;
  Buttons allowedKeys = 0;
  bool endsWhenAllTaken = false;
  std::string allTakenCondition;  ///< The condition that holds once taking everything has ended the level, as JSON.
  Frame allTakenDelay = 0;
  std::set<int> passingFacts;  ///< The facts that come about with nothing touched.

  const Thing* thingAt(const std::string& node) const;
  std::vector<const Thing*> thingsThat(Effect effect) const;

  /// Returns the things that end the level. An exit inside a kill zone counts only if there is no other.
  std::vector<const Thing*> exits() const;

  /// How many frames of the play came before the player was doomed by a touch, or may have been.
  Frame framesBeforeDoom(const Play& play) const;

  /// Whether the scene, run by itself, ever had a player. If it did not, only `idle` is filled in.
  bool hasPlayer() const;
};

/// Learns the level's layout by playing it. `keys` are the keys that may be pressed. By default they are the game's
/// own, except those that pause, quit or reload. Throws `Error` if the game refuses the scene.
Layout scoutLevel(LiveLevel& level, const std::vector<std::string>& keys);

/// The second half of `scoutLevel`, which puts the player on the things from the spot `base`.
void tryThings(LiveLevel& level, const SpotPtr& base, Layout& layout);

/// Whether one of the words in a name such as "res://GameOver2.tscn" is in the list.
bool hasWord(std::string_view name, std::initializer_list<std::string_view> words);

}  // namespace feelsim::route
