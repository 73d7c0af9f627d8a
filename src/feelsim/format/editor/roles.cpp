#include "feelsim/format/editor/roles.hpp"

#include <algorithm>

#include "feelsim/base/text.hpp"

namespace feelsim::editor {
namespace {

// Stored scenarios depend on these lists, so they may not change.
constexpr std::string_view passableNames =
    "water ladder solidfalse collidesfalse collidefalse collisionfalse collidablefalse";
constexpr std::string_view sceneryNames = "background foreground bg fg decor decoration";

/// Returns the name that stands for every cell whose tile has collision shapes.
const Names& shapedTileNames() {
  static const Names names{"collision shapes"};
  return names;
}

/// Whether `name` is one of the words in `usual`, loosely spelled: "isSpike", "Spikes" and "spike_" are all "spike".
bool isUsual(const std::string& name, std::string_view usual) {
  std::string plain = asciiLower(name);
  std::erase_if(plain, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '='; });
  std::string_view word = plain;
  if (word.starts_with("is")) word.remove_prefix(2);
  if (word.ends_with('s')) word.remove_suffix(1);
  const std::vector<std::string_view> words = split(usual, " ");
  return !word.empty() && std::find(words.begin(), words.end(), word) != words.end();
}

bool isPlace(Role role) { return role == Role::start || role == Role::goal; }

template <class Visit>
void forEachName(const Stamp& stamp, const Visit& visit) {
  for (const std::string& name : stamp.names) visit(name);
  for (const std::string& name : stamp.tileNames) visit(name);
  for (const Outline& outline : stamp.outlines) std::for_each(outline.names.begin(), outline.names.end(), visit);
  if (stamp.isShapedTile) visit(shapedTileNames().front());
}

template <class Visit>
void forEachName(const Layer& layer, const Visit& visit) {
  for (const Names& names : layer.names) std::for_each(names.begin(), names.end(), visit);
}

template <class List>
std::string quotedNames(const List& names) {
  constexpr std::size_t mostListed = 40;
  Names listed;
  for (const std::string& name : names) {
    if (listed.size() < mostListed) listed.push_back(inQuotes(name));
  }
  return join(listed, ", ") + (names.size() > mostListed ? " and more" : "");
}

/// Returns the --set option that gives `names` this role, quoted as it would be typed in a shell.
std::string optionFor(Role role, Names names) {
  const auto hasComma = [](const std::string& name) { return name.find(',') != std::string::npos; };
  const bool needsJson = std::any_of(names.begin(), names.end(), hasComma);
  for (std::string& name : names) name = needsJson ? quotedPrintable(printable(name)) : printable(name);
  const std::string list = needsJson ? "[" + join(names, ",") + "]" : join(names, ",");
  const std::string argument = "world." + std::string(rowOf(role).name) + "=" + list;
  if (argument.find_first_of(" !\"#$&'()*;<>?[\\]^`{|}~") == std::string::npos) return "--set " + argument;
  std::string quoted;
  for (const char c : argument) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return "--set '" + quoted + "'";
}

}  // namespace

Roles::Roles(const Drawing& drawing, const LevelRequest& request, Warnings& warnings) {
  collectNames(drawing);
  for (const Role role : levelFileRoles()) {
    if (const auto& given = request.roles[indexOf(role)]) give(role, *given, drawing.file, warnings);
  }
  // A list of two IntGrid values looks like a place, and stored scenarios have such lists.
  const Names& pair = request.goalAsNames;
  tookGoalAsNames_ = !pair.empty() && meanings_.contains(pair.front()) && meanings_.contains(pair.back());
  if (tookGoalAsNames_) {
    give(Role::goal, {pair, ""}, drawing.file, warnings);
    warnings.note(drawing.file, "the goal is taken as the values " + listOf(pair, "and") +
                                    ", which the file has; for a place, write [[" + join(pair, ", ") + "]]");
  }
  for (auto& [name, meaning] : meanings_) {
    meaning.isPassable = meaning.roles == 0 && isUsual(name, passableNames);
    meaning.isScenery = meaning.roles == 0 && isUsual(name, sceneryNames);
  }
  for (const Role role : levelFileRoles()) {
    if (!request.roles[indexOf(role)]) guess(role, drawing);
  }
}

void Roles::collectNames(const Drawing& drawing) {
  const auto add = [&](const std::string& name) {
    const bool isListed = !name.empty() && !name.ends_with("=false") && !name.starts_with(tileIdPrefix);
    if (meanings_.try_emplace(name).second && isListed) inOrder_.push_back(name);
  };
  for (const Sheet& sheet : drawing.sheets) {
    for (const Layer& layer : sheet.layers) forEachName(layer, add);
  }
  for (const Stamp& stamp : drawing.stamps) forEachName(stamp, add);
  std::for_each(drawing.declared.begin(), drawing.declared.end(), add);
  std::stable_partition(inOrder_.begin(), inOrder_.end(),
                        [](const std::string& name) { return name.find('=') == std::string::npos; });
}

