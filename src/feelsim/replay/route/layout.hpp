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
  bool wasEntered = false;  ///< A trial saw the player touch one of its kind.
  Effect effect = Effect::none;
  Frame delay = 0;             ///< From the touch to the death or the level's end.
  double lift = 0;             ///< How high it throws the player.
  Buttons key = 0;             ///< What must be pressed there.
  Buttons climbKey = 0;        ///< For a ladder: the key that climbs it.
  int proof = -1;              ///< With a key, the fact which shows that it worked.
  bool isNeeded = false;       ///< The level does not end without its kind.
  bool opensWay = false;       ///< Taking it changes something solid.
  std::string condition = {};  ///< For an exit of a scene without a goal: JSON that holds once it has ended the level.

  /// As a map shows it. Its name decides only if no trial could.
  Role role() const {
    if (effect == Effect::endsLevel) return Role::goal;
    const bool isHazard = effect == Effect::none ? namedAs == Role::hazard && !wasEntered : effect != Effect::isTaken;
    return isHazard ? Role::hazard : Role::empty;
  }

  bool isHeldBy(const Spot& spot) const { return proof >= 0 ? spot.hasFact(proof) : spot.hasTouched(node); }
};

struct Layout {
  Play idle;  ///< The level with nothing pressed.
  Terrain terrain;
  std::vector<Thing> things;
  double runStep = 1;      ///< How far a frame of running goes.
  Buttons movingKeys = 0;  ///< Beyond jump, left and right: those that change how the player moves.
  Buttons otherKeys = 0;
  Buttons allowedKeys = 0;
  bool endsWhenAllTaken = false;
  std::string allTakenCondition;  ///< JSON, for a scene without a goal.
  Frame allTakenDelay = 0;
  std::set<int> passingFacts;  ///< Those that come about with nothing touched.

  const Thing* thingAt(const std::string& node) const;
  std::vector<const Thing*> thingsThat(Effect effect) const;

  /// The things that end the level. One that was left lying in a kill zone counts only if no other does.
  std::vector<const Thing*> exits() const;

  /// How many frames of the play came before the player was doomed by a touch, or may have been.
  Frame framesBeforeDoom(const Play& play) const;

  /// False if the scene, run by itself, never had a player. Nothing else is known then.
  bool hasPlayer() const;
};

/// `keys` are those that may be pressed. If there are none, the game's own are, but for those that pause, quit or
/// reload. Throws `Error` if the game refuses the scene.
Layout scoutLevel(LiveLevel& level, const std::vector<std::string>& keys);

/// The second half of `scoutLevel`, which puts the player on the things from the spot `base`.
void tryThings(LiveLevel& level, const SpotPtr& base, Layout& layout);

/// Whether one of the words in a name such as "res://GameOver2.tscn" is in the list.
bool hasWord(std::string_view name, std::initializer_list<std::string_view> words);

}  // namespace feelsim::route
