#include "feelsim/format/level/world_json.hpp"

#include <algorithm>

#include "feelsim/base/limits.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/settings/setting_value.hpp"
#include "feelsim/script/settings_check.hpp"

namespace feelsim {
namespace {

using limits::thinnestShape;

std::string tilePlace(std::size_t row, std::size_t column) {
  return "row " + std::to_string(row + 1) + ", column " + std::to_string(column + 1);
}

/// Lists the tile characters for a message, as they are typed inside a JSON string.
std::string listTiles() {
  std::vector<std::string> tiles;
  for (const RoleRow& row : roleTable) {
    if (row.role != Role::empty) tiles.emplace_back(row.tile == '\\' ? 2 : 1, row.tile);
  }
  return join(tiles, " ");
}

/// Returns the row that holds the start, if one does.
std::optional<JsonValue> readTiles(const JsonValue& list, double tileSize, Level& level) {
  const JsonValue::Children rows = list.items();
  if (rows.size() == 0 || rows[0].asText().empty())
    list.fail(R"(there are no tiles; give rows such as ["P..", "###"])");
  const std::size_t columns = rows[0].asText().size();
  if (columns > limits::tiles / rows.size())
    list.fail("the level is above the limit of 100,000,000 tiles; make it smaller");
  if (static_cast<double>(std::max(columns, rows.size())) * tileSize > limits::length) {
    list.fail("the level is above the limit of 1,000,000 units across; lower tileSize");
  }
  std::vector<Role> tiles(columns * rows.size());
  std::string characters;  // The tile character of each `Role`.
  for (const RoleRow& role : roleTable) characters += role.tile;
  std::optional<JsonValue> startRow;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::string_view text = rows[row].asText();
    const std::size_t unknown = text.find_first_not_of(characters);
    if (unknown != std::string_view::npos) {
      rows[row].fail("unknown tile " + inQuotes(firstCharacterOf(text.substr(unknown))) + " at " +
                     tilePlace(row, unknown) + "; use " + listTiles() + ", or . for empty");
    }
    if (text.size() != columns) {
      rows[row].fail("the rows are ragged at " + tilePlace(row, std::min(text.size(), columns)) + ": this one has " +
                     counted(text.size(), "tile") + " and the first has " + std::to_string(columns) +
                     "; fill them up with dots");
    }
    const std::size_t fromBottom = rows.size() - 1 - row;
    for (std::size_t column = 0; column < columns; ++column) {
      if (const Role role = roleTable[characters.find(text[column])].role; role != Role::start) {
        tiles[fromBottom * columns + column] = role;
        continue;
      }
      if (startRow) rows[row].fail("there is a second P at " + tilePlace(row, column) + "; keep one start");
      startRow = rows[row];
      level.setStart({(static_cast<double>(column) + 0.5) * tileSize, static_cast<double>(fromBottom) * tileSize});
    }
  }
  level.setTiles(std::move(tiles), static_cast<int>(columns), tileSize);
  return startRow;
}

double readCoordinate(const JsonValue& value) { return value.asNumber(-limits::length, limits::length); }

Shape readSolid(const JsonValue& solid) {
  solid.allowKeys({"x", "y", "width", "height", "type"});
  Role role = Role::solid;
  if (const auto type = solid.find("type")) {
    const std::vector<std::string> names = solidTypeNames();
    const auto choice = static_cast<std::size_t>(type->reading([&] { return parseChoice(type->asText(), names); }));
    role = roleNamed(names[choice]);
  }
  const Point corner{readCoordinate(solid.require("x")), readCoordinate(solid.require("y"))};
  const double width = solid.require("width").asNumber(thinnestShape, limits::length);
  const double height = solid.require("height").asNumber(thinnestShape, limits::length);
  return shapeOf(role, {corner.x, corner.y, corner.x + width, corner.y + height});
}

void removeGoals(Level& level) {
  Level bare;
  bare.setStart(level.start());
  std::vector<Role> tiles = level.tiles();
  std::replace(tiles.begin(), tiles.end(), Role::goal, Role::empty);
  if (!tiles.empty()) bare.setTiles(std::move(tiles), level.columns(), level.tileSize());
  for (const Shape& shape : level.givenShapes()) {
    if (shape.kind != Role::goal) bare.add(shape);
  }
  level = std::move(bare);
}

/// Adds the goals and the walls that are asked for. Only tiles give an inline level edges.
void addBorders(Level& level, const JsonValue& world, const LevelRequest& inherited, const LevelRequest& overrides,
                Warnings& warnings) {
  LevelRequest own;
  own.readInline(world);
  const bool hasEdges = level.rows() > 0;
  const auto usesEdges = [](const LevelRequest& request) {
    return !request.goals.edges.empty() || (request.edges && request.edges->areWalls);
  };
  if (!hasEdges && usesEdges(own)) world.fail(R"(a world without tiles has no edges; add "tiles", or use "solids")");
  if (!hasEdges && usesEdges(overrides))
    warnings.add(world.where(), "a world without tiles has no edges, so it gets no walls and no goal at an edge");

  const auto usableGoals = [&](const LevelRequest& request) {
    return hasEdges ? request.goals : PlacedGoals{request.goals.points, {}};
  };
  PlacedGoals goals = usableGoals(overrides);
  if (!goals.empty()) {
    removeGoals(level);
  } else {
    goals = world.find("goal") || level.has(Role::goal) ? own.goals : usableGoals(inherited);
  }
  const Point size{level.columns() * level.tileSize(), level.rows() * level.tileSize()};
  addPlacedGoals(level, size, goals);

  const std::optional<GivenEdges>& edges = overrides.edges ? overrides.edges : own.edges ? own.edges : inherited.edges;
  if (!hasEdges || !edges || !edges->areWalls) return;
  if (!isWithinWalls(level.start(), size))
    throw Error(edges->origin, "the start is outside the walls; move it onto the tiles, or leave the edges open");
  addWalls(level, size);
}

}  // namespace

std::vector<Shape> readSolids(const JsonValue& world) {
  std::vector<Shape> shapes;
  if (const auto solids = world.find("solids")) {
    for (const JsonValue solid : solids->items()) shapes.push_back(readSolid(solid));
  }
  return shapes;
}

std::vector<std::string> solidTypeNames() {
  std::vector<std::string> names;
  for (const RoleRow& row : roleTable) {
    if (row.collision != Collision::none) names.emplace_back(row.name);
  }
  return names;
}

Level readWorld(const JsonValue& world, const LevelRequest& inherited, const LevelRequest& overrides,
                Warnings& warnings) {
  // A world with a "file" never comes here. The key is listed so that a misspelling of it gets the right hint.
  world.allowKeys({"tiles", "tileSize", "solids", "start", "floor", "goal", "edges", "file"});
  Level level;
  const std::optional<JsonValue> tiles = world.find("tiles");
  const std::optional<JsonValue> tileSize = world.find("tileSize");
  const double sharedSize = overrides.sharedTileSize.value_or(inherited.sharedTileSize.value_or(1));
  const double size = tileSize ? tileSize->asNumber(thinnestShape, limits::length) : sharedSize;
  std::optional<JsonValue> startGivenAt = tiles ? readTiles(*tiles, size, level) : std::nullopt;
  if (const auto start = world.find("start")) {
    if (startGivenAt) start->fail("the tiles have a P already; keep one start");
    if (start->items().size() != 2) start->fail("a start is two numbers; write [x, y]");
    level.setStart({readCoordinate(start->items()[0]), readCoordinate(start->items()[1])});
    startGivenAt = start;
  }
  if (tiles && !startGivenAt) tiles->fail("no row and column has a start; put a P where the body begins");
  const std::optional<JsonValue> floor = world.find("floor");
  if (floor ? floor->asFlag() : !tiles) level.add(endlessFloor);
  for (const Shape& shape : readSolids(world)) level.add(shape);
  addBorders(level, world, inherited, overrides, warnings);
  // Whether the whole body fits depends on each run's settings, so only the smallest possible body is tried here.
  BodyConfig speck;
  speck.width = speck.height = thinnestShape;
  if (const std::optional<std::string> obstacle = findObstacleAtStart(level, speck)) {
    startGivenAt.value_or(world).fail("the body starts inside " + *obstacle + "; move the start");
  }
  return level;
}

}  // namespace feelsim
