// Builds a script entry by entry. Every way of writing frames goes through here, so all agree on what a press is.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "feelsim/script/input/script.hpp"

namespace feelsim {

struct AxisValue {
  std::uint16_t axis = 0;
  double value = 0;
};

/// One frame as a file gives it, lasting `repeat` frames.
struct FrameEntry {
  std::optional<double> time;
  FrameFlags flags = 0;
  bool jump = false;
  std::vector<Key> presses;
  std::vector<Key> held;
  std::size_t repeat = 1;
  std::vector<AxisValue> axes;  ///< The others are at 0.

  /// Back to an empty frame, keeping the lists' memory.
  void clear();
};

class ScriptBuilder {
 public:
  /// The key with this name, added if it is new. Throws `BadValue`.
  Key key(std::string_view name) { return addKey(script_.keyNames, name); }

  /// The same for an axis.
  std::uint16_t axis(std::string_view name);
  const std::string& axisName(std::uint16_t axis) const { return script_.axisNames[axis]; }

  /// `whereTime` says where the entry's time was written, in case it turns out to run backwards.
  /// Throws `BadValue` past the frame limit.
  void add(
      const FrameEntry& entry, const std::function<std::string()>& whereTime = [] { return "script"; });

  Frame frameCount() const { return script_.frameCount(); }

  /// Fills in the times that were left out. `fps` comes last because a file may give it after its frames.
  Script finish(double fps);

 private:
  /// A given time after frames without one: whether it runs backwards depends on `fps`.
  struct UncheckedTime {
    Frame frame;
    std::string where;
  };

  void addTime(const FrameEntry& entry, const std::function<std::string()>& whereTime);
  void addButtons(const FrameEntry& entry, Frame frame);
  void addAxes(const FrameEntry& entry, Frame frame);

  Script script_;
  Keys held_;
  std::vector<AxisValue> axes_;  ///< Of the entry before.
  std::vector<UncheckedTime> unchecked_;
};

}  // namespace feelsim
