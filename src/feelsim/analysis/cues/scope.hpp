// What a faster path understands. A run with anything else in it goes to `step`, so a new rule cannot be left out.
#pragma once

#include <string_view>
#include <vector>

#include "feelsim/script/input/script.hpp"
#include "feelsim/script/settings/settings.hpp"

namespace feelsim {

struct Scope {
  std::vector<std::string_view> settings;  ///< By name; one that ends in a dot stands for all that begin so.
  FrameFlags flags = 0;

  /// Whether there is no world, no action has moves, no frame has another flag, and every other setting is at its
  /// default.
  bool covers(const Script& script, const Settings& chosen) const;
};

}  // namespace feelsim
