#include "feelsim/analysis/audit/finding.hpp"

#include <array>

namespace feelsim::audit {
namespace {

constexpr std::array<std::string_view, static_cast<std::size_t>(Property::longCoyote) + 1> propertyNames{
    "phantom-jump",
    "double-fire",
    "extra-jump",
    "eaten-on-ground",
    "stale-press",
    "unstable-window",
    "rate-dependent-window",
    "wrong-window",
    "wrong-latency",
    "uneven-height",
    "rate-dependent-height",
    "air-jump",
    "long-coyote"};

constexpr std::array<std::string_view, static_cast<std::size_t>(Cause::spawn) + 1> causeNames{
    "standing",       "held",    "unspent",       "unlimited", "air-jumps", "after-take-off", "lingering-ground",
    "endless-coyote", "landing", "between-ticks", "buffer",    "coyote",    "buffered-tap",   "frames",
    "drawn-rate",     "wall",    "hit-stop",      "hitch",     "pause",     "respawn",        "spawn"};

}  // namespace

std::string_view nameOf(Property property) { return propertyNames[static_cast<std::size_t>(property)]; }
std::string_view nameOf(Cause cause) { return causeNames[static_cast<std::size_t>(cause)]; }

std::vector<std::string> findingNames() {
  std::vector<std::string> names(propertyNames.begin(), propertyNames.end());
  for (const std::string_view property : propertyNames) {
    for (const std::string_view cause : causeNames) names.push_back(std::string(property).append("-").append(cause));
  }
  return names;
}

}  // namespace feelsim::audit
