#include "feelsim/format/editor/tiled/properties.hpp"

#include "feelsim/base/text.hpp"

namespace feelsim::editor {
namespace {

/// An enum of flags is stored as "Hazard,Animated", and each flag counts by itself.
void addEachFlag(Names& names, const std::string& name, const std::string& text) {
  if (text.find(',') == std::string::npos) return;
  for (const std::string_view flag : split(text, ",")) addProperty(names, name, std::string(flag));
}

/// Many games write a switch as a number, so 1 and 0 also count as true and false.
void addAsSwitch(Names& names, const std::string& name, const std::string& number) {
  if (number == "1" || number == "0") addProperty(names, name, number == "1" ? "true" : "false");
}

/// A member of a class goes by its own name, and also by "property.member".
void addMembers(Names& names, const std::string& name, const JsonValue& members) {
  Names inner;
  addProperties(inner, members);
  names.insert(names.end(), inner.begin(), inner.end());
  for (const std::string& member : inner) {
    // Only the nearest class is put in front, so that deep classes do not double the names at each step.
    if (member.find('.') >= member.find('=')) names.push_back(std::string(name).append(".").append(member));
  }
}

void addTyped(Names& names, const std::string& name, const JsonValue& property);

/// JSON stores the members of a class without their types.
void addUntyped(Names& names, const std::string& name, const JsonValue& value) {
  if (value.is(JsonKind::object)) {
    addMembers(names, name, value);
  } else if (value.is(JsonKind::array)) {
    for (const JsonValue item : value.items()) (item.is(JsonKind::object) ? addTyped : addUntyped)(names, name, item);
  } else if (isScalar(value)) {
    const std::string text = value.asScalarText("");
    addProperty(names, name, text);
    (value.is(JsonKind::number) ? addAsSwitch : addEachFlag)(names, name, text);
  }
}

/// `property` may also be an item of a list, which goes by the list's name.
void addTyped(Names& names, const std::string& name, const JsonValue& property) {
  // XML has the members of a class and the items of a list as children, where JSON has them in the value.
  if (const auto members = findSet(property, "properties")) addMembers(names, name, *members);
  for (const JsonValue& item : listIn(property, "items")) addTyped(names, name, item);
  const std::optional<JsonValue> value = findSet(property, "value");
  const std::string type = textIn(property, "type");
  if (!value || isOneOf(type, {"color", "file", "object"})) return;
  if (!isScalar(*value)) return addUntyped(names, name, *value);
  const std::string text = value->asScalarText("");
  const bool isEnum = findSet(property, "propertytype").has_value();
  const bool isNumber = type == "int" || type == "float";
  addProperty(names, name, text);
  if (isEnum && !isNumber) addEachFlag(names, name, text);
  if (isNumber && !isEnum) addAsSwitch(names, name, text);
}

}  // namespace

void addProperties(Names& names, const JsonValue& properties) {
  if (properties.is(JsonKind::object)) {
    for (const JsonValue member : properties.members()) addUntyped(names, member.key(), member);
  } else {
    for (const JsonValue property : properties.items()) addTyped(names, textIn(property, "name"), property);
  }
}

}  // namespace feelsim::editor
