// Reads a scenario's `frames`, one entry at a time, or its `timeline`.
#pragma once

#include "feelsim/format/json/json_value.hpp"
#include "feelsim/script/input/script_builder.hpp"

namespace feelsim {

/// Reads a flag's value. A wall may also be given by its side, and facing must be given that way.
bool readFlagField(const JsonValue& field, FrameFlags which);

/// Replaces `axes` with the axes that `object` gives, in name order.
void readAxes(const JsonValue& object, ScriptBuilder& builder, std::vector<AxisValue>& axes);

class FrameReader {
 public:
  explicit FrameReader(ScriptBuilder& builder) : builder_(&builder) {}
  void read(const JsonValue& frame);

  /// Returns where the first field that set `grounded` or `wall` is. A world further down the file would forbid it.
  const std::string& whereContact() const { return whereContact_; }

 private:
  void readField(const JsonValue& field);
  void readKeys(const JsonValue& list, std::vector<Key>& keys);

  ScriptBuilder* builder_;
  FrameEntry entry_;
  std::string whereContact_;
};

/// Reads a scenario's `timeline`, which has one string a field and one character a frame.
void readTimeline(const JsonValue& timeline, ScriptBuilder& builder);

}  // namespace feelsim
