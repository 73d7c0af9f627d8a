#include <algorithm>
#include <cmath>

#include "feelsim/base/text.hpp"
#include "feelsim/report/drawing/labels.hpp"
#include "feelsim/report/sweep/chart_scale.hpp"
#include "feelsim/report/sweep/chart_writer.hpp"

namespace feelsim {
namespace {

/// The first axis runs to the right, and the second axis, or the value, runs up.
class TextChart {
 public:
  TextChart(TextSink& out, const Chart& chart, std::size_t width, bool colour)
      : out_(out), chart_(chart), scale_(chart), width_(std::max<std::size_t>(width, 20)), colour_(colour) {
    if (isMap()) {
      upStride_ = strideFor(chart.axes.back(), 40);
      up_ = labelsOf(chart.axes.back(), upStride_);
    } else {
      labelValues();
    }
    margin_ = widestLabel(up_) + 1;
    const std::size_t room = width_ - margin_ - 1;
    acrossStride_ = strideFor(chart.axes.front(), room);
    across_ = labelsOf(chart.axes.front(), acrossStride_);
    for (const ChartSeries& series : chart.series) {
      for (const auto& value : series.values)
        valueWidth_ = std::max(valueWidth_, value ? scale_.text(*value).size() : 0);
    }
    cellWidth_ = std::min(room / across_.size(), std::max({widestLabel(across_) + 1, valueWidth_ + 2, std::size_t{4}}));
    layOutColumns(room);
  }

  void write() {
    caption(chartTitle(chart_));
    if (isMap()) {
      for (const ChartSeries& series : chart_.series) drawMap(series);
      writeBandKey();
    } else {
      drawCurves();
    }
    for (std::size_t axis = 0; axis < chart_.axes.size(); ++axis) {
      const std::string note = thinningNote(chart_.axes[axis], (axis == 0 ? across_ : up_).size());
      if (!note.empty()) caption(note);
    }
  }

 private:
  static constexpr std::array<std::string_view, 5> shades{"·", "░", "▒", "▓", "█"};
  static constexpr std::string_view markers = "ox+v^sdnzcuw";
  using Canvas = std::vector<std::string>;  ///< The lowest row is first.

  /// A round stride keeps round labels.
  static std::size_t strideFor(const ChartAxis& axis, std::size_t room) {
    std::size_t stride = (axis.labels.size() - 1) / room + 1;
    while (stride > 2 && stride % 5 != 0) ++stride;
    return stride;
  }

  std::vector<std::string> labelsOf(const ChartAxis& axis, std::size_t stride) const {
    std::vector<std::string> labels;
    for (std::size_t i = 0; i < axis.labels.size(); i += stride) labels.push_back(fitLabel(axis.labels[i], width_ / 4));
    return labels;
  }

  void labelValues() {
    const std::size_t rowsPerTick = ticks_.size() > 4 ? 2 : 3;
    up_.resize((ticks_.size() - 1) * rowsPerTick + 1);
    for (std::size_t i = 0; i < ticks_.size() && scale_.hasNumbers; ++i) {
      up_[i * rowsPerTick] = fitLabel(scale_.text(ticks_[i]), width_ / 2);
    }
    valueRows_ = up_.size();
    if (scale_.hasNever) up_.insert(up_.end(), {"", "never"});
  }

  bool isMap() const { return chart_.axes.size() == 2; }
  std::size_t widthOf(std::size_t column) const { return edges_[column + 1] - edges_[column]; }
  std::size_t middleOf(std::size_t column) const { return middles_[column]; }

  /// Uneven values are placed by value, as far as a character for each allows.
  void layOutColumns(std::size_t room) {
    const std::size_t count = across_.size();
    const AxisLayout layout(chart_.axes.front(), static_cast<double>(std::min(room, 2 * count * cellWidth_)));
    const bool byValue = !layout.isEven() && acrossStride_ == 1;
    edges_ = {0};
    for (std::size_t i = 1; i <= count; ++i) {
      const auto edge = byValue ? static_cast<std::size_t>(std::lround(layout.edge(i))) : i * cellWidth_;
      edges_.push_back(std::clamp(edge, edges_.back() + 1, room - (count - i)));
      const auto middle = byValue ? static_cast<std::size_t>(layout.at(static_cast<double>(i - 1)))
                                  : edge - cellWidth_ + cellWidth_ / 2;
      middles_.push_back(std::clamp(middle, edges_[i - 1], edges_[i] - 1));
    }
    isEven_ = !byValue;
  }