void Roles::give(Role role, const GivenNames& given, const std::string& file, Warnings& warnings) {
  given_[indexOf(role)] = given.names;
  for (const std::string& wanted : given.names) {
    bool isFound = false;
    for (auto& [name, meaning] : meanings_) {
      if (name.empty() || name.size() != wanted.size() || asciiLower(name) != asciiLower(wanted)) continue;
      meaning.roles |= bitOf(role);
      isFound = true;
    }
    if (!isFound) {
      reportMissing(wanted, given, file, warnings);
      continue;
    }
    if (given.sought) (*given.sought)[wanted].clear();
    warnIfInSeveralTilesets(wanted, file, warnings);
  }
}

void Roles::reportMissing(const std::string& wanted, const GivenNames& given, const std::string& file,
                          Warnings& warnings) const {
  const std::string nearest = nearestName(wanted, inOrder_);
  const std::string advice = nearest.empty() ? listNames() : "did you mean " + inQuotes(nearest) + "?";
  const std::string problem = asciiLower(wanted).starts_with(tileIdPrefix)
                                  ? "the level file does not use " + inQuotes(wanted) +
                                        "; give the ID that the editor shows for the tile in its tileset"
                                  : "nothing in the level file is called " + inQuotes(wanted) + "; " + advice;
  if (given.sought) {
    given.sought->try_emplace(wanted, problem);
  } else if (!given.isShared) {
    throw Error(given.origin, problem);
  } else if (!nearest.empty() && std::find(given.names.begin(), given.names.end(), nearest) == given.names.end()) {
    warnings.add(given.origin, "nothing in " + file + " is called " + inQuotes(wanted) + "; " + advice);
  }
}

void Roles::warnIfInSeveralTilesets(const std::string& wanted, const std::string& file, Warnings& warnings) const {
  if (!asciiLower(wanted).starts_with(tileIdPrefix)) return;
  const std::string ending = ":" + wanted.substr(tileIdPrefix.size());
  Names fullIds;
  for (const auto& [name, meaning] : meanings_) {
    if (name.starts_with(tileIdPrefix) && name.ends_with(ending) && name.size() > wanted.size())
      fullIds.push_back(inQuotes(name));
  }
  if (fullIds.size() < 2) return;
  warnings.add(file, inQuotes(wanted) + " is in " + counted(fullIds.size(), "tileset") +
                         ", and each gets the role; choose with " + listOf(fullIds, "or"));
}

void Roles::guess(Role role, const Drawing& drawing) {
  // Guess only from names in use, so that an empty layer or an unused tile cannot hide a later choice of name.
  std::set<std::string> used;
  std::vector<bool> isSeen(drawing.stamps.size());
  const auto use = [&](const std::string& name) { used.insert(name); };
  for (const Sheet& sheet : drawing.sheets) {
    for (const Layer& layer : sheet.layers) {
      if (layer.things.empty() || (!isPlace(role) && isScenery(layer))) continue;
      forEachName(layer, use);
      for (const Placed& thing : layer.things) {
        if (!isSeen[thing.stamp]) forEachName(drawing.stamps[thing.stamp], use);
        isSeen[thing.stamp] = true;
      }
    }
  }
  bool isFound = false;
  for (const std::string_view choice : rowOf(role).usualNames) {
    if (isFound && role != Role::solid) return;
    const bool sparesPictures = isFound;
    for (const std::string& name : used) {
      Meaning& meaning = meanings_.at(name);
      if (meaning.roles != 0 || name.starts_with(tileIdPrefix) || !isUsual(name, choice)) continue;
      meaning = {bitOf(role), true, sparesPictures};
      isFound = true;
    }
  }
}

const Roles::Meaning& Roles::meaningOf(const std::string& name) const { return meanings_.at(name); }

bool Roles::isScenery(const Layer& layer) const {
  for (const Names& names : layer.names) {
    if (match(names, false)) break;
    if (std::any_of(names.begin(), names.end(), [&](const auto& name) { return meaningOf(name).isScenery; }))
      return true;
  }
  return layer.isScenery;
}

