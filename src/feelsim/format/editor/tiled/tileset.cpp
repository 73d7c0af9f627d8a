#include "feelsim/format/editor/tiled/tileset.hpp"

#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/format/editor/tiled/objects.hpp"
#include "feelsim/format/editor/tiled/properties.hpp"

namespace feelsim::editor {
namespace {

Point anchorNamed(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 0};
  Point anchor{0.5, 0.5};
  if (alignment.ends_with("left")) anchor.x = 0;
  if (alignment.ends_with("right")) anchor.x = 1;
  if (alignment.starts_with("bottom")) anchor.y = 0;
  if (alignment.starts_with("top")) anchor.y = 1;
  return anchor;
}

/// Before Tiled 1.2, a tile's id was its key in an object.
std::uint32_t idOfTile(const JsonValue& tile) {
  if (tile.key().empty()) return static_cast<std::uint32_t>(tile.require("id").asWhole(0, UINT32_MAX));
  return static_cast<std::uint32_t>(
      tile.reading([&] { return requireWhole(parseNumber(tile.key()).value_or(-1), 0, UINT32_MAX); }));
}

Outline collisionShapeOf(const JsonValue& value) {
  if (const auto model = findSet(value, "template"))
    model->fail("a tile's collision shape cannot come from a template; detach it in Tiled");
  const Object object{value};
  Outline outline = object.outline();
  rotate(outline, object.number("rotation"));
  const Point at = object.position();
  for (Point& point : outline.points) point = {point.x + at.x, point.y + at.y};
  outline.names = object.names();
  return outline;
}

/// Whether a shape keeps clear of every side of its tile. Ground reaches a side, to meet the next tile. The margin
/// allows for shapes that were drawn by hand.
bool floatsIn(const Outline& outline, Point size) {
  const double margin = std::min(size.x, size.y) / 16;
  return contains(widened({0, -size.y, size.x, 0}, -margin), boxAround(outline.points));
}

std::string shortId(std::uint32_t id) { return std::string(tileIdPrefix) + std::to_string(id); }

}  // namespace

Tileset::Tileset(const JsonValue& tileset)
    : name_(textIn(tileset, "name")),
      hasSize_(findSet(tileset, "tilewidth") && findSet(tileset, "tileheight")),
      size_{std::max(1.0, numberIn(tileset, "tilewidth")), std::max(1.0, numberIn(tileset, "tileheight"))},
      anchor_(anchorNamed(textIn(tileset, "objectalignment"))),
      fitsGrid_(textIn(tileset, "tilerendersize") == "grid"),
      keepsAspect_(textIn(tileset, "fillmode") == "preserve-aspect-fit") {
  if (const auto offset = findSet(tileset, "tileoffset")) offset_ = {numberIn(*offset, "x"), -numberIn(*offset, "y")};
  if (const auto properties = findSet(tileset, "tileproperties")) {
    for (const JsonValue member : properties->members()) addProperties(addTile(idOfTile(member)).names, member);
  }
  const std::optional<JsonValue> list = findSet(tileset, "tiles");
  if (!list) return;
  for (const JsonValue value : list->is(JsonKind::object) ? list->members() : list->items()) {
    Tile& tile = addTile(idOfTile(value));
    inheritNames(tile.names, namesOf(value));
    tile.title = classOf(value);
    tile.size = {std::max(1.0, numberIn(value, "width", numberIn(value, "imagewidth", size_.x))),
                 std::max(1.0, numberIn(value, "height", numberIn(value, "imageheight", size_.y)))};
    if (const auto shapes = findSet(value, "objectgroup")) {
      for (const JsonValue& shape : listIn(*shapes, "objects")) tile.outlines.push_back(collisionShapeOf(shape));
    }
    // Points on a tile mark where things attach, and are no collision shape.
    std::erase_if(tile.outlines, [](const Outline& outline) { return outline.form == Form::point; });
  }
}

Tileset::Tile& Tileset::addTile(std::uint32_t id) { return tiles_.try_emplace(id, Tile{{}, size_, {}}).first->second; }

Tileset::Tile Tileset::tileNumbered(std::uint32_t id) const {
  const auto found = tiles_.find(id);
  return found != tiles_.end() ? found->second : Tile{{}, size_, {}};
}

void Tileset::declareNames(Names& names) const {
  for (const auto& [id, tile] : tiles_) names.insert(names.end(), tile.names.begin(), tile.names.end());
}

/// The tile drawn at `size`, with its bottom left at `corner`. Tiled swaps the axes first, and then flips.
Stamp Tileset::fitted(const Tile& tile, Gid flips, Point corner, Point size) const {
  Point scale{size.x / tile.size.x, size.y / tile.size.y};
  if (keepsAspect_) scale.x = scale.y = std::min(scale.x, scale.y);
  if (flips.swapsAxes()) std::swap(size.x, size.y);
  const Point middle{corner.x + size.x / 2 + offset_.x * scale.x, corner.y + size.y / 2 + offset_.y * scale.y};
  const auto place = [&](Outline& outline) {
    for (Point& point : outline.points) {
      Point from{(point.x - tile.size.x / 2) * scale.x, (point.y + tile.size.y / 2) * scale.y};
      if (flips.swapsAxes()) from = {-from.y, -from.x};
      point = {middle.x + (flips.flipsX() ? -from.x : from.x), middle.y + (flips.flipsY() ? -from.y : from.y)};
    }
  };
  Outline whole{Form::polygon, cornersOf({0, -tile.size.y, tile.size.x, 0})};
  place(whole);
  Stamp stamp{"", {}, tile.names, boxAround(whole.points), tile.outlines};
  std::for_each(stamp.outlines.begin(), stamp.outlines.end(), place);
  if (stamp.outlines.empty()) stamp.outlines.push_back(whole);
  stamp.title = tile.title;
  return stamp;
}

std::string Tileset::fullId(std::uint32_t id) const {
  return name_.empty() ? shortId(id) : std::string(tileIdPrefix) + name_ + ":" + std::to_string(id);
}

Stamp Tileset::named(Stamp stamp, std::uint32_t id) const {
  stamp.id = shortId(id);
  stamp.tileNames.push_back(stamp.id);
  if (!name_.empty()) stamp.tileNames.push_back(fullId(id));
  return stamp;
}

Stamp Tileset::inCell(std::uint32_t id, Gid flips, Point cell) const {
  const Tile tile = tileNumbered(id);
  const bool fillsCell = fitsGrid_ || (!hasSize_ && tile.outlines.empty());
  Stamp stamp = fitted(tile, flips, {}, fillsCell ? cell : tile.size);
  stamp.isCell = true;
  stamp.isShapedTile = !tile.outlines.empty();
  stamp.floatsInTile =
      stamp.isShapedTile && std::all_of(tile.outlines.begin(), tile.outlines.end(),
                                        [&](const Outline& outline) { return floatsIn(outline, tile.size); });
  return named(std::move(stamp), id);
}

Stamp Tileset::asObject(std::uint32_t id, Gid flips, Point size) const {
  const Tile tile = tileNumbered(id);
  if (size.x == 0 || size.y == 0) size = tile.size;
  return named(fitted(tile, flips, {-anchor_.x * size.x, -anchor_.y * size.y}, size), id);
}

}  // namespace feelsim::editor
