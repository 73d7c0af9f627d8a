// What a scenario calls each `Fill`, in that order.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace feelsim {

inline constexpr std::string_view tileCharacters = ".#=XG/\\SH";

/// From `solid` on.
inline std::vector<std::string> solidTypeNames() {
  return {"solid", "oneWay", "hazard", "goal", "slopeUp", "slopeDown", "spring", "ladder"};
}

}  // namespace feelsim
