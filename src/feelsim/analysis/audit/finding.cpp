#include "feelsim/analysis/audit/finding.hpp"

#include <algorithm>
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
    "rate-dependent-distance",
    "missing-jump",
    "disturbed-jump",
    "air-jump",
    "long-coyote"};

constexpr std::array<std::string_view, static_cast<std::size_t>(Cause::action) + 1> causeNames{"standing",
                                                                                               "held",
                                                                                               "unspent",
                                                                                               "unlimited",
                                                                                               "air-jumps",
                                                                                               "after-take-off",
                                                                                               "lingering-ground",
                                                                                               "endless-coyote",
                                                                                               "landing",
                                                                                               "between-ticks",
                                                                                               "buffer",
                                                                                               "coyote",
                                                                                               "buffered-tap",
                                                                                               "frames",
                                                                                               "drawn-rate",
                                                                                               "wall",
                                                                                               "hit-stop",
                                                                                               "hitch",
                                                                                               "pause",
                                                                                               "respawn",
                                                                                               "spawn",
                                                                                               "tap",
                                                                                               "ledge",
                                                                                               "history",
                                                                                               "never-rises",
                                                                                               "stated",
                                                                                               "run",
                                                                                               "stop",
                                                                                               "running-jump",
                                                                                               "steering",
                                                                                               "spring",
                                                                                               "action"};

}  // namespace

std::string_view nameOf(Property property) { return propertyNames[static_cast<std::size_t>(property)]; }
std::string_view nameOf(Cause cause) { return causeNames[static_cast<std::size_t>(cause)]; }

std::string Finding::fullName() const {
  std::string name = std::string(nameOf(property)).append("-").append(nameOf(cause));
  if (key.empty()) return name;
  // The name is also used as a file name, so unsafe characters are replaced.
  const auto isUnsafe = [](char c) { return std::string_view(R"(/\:"<>|?)").find(c) != std::string_view::npos; };
  std::replace_copy_if(key.begin(), key.end(), std::back_inserter(name.append("-")), isUnsafe, '_');
  return name;
}

bool Results::has(Property property, Cause cause) const {
  return std::any_of(findings.begin(), findings.end(), [&](const Finding& finding) {
    return finding.property == property && finding.cause == cause && !finding.isNote;
  });
}

std::vector<std::string> findingNames() {
  std::vector<std::string> names(propertyNames.begin(), propertyNames.end());
  for (const std::string_view property : propertyNames) {
    for (const std::string_view cause : causeNames) names.push_back(std::string(property).append("-").append(cause));
  }
  return names;
}

}  // namespace feelsim::audit
