// Reads a scenario's `events`, one at a time. They wait here for `fps`, which a file may give after them.
#pragma once

#include "feelsim/format/json/json_value.hpp"
#include "feelsim/script/input/event_sampler.hpp"

namespace feelsim {

class EventReader {
 public:
  explicit EventReader(ScriptBuilder& builder) : builder_(&builder) {}
  void read(const JsonValue& event);

  /// `list` is where the events stood.
  Script finish(const JsonValue& list, double fps);

  /// The first field that set `grounded` or `wall`, which a world further down the file would forbid.
  const std::string& whereContact() const { return whereContact_; }

 private:
  double readTime(const JsonValue& event);
  void readButton(const JsonValue& event, double time);
  void readFlags(const JsonValue& event, double time);

  ScriptBuilder* builder_;
  std::vector<InputEvent> events_;
  std::vector<AxisValue> axes_;
  double start_ = 0;
  std::string whereContact_;
};

}  // namespace feelsim
