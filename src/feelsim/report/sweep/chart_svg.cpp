#include <algorithm>
#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/report/drawing/labels.hpp"
#include "feelsim/report/drawing/svg.hpp"
#include "feelsim/report/sweep/chart_scale.hpp"
#include "feelsim/report/sweep/chart_writer.hpp"

namespace feelsim {
namespace {

std::string hexColour(const std::array<int, 3>& colour) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text = "#";
  for (const int part : colour) {
    text += digits[static_cast<std::size_t>(part / 16)];
    text += digits[static_cast<std::size_t>(part % 16)];
  }
  return text;
}

/// The first axis runs to the right, and the second axis, or the value, runs up.
class SvgChart {
 public:
  explicit SvgChart(const Chart& chart) : chart_(chart), scale_(chart), svg_(chartTitle(chart)) {
    for (const std::string& label : chart.axes.front().labels) across_.push_back(fitLabel(label, longestLabel));
    if (isMap()) {
      for (const std::string& label : chart.axes.back().labels) up_.push_back(fitLabel(label, longestLabel));
    } else if (scale_.hasNumbers) {
      for (const double tick : ticks_) up_.push_back(scale_.text(tick));
    }
    left_ = 48 + std::max({widthOf(up_), widthOf(across_) / 2 - 40, scale_.hasNever ? Svg::textWidth("never") : 0});
    cellWidth_ = std::min(plotWidth_ / static_cast<double>(across_.size()), isMap() ? 120 : plotWidth_);
    plotWidth_ = cellWidth_ * static_cast<double>(across_.size());
    if (isMap()) plotHeight_ = std::clamp(32 * static_cast<double>(up_.size()), 128.0, 448.0);
  }

  void write(TextSink& out) {
    caption(16, chartTitle(chart_), {{"font-weight", "bold"}});
    for (const ChartAxis& axis : chart_.axes) {
      const std::string note = thinningNote(axis, axis.labels.size());
      if (!note.empty()) caption(16, note, {{"fill", Svg::faintInk}});
    }
    if (isMap()) {
      for (const ChartSeries& series : chart_.series) drawMap(series);
    } else {
      drawCurves();
    }
    svg_.write(out, std::max(right_, left_ + plotWidth_ + widthOf(across_) / 2) + 16, top_ + 8);
  }

 private:
  static constexpr std::size_t longestLabel = 24;
  static constexpr std::string_view neverInk = "#b2182b";
  static constexpr std::string_view neverPaper = "#f7d4d0";

  static double widthOf(const std::vector<std::string>& labels) {
    return Svg::characterWidth * static_cast<double>(widestLabel(labels));
  }

  bool isMap() const { return chart_.axes.size() == 2; }
  double bottom() const { return top_ + plotHeight_; }
  double cellHeight() const { return plotHeight_ / static_cast<double>(up_.size()); }
  double xOf(std::size_t column) const { return left_ + acrossLayout().at(static_cast<double>(column)); }
  double yOfRow(std::size_t row) const { return bottom() - upLayout().at(static_cast<double>(row)); }
  AxisLayout acrossLayout() const { return {chart_.axes.front(), plotWidth_}; }
  AxisLayout upLayout() const { return {chart_.axes.back(), plotHeight_}; }
  double yOfNever() const { return top_ + 13; }

  double yOfValue(double value) const {
    const double span = ticks_.back() - ticks_.front();
    return bottom() - 10 -
           (plotHeight_ - 20 - (scale_.hasNever ? 32 : 0)) * (span > 0 ? (value - ticks_.front()) / span : 0.5);
  }

  /// Text that the picture widens for.
  void label(double x, double y, const std::string& text, Svg::Attributes more = {}) {
    svg_.text(x, y, text, Svg::Anchor::start, more);
    right_ = std::max(right_, x + Svg::textWidth(text));
  }

  void caption(double x, const std::string& text, Svg::Attributes more = {}) {
    label(x, top_ + 10, fitLabel(text, 84), more);
    top_ += 20;
  }

  void drawUpTick(double y, const std::string& text) {
    svg_.line(left_ - 4, y, left_, y, Svg::faintInk);
    svg_.text(left_ - 8, y, text, Svg::Anchor::end);
  }

