// Gives the things in a drawing their roles, by the names that the user gave or else by usual ones.
#pragma once

#include <map>
#include <set>

#include "feelsim/format/editor/drawing.hpp"
#include "feelsim/format/level/level_request.hpp"

namespace feelsim::editor {

class Roles {
 public:
  /// Throws `Error` for a given name that the file lacks, unless another file may have it.
  Roles(const Drawing& drawing, const LevelRequest& request, Warnings& warnings);

  /// Whether the request's goal of two numbers turned out to be two of the file's names.
  bool tookGoalAsNames() const { return tookGoalAsNames_; }

  bool isScenery(const Layer& layer) const;

  /// Whether the thing is called a start or a spawn, and so marks a place without showing the player's size.
  static bool isStartMarker(const Stamp& stamp);

  /// Whether tiles of this name would be solid, had the file not marked its solids in a surer way.
  bool isTakenForArt(const std::string& name) const {
    return meanings_.contains(name) && meaningOf(name).sparesPictures;
  }

  /// Returns the role that would be guessed from this name, if there is one.
  static std::optional<Role> usualRoleOf(const std::string& name);

  /// The option that gives `name` a role, and keeps the names that have that role already.
  std::string optionGiving(Role role, const std::string& name) const;

  /// Warns where a guess may well be wrong. Call it after the last call of `of`.
  void warnOfDoubts(const std::string& file, Warnings& warnings) const;

  /// Returns the role of one outline. The first of these to have a role decides: the outline, the object, its tile, its
  /// layer, and the groups around that layer.
  std::optional<Role> of(const Layer& layer, const Stamp& stamp, const Outline& outline);

  /// Lists the guesses that have decided something so far, such as `solid "Ground"; start "Player"`.
  std::string describeGuesses() const;

  /// The file's own names, for a message.
  std::string listNames() const;

 private:
  struct Meaning {
    RoleSet roles = 0;
    bool isGuess = false;
    bool sparesPictures = false;  ///< Tiles get no role from it: "Ground" is only art beside "Collisions".
    bool isPassable = false;      ///< It names something like water, which stays passable in a solid layer.
    bool isScenery = false;
  };
  struct Match {
    Role role;
    const std::string* guessedBy;  ///< The name behind the guess, or null if the user gave the name.
  };

  void collectNames(const Drawing& drawing);
  void give(Role role, const GivenNames& given, const std::string& file, Warnings& warnings);
  void reportMissing(const std::string& wanted, const GivenNames& given, const std::string& file,
                     Warnings& warnings) const;
  void warnIfInSeveralTilesets(const std::string& wanted, const std::string& file, Warnings& warnings) const;
  void noteDoubts(const Layer& layer, const Stamp& stamp, const Match& found, bool isByShapes);
  void guess(Role role, const Drawing& drawing);
  const Meaning& meaningOf(const std::string& name) const;
  std::optional<Match> match(const Names& names, bool isPicture) const;

  std::map<std::string, Meaning> meanings_;  ///< The meaning of each name, as the file spells it.
  Names inOrder_;
  std::array<std::set<std::string>, roleTable.size()> guesses_;
  std::set<std::string> passed_;  ///< Names that kept something from a role.
  std::array<Names, roleTable.size()> given_;
  bool tookGoalAsNames_ = false;
  std::set<std::string> layersSolidByShapes_;  ///< Layers that only their tiles' collision shapes made solid.
  bool hasCellsSolidByName_ = false;
  std::set<std::string> namesOfGuessedSolids_;
};

}  // namespace feelsim::editor
