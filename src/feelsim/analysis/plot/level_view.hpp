// The part of a level that a plot shows.
#pragma once

#include <vector>

#include "feelsim/analysis/plot/plot.hpp"

namespace feelsim {

/// A box round the paths, and round all the tiles if they are few. The plot's script must have a level.
Box levelView(const Plot& plot);

/// The same box, made wider about its middle.
Box widenedTo(const Box& box, double width);

/// The shapes in `view`, cut to its sides and bottom, with like neighbours merged.
std::vector<Shape> shapesInView(const Level& level, const Box& view);

}  // namespace feelsim
