// The part of `init --godot` that tries each level in the game, and writes its map and its rooms.
#include <set>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/driver/godot/godot_runner.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/replay/route/exits.hpp"

namespace feelsim::cli {
namespace {

using route::Effect;

/// A level as the game ran it. `layout` is empty if the level has no player of its own, or failed to run.
struct TriedLevel {
  LevelScene level;
  std::optional<route::Layout> layout = {};
  std::string problem = {};
};

std::string stemOf(const LevelScene& level) { return pathText(pathFromText(level.scene).stem()); }

/// Returns the scene's file name, or its whole path if two scenes share that name.
std::string roomNameOf(const LevelScene& level, const std::vector<LevelScene>& levels) {
  const bool isShared = std::count_if(levels.begin(), levels.end(), [&](const LevelScene& other) {
                          return asciiLower(stemOf(other)) == asciiLower(stemOf(level));
                        }) > 1;
  std::string name =
      pathText(isShared ? pathFromText(level.scene).replace_extension() : pathFromText(level.scene).stem());
  std::replace(name.begin(), name.end(), '/', '-');
  return withoutDeviceName(name);
}

route::LiveLevel liveLevelOf(const LevelScene& level, GodotRunner& game) {
  return {game, {"res://" + level.scene}, {}, game.tickRate().value_or(60)};
}

TriedLevel tryLevel(const LevelScene& level, GodotRunner& game) {
  try {
    route::LiveLevel live = liveLevelOf(level, game);
    route::Layout layout = route::scoutLevel(live, {});
    return {level, layout.hasPlayer() ? std::optional(std::move(layout)) : std::nullopt};
  } catch (const Error& error) {
    return {level, {}, error.what()};
  }
}

/// Has the running game draw the map, with the roles that were found by trying.
void exportMap(LevelScene& level, const route::Layout& layout, GodotRunner& game, Warnings& warnings) {
  JsonObject roles;
  for (const route::Thing& thing : layout.things)
    roles.text(thing.node, thing.role() == Role::empty ? "other" : rowOf(thing.role()).name);
  const route::LiveLevel live = liveLevelOf(level, game);
  const std::vector<std::optional<Point>>& seen = layout.idle.events->seen;
  const auto first = std::find_if(seen.begin() + 1, seen.end(), [](const auto& feet) { return feet.has_value(); });
  Trial trial = live.trialOf(
      route::scriptOf(route::Tape(static_cast<std::size_t>(first - seen.begin()) + 1), {"jump"}, live.fps()));
  trial.questions.survey = 1;
  trial.questions.map = JsonObject().raw("roles", roles.str()).text("stamp", stampOfMap(level.map)).str();
  try {
    const Outcome outcome = game.run(trial);
    if (outcome.scene->map.empty()) return;
    level.map = outcome.scene->map;
    level.tileSize = outcome.scene->mapTileSize;
  } catch (const Error& error) {
    warnings.add(printable(level.scene), std::string("its map is of the scene as saved: ") + error.what());
  }
}

/// Returns the JSON text of a room. `conditions` is null for a level that cannot be run by itself.
std::string roomFile(const LevelScene& level, const std::string& map, const std::string& name,
                     const std::vector<std::string>* conditions) {
  JsonObject world;
  world.text("file", "../" + map).number("tileSize", level.tileSize);
  for (const char* role : {"solid", "oneWay", "hazard", "goal", "start"}) world.text(role, role);
  world.raw("spring", "[]").raw("ladder", "[]");
  std::string text = "{\n  \"title\": " + jsonString(level.scene) + ",\n";
  if (conditions != nullptr) {
    text += "  \"scene\": {\n    \"path\": " + jsonString("res://" + level.scene) +
            ",\n    \"goal\": " + (conditions->size() == 1 ? conditions->front() : jsonArray(*conditions)) +
            ",\n    \"route\": " + jsonString("../routes/" + name + ".json") + "\n  },\n";
  }
  return text + "  \"extends\": \"../twin.config.json\",\n  \"world\": " + world.str() + "\n}\n";
}

void showNodes(TextSink& log, const char* label, const std::vector<std::string>& names, const char* without = "") {
  if (!names.empty() || *without != '\0')
    log << "        " << label << (names.empty() ? without : printable(shortListOf(names, 8, "and"))) << "\n";
}

void showGuesses(const LevelScene& level, TextSink& log) {
  log << "        it has no player when run by itself, so only the twin can solve it; these are guessed from names\n";
  showNodes(log, "start: ", {level.start});
  showNodes(log, "goals: ", level.goals);
  showNodes(log, "hazards: ", level.hazards, "none found");
  showNodes(log, "other areas: ", level.otherAreas);
  showNodes(log, "held still where they are saved: ", level.movingPlatforms);
}

void showFindings(const route::Layout& layout, const std::vector<route::Exit>& exits, TextSink& log) {
  // Name only the first node of each kind, with a count.
  const auto kindsThat = [&](const auto& holds) {
    std::vector<std::string> names;
    std::set<std::string> kinds;
    for (const route::Thing& thing : layout.things) {
      if (!holds(thing) || !kinds.insert(thing.kind).second) continue;
      const auto count = std::count_if(layout.things.begin(), layout.things.end(), [&](const route::Thing& other) {
        return other.kind == thing.kind && holds(other);
      });
      names.push_back(thing.node + (count > 1 ? " (" + std::to_string(count) + " of its kind)" : ""));
    }
    return names;
  };
  std::vector<std::string> ends;
  ends.reserve(exits.size());
  for (const route::Exit& exit : exits)
    ends.push_back(exit.node.empty() ? "taking everything"
                                     : exit.node + (exit.isSeen ? "" : " (by its name; the game did nothing there)"));
  showNodes(log, "goals: ", ends, R"(none found; fill in "goal" on line 5, as `check` skips the room until then)");
  showNodes(log, "needed first: ", kindsThat([](const route::Thing& thing) { return thing.isNeeded; }));
  showNodes(log, "hazards: ", kindsThat([](const route::Thing& thing) { return thing.role() == Role::hazard; }),
            "none found");
  showNodes(log, "other areas: ", kindsThat([](const route::Thing& thing) {
              return thing.role() == Role::empty && !thing.isNeeded;
            }));
}

/// Writes a level's map, and a room that accepts any exit. Where there are several exits, each also gets a room of its
/// own, so that an easy exit cannot hide a broken one.
void addRoomsOf(const TriedLevel& tried, const std::vector<route::Exit>& exits, const std::string& name,
                ProjectFolder& folder) {
  const std::string map = "levels/" + name + ".tmj";
  std::vector<std::string> any;
  for (const route::Exit& exit : exits) {
    if (std::count(any.begin(), any.end(), exit.condition) == 0) any.push_back(exit.condition);
  }
  folder.refresh(map, tried.level.map);
  folder.refresh("rooms/" + name + ".json", roomFile(tried.level, map, name, tried.layout ? &any : nullptr));
  for (const route::Exit& exit : exits.size() > 1 ? exits : std::vector<route::Exit>{}) {
    const auto isSame = [&](const route::Exit& other) { return other.condition == exit.condition; };
    const std::vector<std::string> own{std::count_if(exits.begin(), exits.end(), isSame) > 1 ? jsonString(exit.node)
                                                                                             : exit.condition};
    std::string ownName = name + '-' + exit.node;
    std::replace(ownName.begin(), ownName.end(), '/', '-');
    folder.refresh("rooms/" + ownName + ".json", roomFile(tried.level, map, ownName, &own));
  }
}

/// Returns whether a scene's name marks it as a template. "level_base" does if there is a "level_1", but "moon_base" by
/// itself does not.
bool isNamedAsTemplateOf(const std::string& stem, const std::vector<LevelScene>& levels) {
  const auto lettersOf = [](const std::string& name) {
    std::string letters = asciiLower(name);
    std::erase_if(letters, [](char c) { return c < 'a' || c > 'z'; });
    return letters;
  };
  return route::hasWord(stem, {"template"}) || std::any_of(levels.begin(), levels.end(), [&](const LevelScene& other) {
           const std::string shared = lettersOf(stemOf(other));
           return lettersOf(stem) == shared + "base" || lettersOf(stem) == "base" + shared;
         });
}

/// Returns why a scene that looked like a level gets no room, or an empty string if it gets a room.
std::string whyNoRoom(const TriedLevel& tried, bool hasExit, const std::vector<LevelScene>& levels) {
  const LevelScene& level = tried.level;
  if (!tried.problem.empty()) return tried.problem;
  if (!tried.layout)
    return level.start.empty() || level.goals.empty()
               ? "it has no player when run by itself, and no start and goal for the twin"
               : "";
  const std::vector<route::SpotPtr>& spots = tried.layout->idle.spots;
  const bool stands =
      std::any_of(spots.begin(), spots.end(), [](const route::SpotPtr& spot) { return spot->isGrounded; });
  const std::string stem = stemOf(level);
  const bool isNamedAsBase = route::hasWord(stem, {"base", "template", "blank", "empty"});
  if (isNamedAsTemplateOf(stem, levels) || (level.isBase && (isNamedAsBase || !hasExit || !stands)))
    return "it is a template for other scenes";
  if (!hasExit && (isNamedAsBase || route::hasWord(stem, {"menu", "title", "credits", "select", "screen"})))
    return "it has no exit, and is named as a menu or a template";
  return "";
}

}  // namespace

void addGodotRooms(GodotRunner& game, ProjectFolder& folder, TextSink& log, Warnings& warnings) {
  const std::vector<LevelScene>& levels = game.levels();
  std::vector<TriedLevel> tried;
  std::set<std::string> exitKinds;
  ProgressLine line;
  for (const LevelScene& level : levels) {
    line.sayPhase("init: trying " + printable(level.scene) + ", level " + std::to_string(tried.size() + 1) + " of " +
                  std::to_string(levels.size()));
    const std::optional<route::Layout>& layout = tried.emplace_back(tryLevel(level, game)).layout;
    for (const route::Thing* exit :
         layout ? layout->thingsThat(Effect::endsLevel) : std::vector<const route::Thing*>{}) {
      if (route::endsAtTouch(*exit, *layout)) exitKinds.insert(exit->kind);
    }
  }
  std::set<std::filesystem::path> maps;
  for (TriedLevel& one : tried) {
    const std::vector<route::Exit> exits =
        one.layout ? route::chooseExits(*one.layout, exitKinds) : std::vector<route::Exit>{};
    const std::string name = roomNameOf(one.level, levels);
    maps.insert(folder.pathOf("levels/" + name + ".tmj"));
    if (const std::string reason = whyNoRoom(one, !exits.empty(), levels); !reason.empty()) {
      log << "no room " << printable(one.level.scene + ": " + reason) << "\n";
      continue;
    }
    if (one.layout) exportMap(one.level, *one.layout, game, warnings);
    addRoomsOf(one, exits, name, folder);
    one.layout ? showFindings(*one.layout, exits, log) : showGuesses(one.level, log);
  }
  if (levels.empty())
    warnings.add("--godot", "no 2D scene has ground and a player, a start or tiles, so there are no rooms");
  std::error_code none;
  for (const auto& entry : std::filesystem::directory_iterator(folder.pathOf("levels"), none)) {
    if (entry.path().extension() == ".tmj" && !maps.contains(entry.path()))
      warnings.add(printable(pathText(entry.path())), "the game has no such level now; delete it and its room");
  }
}

}  // namespace feelsim::cli
