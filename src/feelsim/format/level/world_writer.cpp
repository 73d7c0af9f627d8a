#include "feelsim/format/level/world_json.hpp"

#include "feelsim/base/number.hpp"
#include "feelsim/format/json/json_text.hpp"

namespace feelsim {

std::string worldJson(const Level& level, const std::string& lineBreak) {
  JsonObject world;
  world.raw("start", jsonArray({formatNumber(level.start().x), formatNumber(level.start().y)}));
  bool hasFloor = false;
  std::vector<std::string> solids;
  for (const Shape& shape : level.givenShapes()) {
    hasFloor = hasFloor || shape.left == endlessFloor.left;
    if (shape.left == endlessFloor.left) continue;
    const Box box = boxOf(shape);
    JsonObject solid;
    solid.number("x", box.left)
        .number("y", box.bottom)
        .number("width", box.right - box.left)
        .number("height", box.top - box.bottom);
    if (roleOf(shape) != Role::solid) solid.text("type", rowOf(roleOf(shape)).name);
    solids.push_back(lineBreak + solid.str());
  }
  if (hasFloor == (level.rows() > 0)) world.flag("floor", hasFloor);
  if (level.tileSize() != 1) world.number("tileSize", level.tileSize());
  std::vector<std::string> rows;
  for (auto end = level.tiles().end(); end != level.tiles().begin(); end -= level.columns()) {
    std::string row;
    for (auto tile = end - level.columns(); tile != end; ++tile) row += rowOf(*tile).tile;
    rows.push_back(lineBreak + jsonString(row));
  }
  if (!rows.empty()) world.raw("tiles", jsonArray(rows));
  if (!solids.empty()) world.raw("solids", jsonArray(solids));
  return world.str();
}

}  // namespace feelsim
