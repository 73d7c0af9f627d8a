// Tiled's objects, whether in a layer or on a tile.
#pragma once

#include "feelsim/format/editor/drawing.hpp"

namespace feelsim::editor {

/// Of a layer, a tile or an object.
Names namesOf(const JsonValue& thing);

/// Of a tile or an object. Tiled 1.9 wrote it as "class", and every other version as "type".
std::string classOf(const JsonValue& thing);

/// Adds those of `inherited` that are not a property which `names` sets otherwise.
void inheritNames(Names& names, const Names& inherited);

/// An object, and the template's object that it takes the rest from.
struct Object {
  JsonValue own;
  std::optional<JsonValue> model = std::nullopt;

  std::optional<JsonValue> find(std::string_view key) const;
  double number(std::string_view key) const;
  Names names() const;

  /// Its class, which it shares with others of its kind, or else its name.
  std::string title() const;
  Point position() const { return {number("x"), -number("y")}; }

  /// Of one that shows no tile: around its position, and not yet rotated.
  Outline outline() const;
};

/// Clockwise around the origin. Only right angles can be kept; any other marks the outline as `rotated`.
void rotate(Outline& outline, double degrees);

}  // namespace feelsim::editor
