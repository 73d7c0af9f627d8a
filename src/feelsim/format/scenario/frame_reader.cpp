#include "feelsim/format/scenario/frame_reader.hpp"

#include <algorithm>

#include "feelsim/base/text.hpp"
#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim {
namespace {

std::vector<std::string> frameFieldNames() {
  std::vector<std::string> names{"t", "jump", "keys", "press", "axes", "repeat"};
  for (const NamedFlag& named : namedFlags()) names.push_back(named.name);
  return names;
}

}  // namespace

bool readFlagField(const JsonValue& field, FrameFlags which) {
  if (which == flag::facingLeft) {
    if (!field.is(JsonKind::text)) field.failExpected(R"("left" or "right")");
    return field.reading([&] { return parseChoice(field.asText(), {"left", "right"}); }) == 0;
  }
  if (which != flag::wall || !field.is(JsonKind::text)) return field.asFlag();
  field.reading([&] { return parseChoice(field.asText(), {"left", "right"}); });
  return true;
}

void readAxes(const JsonValue& object, ScriptBuilder& builder, std::vector<AxisValue>& axes) {
  axes.clear();
  for (const JsonValue member : object.members()) {
    const auto axis = located([&] { return member.whereKey(); }, [&] { return builder.axis(member.key()); });
    const auto place = std::partition_point(axes.begin(), axes.end(), [&](const AxisValue& other) {
      return builder.axisName(other.axis) < builder.axisName(axis);
    });
    if (place != axes.end() && place->axis == axis) {
      throw Error(member.whereKey(), "the axis " + inQuotes(builder.axisName(axis)) + " is given twice; keep one");
    }
    axes.insert(place, {axis, member.asNumber(-1, 1)});
  }
}

void FrameReader::read(const JsonValue& frame) {
  entry_.clear();
  for (const JsonValue field : frame.members()) readField(field);
  frame.reading([&] { builder_->add(entry_, [&] { return frame.require("t").where(); }); });
}

void FrameReader::readField(const JsonValue& field) {
  const std::string_view name = field.key();
  if (name == "t") {
    entry_.time = field.asNumber();
  } else if (name == "jump") {
    entry_.jump = field.asFlag();
  } else if (name == "keys") {
    readKeys(field, entry_.held);
  } else if (name == "press") {
    readKeys(field, entry_.presses);
  } else if (name == "repeat") {
    entry_.repeat = static_cast<std::size_t>(field.asWhole(1, limits::frames));
  } else {
    for (const NamedFlag& named : namedFlags()) {
      if (named.name != name) continue;
      if (readFlagField(field, named.flag)) entry_.flags |= named.flag;
      if (whereContact_.empty() && (entry_.flags & flag::contacts) != 0) whereContact_ = field.where();
      return;
    }
    if (name != "axes") field.failUnknownKey(frameFieldNames());
    readAxes(field, *builder_, entry_.axes);
  }
}

void FrameReader::readKeys(const JsonValue& list, std::vector<Key>& keys) {
  for (const JsonValue name : list.items()) keys.push_back(name.reading([&] { return builder_->key(name.asText()); }));
}

}  // namespace feelsim
