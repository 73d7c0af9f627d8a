// Finds where the levels of a world open into one another.
#pragma once

#include "feelsim/format/editor/level_builder.hpp"

namespace feelsim::editor {

/// Those of sheet `index`: left, right, top and then bottom, each from the origin on. `levels` are by sheet.
std::vector<Doorway> findDoorways(const Drawing& drawing, const std::vector<BuiltLevel>& levels, std::size_t index);

}  // namespace feelsim::editor
