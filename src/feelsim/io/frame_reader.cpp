#include "feelsim/io/frame_reader.hpp"

#include "feelsim/sim/setting_value.hpp"

namespace feelsim {
namespace {

bool readFlagField(const JsonValue& field, FrameFlags which) {
  if (which != flag::wall || !field.is(JsonKind::text)) return field.asFlag();
  field.reading([&] { return parseChoice(field.asText(), {"left", "right"}); });
  return true;
}

std::vector<std::string> frameFieldNames() {
  std::vector<std::string> names{"t", "jump", "keys", "press", "repeat"};
  for (const NamedFlag& named : namedFlags()) names.push_back(named.name);
  return names;
}

}  // namespace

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
      if (whereContact_.empty() && (entry_.flags & (flag::grounded | flag::wall)) != 0) whereContact_ = field.where();
      return;
    }
    field.failUnknownKey(frameFieldNames());
  }
}

void FrameReader::readKeys(const JsonValue& list, std::vector<Key>& keys) {
  for (const JsonValue name : list.items()) keys.push_back(name.reading([&] { return builder_->key(name.asText()); }));
}

}  // namespace feelsim
