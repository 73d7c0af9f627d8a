#include "feelsim/format/editor/level_file.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "feelsim/base/limits.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/editor/ldtk_reader.hpp"
#include "feelsim/format/editor/level_builder.hpp"
#include "feelsim/format/editor/tiled/tiled.hpp"
#include "feelsim/world/body_config.hpp"
#include "feelsim/world/collision.hpp"

namespace feelsim {
namespace editor {
namespace {

Drawing readDrawing(TextSource& source) {
  const JsonDocument document = parseXmlOrJson(source, unreadLdtkLists());
  const JsonValue root(document);
  if (root.find("layerInstances"))
    throw Error(source.name(),
                "this is one level of an LDtk project; give the *.ldtk file, and choose with world.level");
  if (textIn(root, "type") == "world" || (!root.find("layers") && (root.find("maps") || root.find("patterns")))) {
    throw Error(source.name(),
                "this is a Tiled world, which only says where its maps lie; give one of the maps, or "
                "give their folder to `feelsim solve`");
  }
  Drawing drawing =
      root.find("defs") || root.find("levels") ? readLdtk(root, source.name()) : readTiledMap(root, source.name());
  double tiles = 0;
  for (const Sheet& sheet : drawing.sheets) {
    const auto count = [&](double pixels) { return std::ceil(pixels / drawing.pixelsPerTile); };
    tiles += count(sheet.bounds.right - sheet.bounds.left) * count(sheet.bounds.top - sheet.bounds.bottom);
  }
  if (tiles > limits::tiles)
    throw Error(source.name(), "the file is above the limit of 100,000,000 tiles; make it smaller");
  return drawing;
}

std::vector<std::size_t> chooseSheets(const Drawing& drawing, const std::optional<GivenNames>& wanted) {
  Names names;
  std::vector<std::size_t> chosen;
  for (const Sheet& sheet : drawing.sheets) {
    if (wanted && !sheet.name.empty() && sheet.name == wanted->names.front()) return {names.size()};
    if (!wanted || asciiLower(sheet.name) == asciiLower(wanted->names.front())) chosen.push_back(names.size());
    names.push_back(sheet.name);
  }
  if (!wanted || !chosen.empty()) return chosen;
  if (names.front().empty()) throw Error(wanted->origin, "a Tiled map is one level; leave this out");
  throw Error(wanted->origin, "there is no level " + inQuotes(wanted->names.front()) + "; " +
                                  suggestName(wanted->names.front(), names));
}

/// Lifts feet that are up to half a tile deep onto the ground, since starts are placed by eye.
Point liftedOntoGround(const Level& level, Point feet) {
  const double reach = std::min(BodyConfig().width, level.tileSize()) / 2;
  const Box near{feet.x - reach, feet.y, feet.x + reach, feet.y + level.tileSize() / 2};
  level.forEachShape(near, [&](const Shape& shape) {
    if (!isGround(shape.kind) || shape.left >= near.right || shape.right <= near.left) return;
    for (const double x : {near.left, near.right}) {
      if (const double top = topAt(shape, x); top <= near.top) feet.y = std::max(feet.y, top);
    }
  });
  return feet;
}

std::string describePoint(Point point) { return formatRounded(point.x, 3) + ", " + formatRounded(point.y, 3); }

/// Adds the solids and the goals that the user gave beside the file.
void addGivenShapes(BuiltLevel& built, const LevelRequest& request, const Roles& roles) {
  for (const Shape& shape : request.solids) {
    built.level.add(shape);
    built.hasGround = built.hasGround || isGround(shape.kind);
  }
  if (!roles.tookGoalAsNames()) addPlacedGoals(built.level, built.size, request.goals);
  built.hasGoal = built.level.has(Role::goal);
}

/// Adds one note, for all the levels of a file, that lists the things which got no role.
void noteIgnored(const std::vector<ImportedLevel>& levels, const Roles& roles, const std::string& file,
                 Warnings& warnings) {
  std::vector<const IgnoredThings*> kinds;
  std::set<std::string> seen;
  bool hasEnd = false;
  for (const ImportedLevel& imported : levels) {
    hasEnd = hasEnd || imported.level->has(Role::goal) || !imported.level->doorways().empty();
    for (const IgnoredThings& things : imported.level->ignored()) {
      if (seen.insert(things.name).second) kinds.push_back(&things);
    }
  }
  if (kinds.empty()) return;
  Names quoted;
  for (const IgnoredThings* things : kinds) quoted.push_back(inQuotes(things->name));
  std::string note = "no role for " + shortListOf(quoted, 40, "and") + ", so the body passes through";
  // Scenery is a poor example of something to give a role, and a bare tile is not much better.
  const auto rank = [](const IgnoredThings* things) {
    return std::tuple(things->boxes.empty(), things->name.starts_with(tileIdPrefix), !Roles::usualRoleOf(things->name));
  };
  const IgnoredThings& example =
      **std::min_element(kinds.begin(), kinds.end(), [&](const auto* a, const auto* b) { return rank(a) < rank(b); });
  const Role likely = hasEnd ? Role::hazard : Role::goal;
  const Role role = roles.isTakenForArt(example.name) ? Role::solid : Roles::usualRoleOf(example.name).value_or(likely);
  if (!example.boxes.empty())
    note += "; if one matters, give it a role, as in " + roles.optionGiving(role, example.name);
  warnings.note(file, note);
}

/// Gives a level its start, its doorways and its walls.
class LevelFinisher {
 public:
  LevelFinisher(const Drawing& drawing, const LevelRequest& request, const Roles& roles, Warnings& warnings)
      : drawing_(&drawing), request_(&request), roles_(&roles), warnings_(&warnings) {}