  /// "buffer=120ms" for a value that is drawn, and otherwise the two that it lies between.
  void writeCurrent(const ChartSeries& series) {
    std::vector<std::string> parts;
    for (std::size_t axis = 0; axis < series.current.size(); ++axis) {
      const ChartAxis& drawn = chart_.axes[axis];
      const std::string& below = drawn.labels[static_cast<std::size_t>(series.current[axis] + 1e-6)];
      const std::string& above = drawn.labels[static_cast<std::size_t>(std::ceil(series.current[axis] - 1e-6))];
      parts.push_back(drawn.name + (below == above ? ' ' + below : " between " + listOf({below, above}, "and")));
    }
    if (!parts.empty()) caption("  now: " + join(parts, ", "));
  }

  void caption(const std::string& text) { out_ << fitLabel(text, width_) << "\n"; }

  void writeRow(std::size_t row, std::string cells) {
    cells.erase(cells.find_last_not_of(' ') + 1);
    out_ << padLeft(up_[row], margin_ - 1) << (up_[row].empty() ? " │" : " ┤") << cells << "\n";
  }

  /// Also marks the place of each label on the `rule`.
  std::string labelLine(const std::vector<std::size_t>& columns, std::vector<std::string>& rule) const {
    std::string line;
    for (const std::size_t i : columns) {
      const std::size_t size = displayWidth(across_[i]);
      const std::size_t middle = margin_ + 1 + middleOf(i);
      const std::size_t start = std::min(middle - std::min(middle, size / 2), width_ - size);
      if (!line.empty() && start <= displayWidth(line)) continue;
      line = padRight(line, start) + across_[i];
      rule[middleOf(i)] = "┬";
    }
    return line + "\n";
  }

  void writeAcrossAxis() {
    const std::size_t length = edges_.back();
    const double gap = static_cast<double>(widestLabel(across_) + 1) / static_cast<double>(cellWidth_);
    std::vector<std::string> rule(length, "─");
    std::string labels;
    for (const std::vector<std::size_t>& line : labelLines(across_, isEven_ ? gap : 1)) labels += labelLine(line, rule);
    const std::string name = fitLabel(chart_.axes.front().name, width_ - margin_ - 1);
    out_ << std::string(margin_, ' ') << "└" << join(rule, "") << "\n" << labels;
    out_ << std::string(margin_ + 1 + (length - std::min(length, displayWidth(name))) / 2, ' ') << name << "\n";
  }

  /// `text` on the band's colour or shade, `width` columns in all.
  std::string swatch(std::size_t band, const std::string& text, std::size_t width) const {
    const std::size_t before = (width - text.size() + 1) / 2;
    if (colour_) {
      // The 256-colour palette, from pale yellow to dark blue: more terminals have it than have true colour.
      constexpr std::array<int, 9> palette{229, 193, 151, 115, 73, 31, 25, 19, 17};
      const std::size_t step = bands_ > 1 ? band * (palette.size() - 1) / (bands_ - 1) : 0;
      return "\x1b[48;5;" + std::to_string(palette[step]) + (step > 4 ? ";38;5;231m" : ";38;5;16m") +
             padRight(std::string(before, ' ') + text, width) + "\x1b[0m";
    }
    const std::string shade(shades[bands_ > 1 ? band * (shades.size() - 1) / (bands_ - 1) : 0]);
    std::string cell;
    for (std::size_t i = 0; i < width - text.size(); ++i) cell += i + 1 == before ? shade + text : shade;
    return cell;
  }

  void drawMap(const ChartSeries& series) {
    out_ << "\n";
    caption(series.name);
    caption(chart_.axes.back().name);
    const std::size_t rows = chart_.axes.back().labels.size();
    for (std::size_t row = up_.size(); row-- > 0;) {
      std::string cells;
      for (std::size_t column = 0; column < across_.size(); ++column) {
        const std::size_t point = column * acrossStride_ * rows + row * upStride_;
        const std::optional<double>& value = series.values[point];
        const std::size_t width = widthOf(column);
        const std::string text = value && width > valueWidth_ ? scale_.text(*value) : "";
        cells += value ? swatch(scale_.bandOf(*value, bands_), text, width)
                       : std::string(width, series.isNever(point) ? 'x' : ' ');
      }
      writeRow(row, cells);
    }
    writeAcrossAxis();
    writeCurrent(series);
  }

