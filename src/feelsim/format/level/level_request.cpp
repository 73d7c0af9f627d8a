#include "feelsim/format/level/level_request.hpp"

#include <algorithm>

#include "feelsim/base/limits.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_parser.hpp"
#include "feelsim/format/level/world_json.hpp"
#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim {
namespace {

std::vector<std::string> requestKeys(std::initializer_list<std::string> more) {
  std::vector<std::string> keys;
  for (const Role role : levelFileRoles()) keys.emplace_back(rowOf(role).name);
  keys.insert(keys.end(), more);
  keys.insert(keys.end(), {"tileSize", "edges"});
  return keys;
}

/// Starts a new list of names for the role, and forgets what was given for it before.
GivenNames& beginRole(LevelRequest& request, Role role, const std::string& origin) {
  if (role == Role::start) request.start.reset();
  if (role == Role::goal) {
    request.goals = {};
    request.goalAsNames.clear();
  }
  return request.roles.at(indexOf(role)).emplace(GivenNames{{}, origin});
}

/// Adds a name for the role, or a goal at an edge for "edge:...". Throws `BadValue`.
void addName(LevelRequest& request, Role role, GivenNames& given, const std::string& name) {
  if (role != Role::goal || !asciiLower(name).starts_with("edge:")) return given.names.push_back(name);
  const auto edge = static_cast<MapEdge>(parseChoice(asciiLower(name), {mapEdgeNames.begin(), mapEdgeNames.end()}));
  request.goals.edges.push_back(edge);
}

Point readPlace(const JsonValue& pair, std::string_view role) {
  const JsonValue::Children items = pair.items();
  if (items.size() != 2) pair.fail("a " + std::string(role) + " is a name or two numbers; write [x, y]");
  return {items[0].asNumber(-limits::length, limits::length), items[1].asNumber(-limits::length, limits::length)};
}

void readRole(LevelRequest& request, Role role, const JsonValue& value, const std::string& origin) {
  GivenNames& given = beginRole(request, role, origin);
  const auto add = [&](const JsonValue& name, const std::string& wanted) {
    name.reading([&] { addName(request, role, given, name.asScalarText(wanted)); });
  };
  if (!value.is(JsonKind::array)) return add(value, "a name or a list of names");
  const JsonValue::Children items = value.items();
  const bool beginsWithNumber = items.size() > 0 && items[0].is(JsonKind::number);
  if (role == Role::start && beginsWithNumber) {
    request.start = readPlace(value, "start");
  } else if (role == Role::goal && beginsWithNumber && items.size() == 2 && items[1].is(JsonKind::number)) {
    request.goals.points = {readPlace(value, "goal")};
    request.goalAsNames = {items[0].asScalarText(""), items[1].asScalarText("")};
  } else {
    for (const JsonValue item : items) {
      if (role == Role::goal && item.is(JsonKind::array)) {
        request.goals.points.push_back(readPlace(item, "goal"));
      } else {
        add(item, "a name");
      }
    }
  }
}

GivenEdges parseEdges(std::string_view text, const std::string& origin) {
  return {located([&] { return std::string(origin); },
                  [&] {
                    return parseChoice(text, {"open", "walls"});
                  }) == 1,
          origin};
}

void readEdges(LevelRequest& request, const JsonValue& world) {
  if (const auto edges = world.find("edges")) request.edges = parseEdges(edges->asText(), edges->where());
}

void readCommonKeys(LevelRequest& request, const JsonValue& world) {
  for (const Role role : levelFileRoles()) {
    if (const auto value = world.find(rowOf(role).name)) readRole(request, role, *value, value->where());
  }
  if (const auto size = world.find("tileSize"))
    request.tileSize = size->asNumber(limits::thinnestShape, limits::length);
  readEdges(request, world);
}

}  // namespace

const std::vector<Role>& levelFileRoles() {
  static const std::vector<Role> roles = [] {
    std::vector<Role> all;
    for (const RoleRow& row : roleTable) {
      if (row.priority != 0) all.push_back(row.role);
    }
    std::sort(all.begin(), all.end(), [](Role a, Role b) { return rowOf(a).priority < rowOf(b).priority; });
    return all;
  }();
  return roles;
}

void LevelRequest::read(const JsonValue& world) {
  for (const char* key : {"tiles", "floor"}) {
    if (const auto other = world.find(key))
      throw Error(other->whereKey(), "the level comes from the file; remove one of the two");
  }
  world.allowKeys(requestKeys({"file", "level", "solids"}));
  readCommonKeys(*this, world);
  if (const auto name = world.find("level")) level = {{name->asText()}, name->where()};
  solids = readSolids(world);
}