  ImportedLevel finish(const std::vector<BuiltLevel>& levels, std::size_t index) const {
    const BuiltLevel& built = levels[index];
    const std::string& name = drawing_->sheets[index].name;
    const std::string where = drawing_->file + (name.empty() ? "" : ": " + name);
    warnOfLosses(built, where);
    warnOfGoalsOutside(built, where);
    Level level = built.level;
    const bool hasWalls = request_->edges && request_->edges->areWalls;
    if (hasWalls) addWalls(level, built.size);
    std::optional<Point> start = ownStart(built, where);
    level.setNeighbours(findNeighbours(*drawing_, levels, index));
    std::vector<Doorway> doorways;
    for (const Neighbour& neighbour : level.neighbours()) doorways.push_back(neighbour.doorway);
    const auto entrance =
        std::find_if(doorways.begin(), doorways.end(), [](const Doorway& way) { return way.start.has_value(); });
    const bool hasOwnStart = start.has_value();
    if (!start && entrance != doorways.end()) start = entrance->start;
    const std::string subject = name.empty() ? "the level" : "the level " + inQuotes(name);
    std::string noStart;
    if (!start) {
      noStart = subject + " has no start; name one, or give [x, y], with world.start: " + roles_->listNames();
    } else if (hasWalls && !isWithinWalls(*start, built.size)) {
      noStart = subject + " starts outside its walls, at " + describePoint(*start) +
                "; move the start, or leave world.edges open";
    } else if (Collider(level, limits::thinnestShape, limits::thinnestShape, 0).overlap(*start)) {
      noStart = subject + " starts inside a solid, at " + describePoint(*start) +
                "; move the start, or give another with world.start";
    }
    if (noStart.empty()) {
      level.setStart(*start);
      if ((!built.hasGoal || !hasOwnStart) && !doorways.empty()) level.setDoorways(std::move(doorways), hasOwnStart);
    } else {
      level.setStart(aboveEverything(level, built.size));
      level.setDoorways({}, false);
    }
    return {name, std::make_shared<const Level>(std::move(level)), noStart,
            request_->start ? std::nullopt : built.playerSize};
  }

 private:
  /// Returns a point above the level, where any body fits, so that a level without a start can be drawn.
  static Point aboveEverything(const Level& level, Point size) {
    double top = level.rows() * level.tileSize();
    for (const Shape& shape : level.shapes()) top = std::max({top, shape.topLeft, shape.topRight});
    return {size.x / 2, top};
  }

  /// Warns of goals outside the level. The editors count pixels from the top, so a place that was copied from an editor
  /// is likely to be outside.
  void warnOfGoalsOutside(const BuiltLevel& built, const std::string& where) const {
    if (roles_->tookGoalAsNames()) return;
    for (const Point goal : request_->goals.points) {
      if (contains({0, 0, built.size.x, built.size.y}, {goal.x, goal.y, goal.x, goal.y})) continue;
      warnings_->add(where, "the goal at " + describePoint(goal) + " is outside the level, which ends at " +
                                describePoint(built.size) + "; count in its units from the bottom left corner");
    }
  }

  std::optional<Point> ownStart(const BuiltLevel& built, const std::string& where) const {
    if (request_->start || built.starts.empty()) return request_->start;
    const Point feet = liftedOntoGround(built.level, built.starts.front());
    if (built.starts.size() > 1) {
      warnings_->add(where, "there are " + counted(built.starts.size(), "start") + ", and the first is taken, at " +
                                describePoint(feet) + "; choose with world.start");
    }
    return feet;
  }

  void warnOfLosses(const BuiltLevel& built, const std::string& where) const {
    for (const auto& [loss, things] : built.losses) warnings_->add(where, loss + ": " + shortListOf(things, 8, "and"));
  }

  const Drawing* drawing_;
  const LevelRequest* request_;
  const Roles* roles_;
  Warnings* warnings_;
};

}  // namespace
}  // namespace editor

std::vector<ImportedLevel> readLevelFile(TextSource& source, const LevelRequest& request, Warnings& warnings) {
  const editor::Drawing drawing = editor::readDrawing(source);
  const std::vector<std::size_t> chosen = editor::chooseSheets(drawing, request.level);
  editor::Roles roles(drawing, request, warnings);
  // A level's doorways depend on its neighbours, so all are built.
  std::vector<editor::BuiltLevel> levels;
  levels.reserve(drawing.sheets.size());
  for (const editor::Sheet& sheet : drawing.sheets)
    levels.push_back(buildLevel(drawing, sheet, roles, request.tileSize.value_or(1)));
  for (const std::size_t index : chosen) editor::addGivenShapes(levels[index], request, roles);
  const bool hasGround = std::any_of(levels.begin(), levels.end(), [](const auto& built) { return built.hasGround; });
  if (!hasGround && !request.roles[indexOf(Role::solid)]) {
    const bool hasLosses = !levels.front().losses.empty();
    throw Error(drawing.file, "nothing can be taken for solid" +
                                  (hasLosses ? ", as " + levels.front().losses.begin()->first : "") +
                                  "; choose with --set world.solid=NAME,NAME: " + roles.listNames());
  }
  if (const std::string guesses = roles.describeGuesses(); !guesses.empty())
    warnings.note(drawing.file, "guessed " + guesses);
  roles.warnOfDoubts(drawing.file, warnings);
  const editor::LevelFinisher finisher(drawing, request, roles, warnings);
  std::vector<ImportedLevel> imported;
  imported.reserve(chosen.size());
  for (const std::size_t index : chosen) imported.push_back(finisher.finish(levels, index));
  editor::noteIgnored(imported, roles, drawing.file, warnings);
  return imported;
}

}  // namespace feelsim
