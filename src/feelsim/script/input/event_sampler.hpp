// Turns timestamped events into frames. Frame k is at k / fps, and sees every event at or before it.
#pragma once

#include <vector>

#include "feelsim/script/input/script_builder.hpp"

namespace feelsim {

struct InputEvent {
  enum class Kind : std::uint8_t { nothing, down, up, axis, flagOn, flagOff };

  double time = 0;  ///< Seconds from frame 0.
  Kind kind = Kind::nothing;
  std::uint16_t subject = 0;  ///< The key, the axis or the flag.
  double value = 0;           ///< Of an axis.
};

/// The script ends with the frame that sees the last event. `events` are in time order and not empty, and `builder`
/// has numbered their keys and axes. Throws `BadValue` past the frame limit.
Script sampleEvents(const std::vector<InputEvent>& events, double fps, ScriptBuilder& builder);

}  // namespace feelsim
