// Tiled's objects, whether in a layer or on a tile.
#pragma once

#include "feelsim/format/editor/drawing.hpp"

namespace feelsim::editor {

/// Returns the names of a layer, a tile or an object.
Names namesOf(const JsonValue& thing);

/// Returns the class of a tile or an object. Tiled 1.9 wrote it as "class", and every other version as "type".
std::string classOf(const JsonValue& thing);

/// Adds the `inherited` names to `names`, except for properties that `names` already sets.
void inheritNames(Names& names, const Names& inherited);

/// An object, and the template's object that it takes the rest from.
struct Object {
  JsonValue own;
  std::optional<JsonValue> model = std::nullopt;

  std::optional<JsonValue> find(std::string_view key) const;
  double number(std::string_view key) const;
  Names names() const;

  /// Returns the object's class, which it shares with others of its kind, or else its name.
  std::string title() const;
  Point position() const { return {number("x"), -number("y")}; }

  /// Returns the outline of an object that shows no tile, relative to its position and not yet rotated.
  Outline outline() const;
};

/// Rotates clockwise around the origin. Only right angles can be kept; any other angle marks the outline as `rotated`.
void rotate(Outline& outline, double degrees);

}  // namespace feelsim::editor
