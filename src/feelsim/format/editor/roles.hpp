// Gives the things in a drawing their roles, by the names that the user gave or else by usual ones.
#pragma once

#include <map>
#include <set>

#include "feelsim/format/editor/drawing.hpp"
#include "feelsim/format/level/level_request.hpp"

namespace feelsim::editor {

class Roles {
 public:
  /// Throws `Error` for a given name that the file lacks.
  Roles(const Drawing& drawing, const LevelRequest& request);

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
  void give(Role role, const GivenNames& given);
  void guess(Role role, const Drawing& drawing);
  const Meaning& meaningOf(const std::string& name) const;
  std::optional<Match> match(const Names& names, bool isPicture) const;
  bool isScenery(const Layer& layer) const;

  std::map<std::string, Meaning> meanings_;  ///< By each spelling in the file.
  Names inOrder_;
  std::array<std::set<std::string>, roleTable.size()> guesses_;
  std::set<std::string> passed_;  ///< Names that kept something from a role.
};

}  // namespace feelsim::editor