  /// Also moves on to the space below the plot.
  void drawFrame(const std::string& upName) {
    svg_.rect(left_, top_, plotWidth_, plotHeight_, {{"fill", "none"}, {"stroke", Svg::faintInk}});
    double below = bottom();
    const double gap = widthOf(across_) + 8;
    const AxisLayout layout = acrossLayout();
    for (const std::vector<std::size_t>& line :
         layout.isEven() ? labelLines(across_, gap / cellWidth_)
                         : std::vector<std::vector<std::size_t>>{labelsApart(layout.middles(), gap)}) {
      below += 15;
      for (const std::size_t i : line) {
        svg_.line(xOf(i), bottom(), xOf(i), bottom() + 4, Svg::faintInk);
        svg_.text(xOf(i), below, across_[i], Svg::Anchor::middle);
      }
    }
    const auto room = [](double length) { return static_cast<std::size_t>((length + 48) / Svg::characterWidth); };
    svg_.text(left_ + plotWidth_ / 2, below + 20, fitLabel(chart_.axes.front().name, room(plotWidth_)),
              Svg::Anchor::middle);
    svg_.text(0, 0, fitLabel(upName, room(plotHeight_)), Svg::Anchor::middle,
              {{"transform", "translate(" + svgPoint(22, top_ + plotHeight_ / 2) + ") rotate(-90)"}});
    top_ = below + 34;
  }

  void drawMap(const ChartSeries& series) {
    top_ += 4;
    caption(left_, series.name);
    top_ += 4;
    drawCells(series);
    drawCellValues(series);
    for (const std::size_t i :
         upLayout().isEven() ? labelsToShow(up_, 18 / cellHeight()) : labelsApart(upLayout().middles(), 14))
      drawUpTick(yOfRow(i), up_[i]);
    drawColourKey();
    if (!series.current.empty()) {
      drawCurrentMark(left_ + acrossLayout().at(series.current[0]), bottom() - upLayout().at(series.current[1]));
    }
    drawFrame(chart_.axes.back().name);
    drawMapKey(series);
  }

  /// Wide enough to go round a cell's number, and ringed in white to show on any colour.
  void drawCurrentMark(double x, double y, double radius = 13) {
    for (const bool isHalo : {true, false}) {
      svg_.element("circle", {{"cx", x},
                              {"cy", y},
                              {"r", radius},
                              {"fill", "none"},
                              {"stroke", isHalo ? Svg::paper : Svg::ink},
                              {"stroke-width", isHalo ? 4 : 1.5}});
    }
  }

  void drawMapKey(const ChartSeries& series) {
    if (series.current.empty()) return;
    drawCurrentMark(left_ + 8, top_ + 10, 6);
    caption(left_ + 22, "the current setting", {{"fill", Svg::faintInk}});
  }

  /// An outline for each band and then for "never", in cells. Equal neighbours share a rectangle, which keeps a large
  /// map small.
  std::vector<std::string> bandOutlines(const ChartSeries& series) const {
    std::vector<std::vector<std::size_t>> columns(across_.size());
    for (std::size_t i = 0; i < series.values.size(); ++i) {
      columns[i / up_.size()].push_back(series.values[i] ? scale_.bandOf(*series.values[i], bands_)
                                                         : bands_ + (series.isNever(i) ? 0 : 1));
    }
    std::vector<std::string> outlines(bands_ + 2);
    const AxisLayout across = acrossLayout();
    const AxisLayout up = upLayout();
    const auto xText = [&](std::size_t index) { return formatRounded(across.edge(index) / cellWidth_, 3); };
    const auto yText = [&](std::size_t index) { return formatRounded(up.edge(index) / cellHeight(), 3); };
    for (std::size_t x = 0, xEnd = 0; x < columns.size(); x = xEnd) {
      while (xEnd < columns.size() && columns[xEnd] == columns[x]) ++xEnd;
      for (std::size_t y = 0, yEnd = 0; y < up_.size(); y = yEnd) {
        while (yEnd < up_.size() && columns[x][yEnd] == columns[x][y]) ++yEnd;
        outlines[columns[x][y]] +=
            "M" + xText(x) + " " + yText(y) + "H" + xText(xEnd) + "V" + yText(yEnd) + "H" + xText(x) + "z";
      }
    }
    outlines.pop_back();
    return outlines;
  }

  /// Stripes show through wherever there is no number.
  void drawStripes(double x, double y, double width, double height) {
    std::string path;
    for (int i = 1; 6 * i < width + height; ++i) {
      const double along = 6 * i;
      path += "M" + svgPoint(x + std::min(along, width), y + std::max(0.0, along - width)) + "L" +
              svgPoint(x + std::max(0.0, along - height), y + std::min(along, height));
    }
    svg_.element("path", {{"d", path}, {"stroke", "#bbbbbb"}});
  }