std::optional<Roles::Match> Roles::match(const Names& names, bool isPicture) const {
  for (const Role role : levelFileRoles()) {
    for (const std::string& name : names) {
      const Meaning& meaning = meaningOf(name);
      if (isPicture && meaning.sparesPictures) continue;
      if ((meaning.roles & bitOf(role)) != 0) return Match{role, meaning.isGuess ? &name : nullptr};
    }
  }
  return std::nullopt;
}

std::optional<Role> Roles::of(const Layer& layer, const Stamp& stamp, const Outline& outline) {
  std::vector<const Names*> ranks{&outline.names, &stamp.names, &stamp.tileNames};
  for (const Names& names : layer.names) ranks.push_back(&names);
  if (stamp.isShapedTile) ranks.push_back(&shapedTileNames());
  const std::string* passable = nullptr;
  for (const Names* names : ranks) {
    const std::optional<Match> found = match(*names, stamp.isPicture);
    if (!found) {
      for (const std::string& name : *names) {
        if (passable == nullptr && meaningOf(name).isPassable) passable = &name;
      }
    } else if (found->guessedBy != nullptr && !isPlace(found->role) && isScenery(layer)) {
      passed_.insert(layer.label);
    } else if (found->guessedBy != nullptr && names == &shapedTileNames() && stamp.floatsInTile) {
      return std::nullopt;
    } else if (passable != nullptr && isGround(found->role)) {
      passed_.insert(*passable);
      return std::nullopt;
    } else {
      if (found->guessedBy != nullptr) guesses_[indexOf(found->role)].insert(*found->guessedBy);
      noteDoubts(layer, stamp, *found, names == &shapedTileNames());
      return found->role;
    }
  }
  return std::nullopt;
}

void Roles::noteDoubts(const Layer& layer, const Stamp& stamp, const Match& found, bool isByShapes) {
  if (found.role != Role::solid || found.guessedBy == nullptr) return;
  forEachName(stamp, [&](const std::string& name) { namesOfGuessedSolids_.insert(name); });
  if (isByShapes) {
    layersSolidByShapes_.insert(layer.label);
  } else if (stamp.isCell) {
    hasCellsSolidByName_ = true;
  }
}

void Roles::warnOfDoubts(const std::string& file, Warnings& warnings) const {
  if (hasCellsSolidByName_ && !layersSolidByShapes_.empty()) {
    const std::set<std::string>& guessed = guesses_[indexOf(Role::solid)];
    Names others(guessed.begin(), guessed.end());
    std::erase(others, shapedTileNames().front());
    warnings.add(file, "tiles in " + quotedNames(layersSolidByShapes_) +
                           " are solid only because they have collision shapes; if they are no walls, add " +
                           optionFor(Role::solid, others));
  }
  // Roles are never guessed from a property's value, so warn where a tile with "kind=Hazard" became ground.
  for (const std::string& name : namesOfGuessedSolids_) {
    const std::size_t equals = name.find('=');
    if (equals == std::string::npos || meaningOf(name).roles != 0) continue;
    for (const Role role : {Role::hazard, Role::spring, Role::ladder, Role::oneWay}) {
      if (!isUsual(name.substr(equals + 1), rowOf(role).usualNames.front())) continue;
      warnings.add(file,
                   "what has " + inQuotes(name) + " is taken as solid; if it is not, add " + optionGiving(role, name));
    }
  }
}

bool Roles::isStartMarker(const Stamp& stamp) {
  const auto marks = [](const std::string& name) {
    return isUsual(name, rowOf(Role::start).usualNames.back()) || isUsual(name, "playerstart playerspawn");
  };
  return !stamp.isPicture && std::any_of(stamp.names.begin(), stamp.names.end(), marks);
}

std::optional<Role> Roles::usualRoleOf(const std::string& name) {
  for (const Role role : levelFileRoles()) {
    if (isUsual(name, rowOf(role).usualNames.front())) return role;
  }
  return std::nullopt;
}

std::string Roles::optionGiving(Role role, const std::string& name) const {
  Names names = given_[indexOf(role)];
  names.insert(names.end(), guesses_[indexOf(role)].begin(), guesses_[indexOf(role)].end());
  if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
  return optionFor(role, names);
}

std::string Roles::describeGuesses() const {
  Names parts;
  for (const Role role : levelFileRoles()) {
    const std::set<std::string>& names = guesses_[indexOf(role)];
    if (!names.empty()) parts.insert(parts.begin(), std::string(rowOf(role).name) + " " + quotedNames(names));
  }
  if (!passed_.empty()) parts.push_back("empty " + quotedNames(passed_));
  return join(parts, "; ");
}

std::string Roles::listNames() const {
  return inOrder_.empty() ? "the file has no names" : "the file has " + quotedNames(inOrder_);
}

}  // namespace feelsim::editor
