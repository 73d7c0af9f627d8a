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

  /// The option that gives `name` a role, and keeps the names that have that role already.
  std::string optionGiving(Role role, const std::string& name) const;

  /// Call after the last `of`. Warns where a guess may well be wrong.
  void warnOfDoubts(const std::string& file, Warnings& warnings) const;

  /// The outline's role beats the object's, that its tile's, that its layer's, and that its group's.
  std::optional<Role> of(const Layer& layer, const Stamp& stamp, const Outline& outline);

  /// Such as `solid "Ground"; start "Player"`, of the guesses that decided something so far.
  std::string describeGuesses() const;

  /// The file's own names, for a message.
  std::string listNames() const;

 private:
  struct Meaning {
    RoleSet roles = 0;
    bool isGuess = false;
    bool sparesPictures = false;  ///< "Ground" is only the art where there is also "Collisions".
    bool isPassable = false;      ///< Such as water, which a solid layer does not make solid.
    bool isScenery = false;
  };
  struct Match {
    Role role;
    const std::string* guessedBy;  ///< Null if the name was given.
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

  std::map<std::string, Meaning> meanings_;  ///< By each spelling in the file.
  Names inOrder_;
  std::array<std::set<std::string>, roleTable.size()> guesses_;
  std::set<std::string> passed_;  ///< Names that kept something from a role.
  std::array<Names, roleTable.size()> given_;
  bool tookGoalAsNames_ = false;
  std::set<std::string> layersSolidByShapes_;  ///< Nothing but their tiles' collision shapes made them solid.
  bool hasCellsSolidByName_ = false;
  std::set<std::string> namesOfGuessedSolids_;
};

}  // namespace feelsim::editor
