// Draws a plot, as SVG or for a terminal.
#pragma once

#include "feelsim/analysis/plot/plot.hpp"
#include "feelsim/base/text_sink.hpp"

namespace feelsim {

/// With `animate`, the bodies and a line across the timeline move at real speed, in a loop.
void writePlotSvg(TextSink& out, const Plot& plot, bool animate);

/// A timeline longer than `width` columns is wrapped.
void writePlotText(TextSink& out, const Plot& plot, std::size_t width);

}  // namespace feelsim