void LevelRequest::readInline(const JsonValue& world) {
  readEdges(*this, world);
  const std::optional<JsonValue> goal = world.find("goal");
  if (!goal) return;
  readRole(*this, Role::goal, *goal, goal->where());
  const std::optional<GivenNames>& given = roles[indexOf(Role::goal)];
  if (given && !given->names.empty())
    goal->fail("only a level file has names; write [x, y], or edge:left, edge:right, edge:top or edge:bottom");
}

void LevelRequest::readShared(const JsonValue& world) {
  for (const char* key : {"file", "level", "tiles", "solids", "floor"}) {
    if (const auto other = world.find(key)) {
      throw Error(other->whereKey(),
                  "a settings file holds only the roles, tileSize and edges of a world; move this into a scenario");
    }
  }
  world.allowKeys(requestKeys({}));
  readCommonKeys(*this, world);
  sharedTileSize = tileSize;
  for (std::optional<GivenNames>& given : roles) {
    if (given) given->isShared = true;
  }
}

bool LevelRequest::set(const std::string& argument) {
  constexpr std::string_view prefix = "world.";
  const std::size_t equals = argument.find('=');
  const std::string_view name = trim(std::string_view(argument).substr(0, equals));
  if (!name.starts_with(prefix)) return false;
  const std::string origin = "--set " + printable(argument);
  const std::string_view key = name.substr(prefix.size());
  const std::vector<std::string> keys = requestKeys({"level"});
  if (std::find(keys.begin(), keys.end(), key) == keys.end()) {
    throw Error(origin, "a level file has no " + inQuotes(key) + " to set; " + suggestName(key, keys));
  }
  if (equals == std::string::npos)
    throw Error(origin, "there is no value; write world.ROLE=NAME, such as world.solid=Ground");
  const std::string_view text = trim(std::string_view(argument).substr(equals + 1));
  if (key == "level") {
    level = {{std::string(text)}, origin};
  } else if (key == "edges") {
    edges = parseEdges(text, origin);
  } else if (key == "tileSize") {
    tileSize = parseNumber(text);
    if (!tileSize) throw Error(origin, inQuotes(text) + " is not a number; give the side of a tile, such as 16");
    located([&] { return std::string(origin); },
            [&] { requireRange(*tileSize, limits::thinnestShape, limits::length); });
  } else if (text.starts_with('[')) {
    TextSource source = TextSource::fromMemory("--set " + std::string(name), text);
    const JsonDocument document = parseJson(source);
    readRole(*this, roleNamed(key), JsonValue(document), origin);
  } else {
    GivenNames& given = beginRole(*this, roleNamed(key), origin);
    for (const std::string_view part : split(text, ",")) {
      if (trim(part).empty()) continue;
      located([&] { return std::string(origin); },
              [&] { addName(*this, roleNamed(key), given, std::string(trim(part))); });
    }
  }
  return true;
}

void LevelRequest::overrideWith(const LevelRequest& later) {
  for (std::size_t role = 0; role < roles.size(); ++role) {
    if (later.roles[role]) roles[role] = later.roles[role];
  }
  if (later.roles[indexOf(Role::start)]) start = later.start;
  if (later.level) level = later.level;
  if (later.roles[indexOf(Role::goal)]) {
    goals = later.goals;
    goalAsNames = later.goalAsNames;
  }
  if (later.tileSize) tileSize = later.tileSize;
  if (later.sharedTileSize) sharedTileSize = later.sharedTileSize;
  if (later.edges) edges = later.edges;
  solids.insert(solids.end(), later.solids.begin(), later.solids.end());
}

void LevelRequest::seekOverSeveralFiles() {
  for (std::optional<GivenNames>& given : roles) {
    if (given && !given->isShared) given->sought = std::make_shared<SoughtNames>();
  }
}

void LevelRequest::requireNamesFound() const {
  for (const Role role : levelFileRoles()) requireNamesFound(role);
}

void LevelRequest::requireNamesFound(Role role) const {
  const std::optional<GivenNames>& given = roles[indexOf(role)];
  if (!given || !given->sought) return;
  for (const auto& [name, problem] : *given->sought) {
    if (!problem.empty()) throw Error(given->origin, problem);
  }
}

}  // namespace feelsim