  /// Each band in use, with the least and the most that it stands for.
  void writeBandKey() {
    std::vector<std::optional<std::pair<double, double>>> ranges(bands_);
    for (const ChartSeries& series : chart_.series) {
      for (const std::optional<double>& value : series.values) {
        if (!value) continue;
        auto& range = ranges[scale_.bandOf(*value, bands_)];
        range = std::pair(range ? std::min(range->first, *value) : *value,
                          range ? std::max(range->second, *value) : *value);
      }
    }
    std::size_t used = width_;
    const auto add = [&](const std::string& sample, std::size_t sampleWidth, const std::string& meaning) {
      const std::string text = " " + fitLabel(meaning, width_ - sampleWidth - 1);
      const std::size_t size = sampleWidth + displayWidth(text);
      const bool wraps = used + 3 + size > width_;
      out_ << (wraps ? "\n" : "   ") << sample << text;
      used = wraps ? size : used + 3 + size;
    };
    for (std::size_t band = 0; band < bands_; ++band) {
      if (!ranges[band]) continue;
      const std::string least = scale_.text(ranges[band]->first);
      const std::string most = scale_.text(ranges[band]->second);
      add(swatch(band, "", 2), 2, least == most ? least : join({least, most}, " to "));
    }
    if (scale_.hasNever) add("xx", 2, "never");
    if (scale_.hasGaps) add("blank:", 6, "no value");
    out_ << "\n";
  }

  std::size_t rowOf(double value) const {
    if (valueRows_ == 1) return 0;
    const double part = (value - ticks_.front()) / (ticks_.back() - ticks_.front());
    return static_cast<std::size_t>(std::lround(std::clamp(part, 0.0, 1.0) * static_cast<double>(valueRows_ - 1)));
  }

  void plotSeries(Canvas& canvas, std::size_t series) const {
    const std::vector<std::optional<double>>& values = chart_.series[series].values;
    for (std::size_t column = 0; column < across_.size(); ++column) {
      const std::optional<double>& value = values[column * acrossStride_];
      if (!value && !chart_.series[series].isNever(column * acrossStride_)) continue;
      char& spot = canvas[value ? rowOf(*value) : canvas.size() - 1][middleOf(column)];
      spot = spot == ' ' || spot == '.' ? markers[series % markers.size()] : '*';
      if (!value || column == 0 || !values[(column - 1) * acrossStride_]) continue;
      const double rise = *value - *values[(column - 1) * acrossStride_];
      const std::size_t run = middleOf(column) - middleOf(column - 1);
      for (std::size_t back = 1; back < run; ++back) {
        const double between = *value - rise * static_cast<double>(back) / static_cast<double>(run);
        canvas[rowOf(between)][middleOf(column) - back] = '.';
      }
    }
  }

  std::string inSeriesColour(char mark) const {
    constexpr std::array<int, 6> palette{32, 166, 36, 175, 178, 74};
    const std::size_t series = markers.find(mark);
    if (!colour_ || series == std::string_view::npos) return {mark};
    return "\x1b[1;38;5;" + std::to_string(palette[series % palette.size()]) + "m" + mark + "\x1b[0m";
  }

  void drawCurves() {
    Canvas canvas(up_.size(), std::string(edges_.back(), ' '));
    for (std::size_t series = 0; series < chart_.series.size(); ++series) plotSeries(canvas, series);
    out_ << "\n";
    bool shared = false;
    for (std::size_t row = canvas.size(); row-- > 0;) {
      std::string cells;
      for (const char mark : canvas[row]) cells += inSeriesColour(mark);
      shared = shared || canvas[row].find('*') != std::string::npos;
      writeRow(row, cells);
    }
    writeAcrossAxis();
    out_ << "\n";
    for (std::size_t series = 0; series < chart_.series.size(); ++series) {
      out_ << inSeriesColour(markers[series % markers.size()]) << " "
           << fitLabel(chart_.series[series].name, width_ - 2) << "\n";
      writeCurrent(chart_.series[series]);
    }
    if (shared) caption("* several of these");
    if (scale_.hasGaps) caption("A curve breaks off where there is no value.");
  }

  TextSink& out_;
  const Chart& chart_;
  ChartScale scale_;
  std::size_t width_;
  bool colour_;
  std::size_t bands_ = scale_.bandCount(colour_ ? 9 : shades.size());
  std::vector<double> ticks_ = scale_.ticks(6);
  std::vector<std::string> across_;
  std::vector<std::string> up_;
  std::size_t acrossStride_ = 1;
  std::size_t upStride_ = 1;
  std::size_t margin_ = 0;
  std::size_t valueWidth_ = 1;
  std::size_t cellWidth_ = 1;  ///< Where the values are even.
  std::size_t valueRows_ = 1;
  bool isEven_ = true;
  std::vector<std::size_t> edges_;
  std::vector<std::size_t> middles_;
};

}  // namespace

void writeChartText(TextSink& out, const Chart& chart, std::size_t width, bool colour) {
  TextChart(out, chart, width, colour).write();
}

}  // namespace feelsim
