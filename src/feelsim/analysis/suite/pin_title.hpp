// Says what a scenario that `cover` has made pins, such as "a press 6 frames before landing fires".
#pragma once

#include "feelsim/analysis/compare/input.hpp"
#include "feelsim/script/settings/setting_table.hpp"

namespace feelsim::suite {

/// A stretch of the script, and the changed settings that it is there to catch.
struct PinnedPart {
  Frame begin = 0;
  Settings changed;
};

std::string pinTitle(const Setting& setting, const Settings& own, const compare::Input& input,
                     const std::vector<PinnedPart>& parts);

}  // namespace feelsim::suite
