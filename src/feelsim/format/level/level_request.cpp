#include "feelsim/format/level/level_request.hpp"

#include <algorithm>

#include "feelsim/base/limits.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_parser.hpp"

namespace feelsim {
namespace {

std::vector<std::string> requestKeys() {
  std::vector<std::string> keys;
  for (const Role role : levelFileRoles()) keys.emplace_back(rowOf(role).name);
  keys.insert(keys.end(), {"level", "tileSize"});
  return keys;
}

void readRole(LevelRequest& request, std::string_view key, const JsonValue& value, const std::string& origin) {
  GivenNames& given = request.roles.at(indexOf(roleNamed(key))).emplace(GivenNames{{}, origin});
  if (key == "start") request.start.reset();
  if (!value.is(JsonKind::array)) {
    given.names.push_back(value.asScalarText("a name or a list of names"));
    return;
  }
  const JsonValue::Children items = value.items();
  if (key == "start" && items.size() > 0 && items[0].is(JsonKind::number)) {
    if (items.size() != 2) value.fail("a start is a name or two numbers; write [x, y]");
    request.start = {items[0].asNumber(-limits::length, limits::length),
                     items[1].asNumber(-limits::length, limits::length)};
    return;
  }
  for (const JsonValue item : items) given.names.push_back(item.asScalarText("a name"));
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
  std::vector<std::string> keys = requestKeys();
  keys.emplace_back("file");
  for (const char* key : {"tiles", "solids", "floor"}) {
    if (const auto other = world.find(key))
      throw Error(other->whereKey(), "the level comes from the file; remove one of the two");
  }
  world.allowKeys(keys);
  for (const Role role : levelFileRoles()) {
    const std::string_view name = rowOf(role).name;
    if (const auto value = world.find(name)) readRole(*this, name, *value, value->where());
  }
  if (const auto name = world.find("level")) level = {{name->asText()}, name->where()};
  if (const auto size = world.find("tileSize")) tileSize = size->asNumber(limits::thinnestShape, limits::length);
}

bool LevelRequest::set(const std::string& argument) {
  constexpr std::string_view prefix = "world.";
  const std::size_t equals = argument.find('=');
  const std::string_view name = trim(std::string_view(argument).substr(0, equals));
  if (!name.starts_with(prefix)) return false;
  const std::string origin = "--set " + printable(argument);
  const std::string_view key = name.substr(prefix.size());
  const std::vector<std::string> keys = requestKeys();
  if (std::find(keys.begin(), keys.end(), key) == keys.end()) {
    throw Error(origin, "a level file has no " + inQuotes(key) + " to set; " + suggestName(key, keys));
  }
  if (equals == std::string::npos)
    throw Error(origin, "there is no value; write world.ROLE=NAME, such as world.solid=Ground");
  const std::string_view text = trim(std::string_view(argument).substr(equals + 1));
  if (key == "level") {
    level = {{std::string(text)}, origin};
  } else if (key == "tileSize") {
    tileSize = parseNumber(text);
    if (!tileSize) throw Error(origin, inQuotes(text) + " is not a number; give the side of a tile, such as 16");
    located([&] { return std::string(origin); },
            [&] { requireRange(*tileSize, limits::thinnestShape, limits::length); });
  } else if (text.starts_with('[')) {
    TextSource source = TextSource::fromMemory("--set " + std::string(name), text);
    const JsonDocument document = parseJson(source);
    readRole(*this, key, JsonValue(document), origin);
  } else {
    GivenNames& given = roles.at(indexOf(roleNamed(key))).emplace(GivenNames{{}, origin});
    if (key == "start") start.reset();
    for (const std::string_view part : split(text, ",")) {
      if (!trim(part).empty()) given.names.emplace_back(trim(part));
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
  if (later.tileSize) tileSize = later.tileSize;
}

}  // namespace feelsim
