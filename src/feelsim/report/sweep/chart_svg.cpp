#include <algorithm>
#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/report/drawing/chart_scale.hpp"
#include "feelsim/report/drawing/svg.hpp"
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
    left_ = 48 + std::max(widthOf(up_), widthOf(across_) / 2 - 40);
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

  static double widthOf(const std::vector<std::string>& labels) {
    return Svg::characterWidth * static_cast<double>(widestLabel(labels));
  }

  bool isMap() const { return chart_.axes.size() == 2; }
  double bottom() const { return top_ + plotHeight_; }
  double cellHeight() const { return plotHeight_ / static_cast<double>(up_.size()); }
  double xOf(std::size_t column) const { return left_ + (static_cast<double>(column) + 0.5) * cellWidth_; }
  double yOfRow(std::size_t row) const { return bottom() - (static_cast<double>(row) + 0.5) * cellHeight(); }

  double yOfValue(double value) const {
    const double span = ticks_.back() - ticks_.front();
    return bottom() - 10 - (plotHeight_ - 20) * (span > 0 ? (value - ticks_.front()) / span : 0.5);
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
    for (const std::vector<std::size_t>& line : labelLines(across_, (widthOf(across_) + 8) / cellWidth_)) {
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
    for (const std::size_t i : labelsToShow(up_, 18 / cellHeight())) drawUpTick(yOfRow(i), up_[i]);
    drawColourKey();
    drawFrame(chart_.axes.back().name);
  }

  /// An outline for each band, in cells. Equal neighbours share a rectangle, which keeps a large map small.
  std::vector<std::string> bandOutlines(const ChartSeries& series) const {
    std::vector<std::vector<std::size_t>> columns(across_.size());
    for (std::size_t i = 0; i < series.values.size(); ++i) {
      columns[i / up_.size()].push_back(series.values[i] ? scale_.bandOf(*series.values[i], bands_) : bands_);
    }
    std::vector<std::string> outlines(bands_ + 1);
    for (std::size_t x = 0, xEnd = 0; x < columns.size(); x = xEnd) {
      while (xEnd < columns.size() && columns[xEnd] == columns[x]) ++xEnd;
      for (std::size_t y = 0, yEnd = 0; y < up_.size(); y = yEnd) {
        while (yEnd < up_.size() && columns[x][yEnd] == columns[x][y]) ++yEnd;
        outlines[columns[x][y]] += "M" + std::to_string(x) + " " + std::to_string(y) + "H" + std::to_string(xEnd) +
                                   "V" + std::to_string(yEnd) + "H" + std::to_string(x) + "z";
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
    svg_.closeGroup();
  }

  void drawCellValues(const ChartSeries& series) {
    const auto fits = [&](const std::optional<double>& value) {
      return !value || Svg::textWidth(scale_.text(*value)) + 6 <= cellWidth_;
    };
    if (cellHeight() < 14 || !std::all_of(series.values.begin(), series.values.end(), fits)) return;
    for (std::size_t i = 0; i < series.values.size(); ++i) {
      if (!series.values[i]) continue;
      const bool light = needsLightText(bandColour(scale_.bandOf(*series.values[i], bands_), bands_));
      svg_.text(xOf(i / up_.size()), yOfRow(i % up_.size()), scale_.text(*series.values[i]), Svg::Anchor::middle,
                {{"fill", light ? Svg::paper : Svg::ink}});
    }
  }

  void drawColourKey() {
    const double x = left_ + plotWidth_ + 20;
    const double height = std::min(plotHeight_ - 48, 24 * static_cast<double>(bands_));
    const double band = height / static_cast<double>(bands_);
    const double base = top_ + 22 + height;
    label(x, top_ + 6, chart_.column);
    if (scale_.hasGaps) {
      drawStripes(x, bottom() - 16, 16, 16);
      label(x + 22, bottom() - 8, "no value");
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
    top_ += 8;
    for (std::size_t i = 0; i < up_.size(); ++i) {
      svg_.line(left_, yOfValue(ticks_[i]), left_ + plotWidth_, yOfValue(ticks_[i]), Svg::gridInk);
      drawUpTick(yOfValue(ticks_[i]), up_[i]);
    }
    for (std::size_t i = 0; i < chart_.series.size(); ++i) drawCurve(i);
    drawFrame(chart_.column);
    for (std::size_t i = 0; i < chart_.series.size(); ++i) {
      drawStroke(i, "M" + svgPoint(left_, top_ + 10) + "h44");
      drawMarker(i, left_ + 22, top_ + 10);
      caption(left_ + 52, chart_.series[i].name);
    }
    if (scale_.hasGaps) caption(left_, "A curve breaks off where there is no value.", {{"fill", Svg::faintInk}});
  }

  void drawCurve(std::size_t series) {
    const std::vector<std::optional<double>>& values = chart_.series[series].values;
    const auto follows = [&](std::size_t i) { return i > 0 && values[i - 1]; };
    std::string path;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i]) path += (follows(i) ? "L" : "M") + svgPoint(xOf(i), yOfValue(*values[i]));
    }
    if (!path.empty()) drawStroke(series, path);
    // On a crowded axis the series take turns, so that curves which coincide all show.
    const std::size_t every = values.size() <= 32 ? 1 : values.size() / 10;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const bool alone = !follows(i) && (i + 1 == values.size() || !values[i + 1]);
      const bool due = i % every == series * every / chart_.series.size();
      if (values[i] && (alone || due)) drawMarker(series, xOf(i), yOfValue(*values[i]));
    }
  }

  static std::string_view colourOf(std::size_t series) {
    return Svg::seriesColours[series % Svg::seriesColours.size()];
  }

  /// Three dashes and four markers give each of twelve series a look of its own without colour.
  void drawStroke(std::size_t series, const std::string& path) {
    constexpr std::array<std::string_view, 3> dashes{"none", "8 4", "2 3"};
    svg_.element("path", {{"d", path},
                          {"fill", "none"},
                          {"stroke", colourOf(series)},
                          {"stroke-width", 2},
                          {"stroke-linejoin", "round"},
                          {"stroke-dasharray", dashes[series % dashes.size()]}});
  }

  void drawMarker(std::size_t series, double x, double y) {
    constexpr std::array<std::string_view, 4> shapes{"m-3 0a3 3 0 0 0 6 0a3 3 0 0 0-6 0z", "m-5-5h10v10h-10z",
                                                     "m0-7l6 11h-12z", "m-5-5l10 10m0-10l-10 10"};
    const std::size_t shape = series % shapes.size();
    svg_.element("path", {{"d", "M" + svgPoint(x, y) + std::string(shapes[shape])},
                          {"fill", shape == 0 ? colourOf(series) : "none"},
                          {"stroke", colourOf(series)},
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