  void drawCells(const ChartSeries& series) {
    if (scale_.hasGaps) drawStripes(left_, top_, plotWidth_, plotHeight_);
    const std::string size = formatRounded(cellWidth_, 5) + " " + formatRounded(-cellHeight(), 5);
    svg_.openGroup({{"transform", "translate(" + svgPoint(left_, bottom()) + ") scale(" + size + ")"},
                    {"shape-rendering", "crispEdges"}});
    const std::vector<std::string> outlines = bandOutlines(series);
    for (std::size_t band = 0; band < bands_; ++band) {
      if (outlines[band].empty()) continue;
      svg_.element("path", {{"fill", hexColour(bandColour(band, bands_))}, {"d", outlines[band]}});
    }
    if (!outlines.back().empty()) svg_.element("path", {{"fill", neverPaper}, {"d", outlines.back()}});
    svg_.closeGroup();
  }

  void drawCellValues(const ChartSeries& series) {
    const AxisLayout across = acrossLayout();
    const AxisLayout up = upLayout();
    const auto textOf = [&](std::size_t i) {
      if (series.values[i]) return scale_.text(*series.values[i]);
      return std::string(series.isNever(i) ? "×" : "");
    };
    const auto fits = [&](std::size_t i) {
      return Svg::textWidth(textOf(i)) + 6 <= across.cell(i / up_.size()) && up.cell(i % up_.size()) >= 14;
    };
    // On an even grid, a few numbers among blank cells would look as if they meant more.
    for (std::size_t i = 0; across.isEven() && up.isEven() && i < series.values.size(); ++i) {
      if (!fits(i)) return;
    }
    for (std::size_t i = 0; i < series.values.size(); ++i) {
      if (textOf(i).empty() || !fits(i)) continue;
      const bool light =
          series.values[i] && needsLightText(bandColour(scale_.bandOf(*series.values[i], bands_), bands_));
      const std::string_view ink = light ? Svg::paper : Svg::ink;
      const std::size_t column = i / up_.size();
      const double half = Svg::textWidth(textOf(i)) / 2 + 2;
      const double x =
          std::clamp(xOf(column), left_ + across.edge(column) + half, left_ + across.edge(column + 1) - half);
      svg_.text(x, bottom() - up.edge(i % up_.size()) - up.cell(i % up_.size()) / 2, textOf(i), Svg::Anchor::middle,
                {{"fill", series.isNever(i) ? neverInk : ink}});
    }
  }

  void drawColourKey() {
    const double x = left_ + plotWidth_ + 20;
    const double height =
        std::min(plotHeight_ - (scale_.hasGaps && scale_.hasNever ? 68 : 48), 24 * static_cast<double>(bands_));
    const double band = height / static_cast<double>(bands_);
    const double base = top_ + 22 + height;
    label(x, top_ + 6, chart_.column);
    if (scale_.hasGaps) {
      drawStripes(x, bottom() - 16, 16, 16);
      label(x + 22, bottom() - 8, "no value");
    }
    if (scale_.hasNever) {
      const double y = bottom() - (scale_.hasGaps ? 36 : 16);
      svg_.rect(x, y, 16, 16, {{"fill", neverPaper}, {"stroke", neverInk}});
      label(x + 22, y + 8, "never", {{"fill", neverInk}});
    }
    if (!scale_.hasNumbers) return;
    for (std::size_t i = 0; i < bands_; ++i) {
      svg_.rect(x, base - band * static_cast<double>(i + 1), 16, band,
                {{"fill", hexColour(bandColour(i, bands_))}, {"shape-rendering", "crispEdges"}});
    }
    const auto yOf = [&](double value) {
      return base - band / 2 - (bands_ > 1 ? (height - band) * (value - scale_.low) / (scale_.high - scale_.low) : 0);
    };
    std::vector<double> marks{scale_.low};
    for (const double tick : ticks_) {
      if (yOf(marks.back()) - yOf(tick) >= 13 && yOf(tick) - yOf(scale_.high) >= 13) marks.push_back(tick);
    }
    if (bands_ > 1) marks.push_back(scale_.high);
    for (const double mark : marks) {
      svg_.line(x + 16, yOf(mark), x + 19, yOf(mark), Svg::faintInk);
      label(x + 22, yOf(mark), scale_.text(mark));
    }
  }

