#include "feelsim/format/editor/tiled/objects.hpp"

#include <cmath>
#include <set>

#include "feelsim/base/limits.hpp"
#include "feelsim/format/editor/tiled/properties.hpp"

namespace feelsim::editor {

std::string classOf(const JsonValue& thing) {
  const std::string name = textIn(thing, "class");
  return name.empty() ? textIn(thing, "type") : name;
}

Names namesOf(const JsonValue& thing) {
  Names names{textIn(thing, "name"), textIn(thing, "class")};
  // A layer's type says which sort of layer it is.
  const std::string type = textIn(thing, "type");
  if (type != "tilelayer" && type != "objectgroup" && type != "group") names.push_back(type);
  std::erase(names, "");
  if (const auto properties = findSet(thing, "properties")) addProperties(names, *properties);
  return names;
}

void inheritNames(Names& names, const Names& inherited) {
  const auto propertyOf = [](const std::string& name) { return name.substr(0, name.find('=')); };
  std::set<std::string> own;
  for (const std::string& name : names) own.insert(propertyOf(name));
  for (const std::string& name : inherited) {
    if (!own.contains(propertyOf(name))) names.push_back(name);
  }
}

std::optional<JsonValue> Object::find(std::string_view key) const {
  const std::optional<JsonValue> value = findSet(own, key);
  return value || !model ? value : findSet(*model, key);
}

double Object::number(std::string_view key) const {
  const std::optional<JsonValue> value = find(key);
  return value ? value->asNumber(-mostPixels, mostPixels) : 0;
}

Names Object::names() const {
  Names names = namesOf(own);
  if (!model) return names;
  Names inherited = namesOf(*model);
  if (!textIn(own, "name").empty()) std::erase(inherited, textIn(*model, "name"));
  if (!(textIn(own, "type") + textIn(own, "class")).empty())
    std::erase(inherited, textIn(*model, "type") + textIn(*model, "class"));
  inheritNames(names, inherited);
  return names;
}

std::string Object::title() const {
  const JsonValue& fallback = model ? *model : own;
  for (const std::string& name : {classOf(own), classOf(fallback), textIn(own, "name")}) {
    if (!name.empty()) return name;
  }
  return textIn(fallback, "name");
}

Outline Object::outline() const {
  for (const auto& [key, form] : {std::pair("polygon", Form::polygon), std::pair("polyline", Form::line)}) {
    const std::optional<JsonValue> list = find(key);
    if (!list) continue;
    if (list->items().size() == 0) list->fail("there are no points; add some, or remove the object");
    if (list->items().size() > limits::polygonPoints) list->fail("this is past the limit of 1,000 points; split it");
    Outline outline{form, {}};
    for (const JsonValue point : list->items()) outline.points.push_back({numberIn(point, "x"), -numberIn(point, "y")});
    return outline;
  }
  const auto is = [&](std::string_view key) {
    const std::optional<JsonValue> value = find(key);
    return value && (value->is(JsonKind::object) || value->asFlag());
  };
  const Point size{number("width"), number("height")};
  if (is("point") || (size.x == 0 && size.y == 0)) return {Form::point, {Point{}}};
  Outline outline{Form::polygon, cornersOf({0, -size.y, size.x, 0})};
  if (is("ellipse") || is("capsule")) outline.form = Form::round;
  if (is("text")) outline.form = Form::text;
  return outline;
}

void rotate(Outline& outline, double degrees) {
  if (std::fmod(degrees, 90) != 0) {
    if (outline.form != Form::point) outline.form = Form::rotated;
    return;
  }
  for (int turns = (static_cast<int>(std::fmod(degrees, 360) / 90) + 4) % 4; turns > 0; --turns) {
    for (Point& point : outline.points) point = {point.y, -point.x};
  }
}

}  // namespace feelsim::editor
