// Draws a sweep's chart: curves over one axis, or a heat map for each series over two.
#pragma once

#include "feelsim/analysis/sweep/chart.hpp"
#include "feelsim/base/text_sink.hpp"

namespace feelsim {

/// For a terminal that is `width` characters wide. Without `colour` there are no escape sequences.
void writeChartText(TextSink& out, const Chart& chart, std::size_t width, bool colour);

void writeChartSvg(TextSink& out, const Chart& chart);

}  // namespace feelsim
