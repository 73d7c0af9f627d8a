#include <algorithm>
#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/report/drawing/labels.hpp"
#include "feelsim/report/plot/plot_writer.hpp"
#include "feelsim/report/plot/svg_panels.hpp"

namespace feelsim {

void PlotPage::mark(Mark shape, Point at, std::string_view colour) {
  // The outlines are in the order of `Mark`, and each starts from the mark's middle.
  constexpr std::array<std::string_view, 8> outlines{"m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
                                                     "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
                                                     "m0-5l4.5 8h-9z",
                                                     "m0-4l4 4-4 4-4-4z",
                                                     "m-4-4l8 8m0-8l-8 8",
                                                     "m0-7l4 12.5-10.5-7.7h13l-10.5 7.7z",
                                                     "m-4.5-3h9l-4.5 8z",
                                                     "m-6-5l5 5-5 5m6-10l5 5-5 5"};
  const std::string_view fill = shape == Mark::ring || shape == Mark::hollowTriangle ? Svg::paper : colour;
  svg.element("path", {{"d", "M" + svgPoint(at.x, at.y) + std::string(outlines[static_cast<std::size_t>(shape)])},
                       {"fill", shape == Mark::chevrons ? "none" : fill},
                       {"stroke", colour},
                       {"stroke-width", shape == Mark::cross || shape == Mark::chevrons ? 2.2 : 1.2}});
}

Point PlotPage::keyEntry(std::string_view text) {
  const double length = 24 + Svg::textWidth(text);
  if (keyX + length > width - margin) endKey();
  const Point symbol{keyX + 9, y + lineHeight / 2};
  svg.text(keyX + 24, symbol.y, text, Svg::Anchor::start, {{"fill", Svg::faintInk}});
  keyX += length + 14;
  return symbol;
}

void PlotPage::endKey() {
  keyX = margin;
  y += lineHeight + 4;
}

void PlotPage::replay(const std::vector<Move>& moves) {
  const double seconds = plot.secondsTo(plot.frames.to + 1);
  if (seconds <= 0) return;
  std::string times = "0";
  std::string values = svgPoint(moves.front().to.x, moves.front().to.y);
  for (std::size_t i = 1; i < moves.size(); ++i) {
    times += ";" + formatRounded(std::min(moves[i].seconds / seconds, 1.0), 6);
    values += ";" + svgPoint(moves[i].to.x, moves[i].to.y);
  }
  svg.element("animateTransform", {{"attributeName", "transform"},
                                   {"type", "translate"},
                                   {"calcMode", "discrete"},
                                   {"dur", formatRounded(seconds, 6) + "s"},
                                   {"repeatCount", "indefinite"},
                                   {"keyTimes", times},
                                   {"values", values}});
}

void writePlotSvg(TextSink& out, const Plot& plot, bool animate) {
  PlotPage page{plot, animate, Svg(plot.title)};
  if (plot.room) {
    constexpr double widestRow = 1'400;
    const Point size{plot.room->right - plot.room->left, plot.room->top - plot.room->bottom};
    const double length = 14 * size.x / plot.runs.front().bodySize.y;
    // A row stays wider than it is tall.
    page.levelRows =
        static_cast<int>(std::clamp(std::min(std::ceil(length / widestRow), size.x / (2 * size.y + 1)), 1.0, 12.0));
    page.width = std::max(page.width, std::min(6'000.0, 144 + length / page.levelRows));
  } else {
    page.width = std::max(page.width, timelinePageWidth(plot));
  }
  page.svg.text(PlotPage::margin, page.y + 6, fitLabel(plot.title, 110), Svg::Anchor::start, {{"font-weight", "bold"}});
  page.y += PlotPage::lineHeight;
  for (const std::string& note : plot.notes) {
    page.svg.text(PlotPage::margin, page.y + 6, note, Svg::Anchor::start, {{"fill", Svg::faintInk}});
    page.y += PlotPage::lineHeight;
  }
  if (plot.script->level) drawLevelPanel(page);
  if (!plot.room) drawTimelinePanel(page);
  page.svg.write(out, page.width, page.y + PlotPage::margin / 2);
}

}  // namespace feelsim
