// What an editor's file holds, before any of it has a role. Lengths are pixels, and y points up here already.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "feelsim/format/json/json_value.hpp"
#include "feelsim/world/geometry.hpp"

namespace feelsim::editor {

/// The names by which a thing can be given a role: its name, its class, each true property, and "property=value" for
/// the other properties.
using Names = std::vector<std::string>;

enum class Form : std::uint8_t { polygon, point, line, round, text, rotated };

struct Outline {
  Form form = Form::polygon;
  std::vector<Point> points;  ///< For a form that is neither polygon nor line, the corners of its box.
  Names names = {};           ///< The outline's own names, if it is a collision shape on a tile.
};

/// An object, or a tile or a value that may be in many cells.
struct Stamp {
  std::string label;  ///< How messages name it, such as "object 12".
  Names names;
  Names tileNames;  ///< The names of the tile that an object shows.
  Box bounds;
  std::vector<Outline> outlines;
  bool isShapedTile = false;  ///< A cell's tile that has collision shapes.
  bool isPicture = false;     ///< It shows a tile, and so may be there for looks alone.
  bool isCell = false;        ///< It is a tile or a value of a grid, and no object.
  bool floatsInTile = false;  ///< Its collision shapes keep clear of every side of the tile, as a coin's do.
  std::string title = {};     ///< Its class or name, if it has one.
  std::string id = {};        ///< The name of a tile or value that has no title, such as "tile:26".
};

struct Placed {
  Point at;
  std::size_t stamp = 0;
};

struct Layer {
  std::string label;
  std::vector<Names> names;  ///< The layer's own names, then those of each group around it.
  bool isScenery = false;    ///< Whether it is scenery whatever its name, as a parallax layer is.
  std::vector<Placed> things = {};
};

struct Sheet {
  std::string name;
  Box bounds;
  std::vector<Layer> layers;
  std::optional<Point> corner;  ///< Its bottom left corner in its world, if levels there have places.
  std::size_t world = 0;
  double depth = 0;
};

struct Drawing {
  std::string file;
  double pixelsPerTile = 1;
  std::vector<Stamp> stamps;
  std::vector<Sheet> sheets;
  Names declared;  ///< Names that the file defines, whether or not it uses them.
};

inline std::vector<Point> cornersOf(const Box& box) {
  return {{box.left, box.bottom}, {box.right, box.bottom}, {box.right, box.top}, {box.left, box.top}};
}

/// Returns the bounding box of `points`, which must not be empty.
inline Box boxAround(const std::vector<Point>& points) {
  Box box{points[0].x, points[0].y, points[0].x, points[0].y};
  for (const Point& point : points) box = around(box, {point.x, point.y, point.x, point.y});
  return box;
}

inline Stamp boxStamp(std::string label, Names names, const Box& box) {
  return {std::move(label), std::move(names), {}, box, {{Form::polygon, cornersOf(box)}}};
}

/// A tile also goes by "tile:ID" and by "tile:TILESET:ID".
inline constexpr std::string_view tileIdPrefix = "tile:";

inline constexpr double mostPixels = 1e9;

inline double numberIn(const JsonValue& owner, std::string_view key, double otherwise = 0) {
  const std::optional<JsonValue> value = findSet(owner, key);
  return value ? value->asNumber(-mostPixels, mostPixels) : otherwise;
}

inline std::string textIn(const JsonValue& owner, std::string_view key) {
  const std::optional<JsonValue> value = findSet(owner, key);
  return value ? value->asText() : "";
}

inline std::vector<JsonValue> listIn(const JsonValue& owner, std::string_view key) {
  std::vector<JsonValue> items;
  if (const std::optional<JsonValue> list = findSet(owner, key)) {
    for (const JsonValue item : list->items()) items.push_back(item);
  }
  return items;
}

/// A true property goes by its name, and any other by "name=value".
inline void addProperty(Names& names, const std::string& name, const std::string& value) {
  if (!value.empty()) names.push_back(value == "true" ? name : name + "=" + value);
}

inline bool isScalar(const JsonValue& value) {
  return value.is(JsonKind::text) || value.is(JsonKind::boolean) || value.is(JsonKind::number);
}

}  // namespace feelsim::editor