  void drawCurves() {
    top_ += 16;
    for (std::size_t i = 0; i < up_.size(); ++i) {
      svg_.line(left_, yOfValue(ticks_[i]), left_ + plotWidth_, yOfValue(ticks_[i]), Svg::gridInk);
      drawUpTick(yOfValue(ticks_[i]), up_[i]);
    }
    if (scale_.hasNever) {
      svg_.rect(left_, top_, plotWidth_, 26, {{"fill", neverPaper}});
      svg_.text(left_ - 8, yOfNever(), "never", Svg::Anchor::end, {{"fill", neverInk}});
    }
    for (std::size_t i = 0; i < chart_.series.size(); ++i) drawCurrentLine(i);
    for (std::size_t i = 0; i < chart_.series.size(); ++i) drawCurve(i);
    drawFrame(chart_.column);
    for (std::size_t i = 0; i < chart_.series.size(); ++i) {
      drawStroke(i, "M" + svgPoint(left_, top_ + 10) + "h44");
      drawMarker(i, left_ + 22, top_ + 10);
      caption(left_ + 52, chart_.series[i].name);
    }
    if (scale_.hasGaps) caption(left_, "A curve breaks off where there is no value.", {{"fill", Svg::faintInk}});
  }

  /// In the series' colour, unless all have the same setting.
  void drawCurrentLine(std::size_t series) {
    const std::vector<double>& current = chart_.series[series].current;
    const auto isAlike = [&](const ChartSeries& other) { return other.current == current; };
    const bool isShared = std::all_of(chart_.series.begin(), chart_.series.end(), isAlike);
    if (current.empty() || (isShared && series > 0)) return;
    const double x = left_ + acrossLayout().at(current[0]);
    const std::string_view colour = isShared ? Svg::ink : Svg::colourOf(series);
    svg_.element("path", {{"d", "M" + svgPoint(x, top_) + "V" + formatRounded(bottom(), 2)},
                          {"stroke", colour},
                          {"stroke-dasharray", "2 3"}});
    svg_.text(x, top_ - 8, "now", Svg::Anchor::middle, {{"fill", colour}});
  }

  void drawCurve(std::size_t series) {
    const std::vector<std::optional<double>>& values = chart_.series[series].values;
    const auto follows = [&](std::size_t i) { return i > 0 && values[i - 1]; };
    std::string path;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i]) path += (follows(i) ? "L" : "M") + svgPoint(xOf(i), yOfValue(*values[i]));
    }
    const auto isNever = [&](std::size_t i) { return i < values.size() && chart_.series[series].isNever(i); };
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (isNever(i)) path += (isNever(i - 1) ? "L" : "M") + svgPoint(xOf(i), yOfNever());
    }
    if (!path.empty()) drawStroke(series, path);
    // On a crowded axis the series take turns, so that curves which coincide all show.
    const std::size_t every = values.size() <= 32 ? 1 : values.size() / 10;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const bool alone = !follows(i) && (i + 1 == values.size() || !values[i + 1]);
      const bool due = i % every == series * every / chart_.series.size();
      if (values[i] && (alone || due)) drawMarker(series, xOf(i), yOfValue(*values[i]));
      if (isNever(i) && (due || !isNever(i - 1) || !isNever(i + 1))) drawMarker(series, xOf(i), yOfNever());
    }
  }

  /// Three dashes and four markers give each of twelve series a look of its own without colour.
  void drawStroke(std::size_t series, const std::string& path) {
    constexpr std::array<std::string_view, 3> dashes{"none", "8 4", "2 3"};
    svg_.element("path", {{"d", path},
                          {"fill", "none"},
                          {"stroke", Svg::colourOf(series)},
                          {"stroke-width", 2},
                          {"stroke-linejoin", "round"},
                          {"stroke-dasharray", dashes[series % dashes.size()]}});
  }

  void drawMarker(std::size_t series, double x, double y) {
    constexpr std::array<std::string_view, 4> shapes{"m-3 0a3 3 0 0 0 6 0a3 3 0 0 0-6 0z", "m-5-5h10v10h-10z",
                                                     "m0-7l6 11h-12z", "m-5-5l10 10m0-10l-10 10"};
    const std::size_t shape = series % shapes.size();
    svg_.element("path", {{"d", "M" + svgPoint(x, y) + std::string(shapes[shape])},
                          {"fill", shape == 0 ? Svg::colourOf(series) : "none"},
                          {"stroke", Svg::colourOf(series)},
                          {"stroke-width", 1.5}});
  }

  const Chart& chart_;
  ChartScale scale_;
  std::size_t bands_ = scale_.bandCount(32);
  std::vector<double> ticks_ = scale_.ticks(8);
  Svg svg_;
  std::vector<std::string> across_;
  std::vector<std::string> up_;
  double left_ = 0;
  double right_ = 0;
  double top_ = 12;  ///< Of what is drawn next.
  double plotWidth_ = 560;
  double plotHeight_ = 300;
  double cellWidth_ = 0;
};

}  // namespace

void writeChartSvg(TextSink& out, const Chart& chart) { SvgChart(chart).write(out); }

}  // namespace feelsim
