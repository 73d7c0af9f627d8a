#include <algorithm>
#include <cmath>

#include "feelsim/analysis/plot/level_view.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/report/drawing/labels.hpp"
#include "feelsim/report/plot/plot_writer.hpp"

namespace feelsim {
namespace {

void writePlotLine(TextSink& out, std::string_view line) {
  out << line.substr(0, line.find_last_not_of(' ') + 1) << "\n";
}

/// Writes the parts with `gap` between them, on as many lines as they need.
template <class Parts>
void writePlotFlow(TextSink& out, const Parts& parts, std::string_view gap, std::size_t width) {
  std::string line;
  for (const auto& whole : parts) {
    const std::string part = fitLabel(whole, width);
    if (!line.empty() && displayWidth(line) + displayWidth(part) > width) {
      writePlotLine(out, line);
      line.clear();
    }
    line += part + std::string(gap);
  }
  writePlotLine(out, line);
}

/// The level and the paths, in characters that are twice as high as wide.
class LevelCharacters {
 public:
  LevelCharacters(const Plot& plot, std::size_t width) : plot_(plot), view_(levelView(plot)) {
    // A tall level gets more rows, up to one for each height of the body.
    const double mostRows =
        std::clamp(std::ceil((view_.top - view_.bottom) / plot.runs.front().bodySize.y), 20.0, 50.0);
    const auto columns = static_cast<double>(width);
    cell_ = std::max((view_.right - view_.left) / columns, (view_.top - view_.bottom) / mostRows / 2);
    // Put an edge between rows at y = 0, so that what stands on the floor is not drawn inside it.
    view_.bottom = std::floor(view_.bottom / (2 * cell_)) * 2 * cell_;
    const double used = std::clamp(std::ceil((view_.right - view_.left) / cell_), 1.0, columns);
    rows_.assign(
        static_cast<std::size_t>(std::clamp(std::ceil((view_.top - view_.bottom) / (2 * cell_)), 1.0, mostRows + 1)),
        std::string(static_cast<std::size_t>(used), ' '));
  }

  void write(TextSink& out, std::size_t width) {
    std::vector<Shape> shapes = shapesInView(*plot_.script->level, view_);
    // Springs and ladders are drawn last, so that they cover the platforms on their tops.
    std::stable_partition(shapes.begin(), shapes.end(),
                          [](const Shape& shape) { return !hasPlatformOnTop(shape.kind); });
    for (const IgnoredThings& things : plot_.ignored) {
      for (const Box& box : things.boxes) fillIgnored(box);
    }
    for (const Shape& shape : shapes) fill(shape);
    std::vector<std::string> key;
    std::vector<Point> dashes;
    for (std::size_t run = 0; run < plot_.runs.size(); ++run) {
      const char symbol = plot_.runs.size() == 1 ? 'o' : static_cast<char>('1' + run % 9);
      for (const PlotSample& sample : plot_.runs[run].samples) trace(sample.body.position, symbol);
      for (const Point dash : plot_.runs[run].dashes) dashes.push_back(dash);
      key.push_back(std::string{symbol, ' '} +
                    (plot_.runs[run].label.empty() ? (plot_.room ? "start" : "path") : plot_.runs[run].label));
    }
    if (plot_.runs.size() > 1 && !plot_.room) key.emplace_back("o several runs");
    for (const Point dash : dashes) trace(dash, '>');
    if (!dashes.empty()) key.emplace_back("> dash");
    for (const RoleRow& row : roleTable) {
      // The first four roles are in every key.
      if (!row.label.empty() && (row.role <= Role::goal || plot_.script->level->has(row.role)))
        key.push_back(std::string{row.tile, ' '}.append(row.label));
    }
    const auto showsIgnored = [](const std::string& row) { return row.find(ignoredSymbol) != std::string::npos; };
    if (std::any_of(rows_.begin(), rows_.end(), showsIgnored)) key.push_back(std::string{ignoredSymbol} + " no role");
    key.push_back("x " + formatRounded(view_.left, 1) + ".." + formatRounded(view_.right, 1));
    while (rows_.size() > 1 && trim(rows_.back()).empty()) rows_.pop_back();
    const double top = view_.bottom + 2 * cell_ * static_cast<double>(rows_.size());
    key.push_back("y " + formatRounded(view_.bottom, 1) + ".." + formatRounded(top, 1));
    out << "\n";
    for (std::size_t row = rows_.size(); row-- > 0;) writePlotLine(out, rows_[row]);
    writePlotFlow(out, key, "  ", width);
  }

 private:
  static constexpr char ignoredSymbol = '?';

  double columnAt(double x) const { return (x - view_.left) / cell_; }
  double rowAt(double y) const { return (y - view_.bottom) / (2 * cell_); }

  /// The cells whose middles are from `from` to `to`, or one cell for something thinner than that.
  static std::pair<std::size_t, std::size_t> cells(double from, double to, std::size_t count) {
    const auto index = [&](double value) {
      return static_cast<std::size_t>(std::clamp(value, 0.0, static_cast<double>(count)));
    };
    return {index(std::min(std::round(from), std::round(to) - 1)), index(std::round(to))};
  }

  void fillIgnored(const Box& box) {
    if (!overlaps(box, view_)) return;
    const auto [firstColumn, endColumn] = cells(columnAt(box.left), columnAt(box.right), rows_.front().size());
    const auto [firstRow, endRow] = cells(rowAt(box.bottom), rowAt(box.top), rows_.size());
    for (std::size_t row = firstRow; row < endRow; ++row)
      rows_[row].replace(firstColumn, endColumn - firstColumn, endColumn - firstColumn, ignoredSymbol);
  }

  void fill(const Shape& shape) {
    const auto [firstColumn, endColumn] = cells(columnAt(shape.left), columnAt(shape.right), rows_.front().size());
    for (std::size_t column = firstColumn; column < endColumn; ++column) {
      const double x = view_.left + (static_cast<double>(column) + 0.5) * cell_;
      const double top = topAt(shape, x);
      const double bottom = shape.kind == Role::oneWay ? top : shape.bottom;
      const auto [firstRow, endRow] = cells(rowAt(bottom), rowAt(top), rows_.size());
      for (std::size_t row = firstRow; row < endRow; ++row) rows_[row][column] = rowOf(shape.kind).tile;
    }
  }

  void trace(Point feet, char symbol) {
    // The row is rounded as the tops of shapes are, so that feet are in the row above what they stand on.
    const double row = std::round(rowAt(feet.y));
    const double column = columnAt(feet.x);
    if (row < 0 || row >= static_cast<double>(rows_.size())) return;
    std::string& line = rows_[static_cast<std::size_t>(row)];
    if (column < 0 || column >= static_cast<double>(line.size())) return;
    char& cell = line[static_cast<std::size_t>(column)];
    const bool anotherRun = cell == 'o' || (cell >= '1' && cell <= '9' && cell != symbol);
    cell = anotherRun && symbol != '>' ? 'o' : symbol;
  }

  const Plot& plot_;
  Box view_;
  double cell_ = 1;                ///< A character's width in the level.
  std::vector<std::string> rows_;  ///< The rows of characters, from the bottom up.
};

/// As much of the timeline as fits on a line, a character to a frame.
class TimelineCharacters {
 public:
  TimelineCharacters(TextSink& out, FrameSpan frames, std::size_t nameWidth, std::size_t room)
      : out_(out), first_(frames.from), count_(frames.to - frames.from + 1), nameWidth_(nameWidth), room_(room) {}

  void writeRuler() {
    std::string ruler;
    for (Frame frame = first_; frame < first_ + count_; ++frame) {
      const std::string number = std::to_string(frame);
      const std::size_t column = frame - first_;
      const bool crowded = column > 0 && (ruler.size() >= column || column + number.size() > count_);
      if ((column == 0 || frame % 5 == 0) && !crowded) ruler = padRight(ruler, column).append(number);
    }
    writeRow("frame", ruler);
  }

  void writeLane(const PlotLane& lane) {
    constexpr std::string_view symbols = "##~~=";
    std::string bands(count_, '.');
    for (const AxisSpan& span : lane.spans) {
      // A span shorter than a frame still shows.
      const double from = std::min(span.from + 0.5, span.middle());
      put(bands, from, std::max(from, span.to - 0.5), symbols[static_cast<std::size_t>(lane.kind)]);
    }
    std::vector<std::string> fates(lane.rows, std::string(count_, ' '));
    for (const PlotPress& press : lane.presses) {
      put(bands, press.made, press.made, '*');
      put(fates[press.row], press.made, press.arrived, ':');
      put(fates[press.row], press.arrived, press.ended, '-');
    }
    for (const PlotPress& press : lane.presses) put(fates[press.row], press.ended, press.ended, symbolOf(press.fate));
    const auto [low, high] = lane.curve.empty() ? std::pair(0.0, 0.0) : lane.curveRange();
    for (const Point at : lane.curve) {
      put(bands, at.x, at.x, static_cast<char>('0' + (high > low ? std::lround(9 * (at.y - low) / (high - low)) : 0)));
    }
    writeRow(lane.name, bands);
    for (const std::string& row : fates) {
      if (!trim(row).empty()) writeRow("", row);
    }
    std::string names;
    for (const LaneLabel& label : lane.labels) addName(names, label.span.from + 0.5, label.text);
    for (const PlotPress& press : lane.presses) addName(names, press.made, press.command);
    if (!lane.curve.empty()) names = "0 is " + formatRounded(low, 2) + ", and 9 is " + formatRounded(high, 2);
    if (!names.empty()) writeRow("", names);
  }

 private:
  static char symbolOf(Fate fate) {
    if (fate == Fate::fired) return '^';
    return fate == Fate::pending ? '?' : 'x';
  }

  void put(std::string& row, double from, double to, char symbol) const {
    const auto column = [&](double place) {
      return static_cast<std::size_t>(std::clamp(std::floor(place) - first_, 0.0, static_cast<double>(count_)));
    };
    for (std::size_t i = column(from); i < column(to + 1); ++i) row[i] = symbol;
  }

  /// Writes a name under the frame at `place`. It cuts the name before it short, and is itself cut at the line's end.
  void addName(std::string& row, double place, const std::string& name) const {
    if (name.empty() || place < first_ || place >= first_ + count_) return;
    const auto column = static_cast<std::size_t>(place - first_);
    if (column > 0 && displayWidth(row) >= column) {
      while (displayWidth(row) >= column || !isPrintable(row)) row.pop_back();
    }
    row = padRight(row, column) + fitLabel(name, std::max<std::size_t>(room_ - column, 1));
  }

  void writeRow(std::string_view name, const std::string& row) {
    writePlotLine(out_, padRight(fitLabel(name, nameWidth_), nameWidth_ + 1) + row);
  }

  TextSink& out_;
  Frame first_;
  Frame count_;
  std::size_t nameWidth_;
  std::size_t room_;  ///< The columns that are left on a line after the lane's name.
};

std::size_t laneNameWidth(const Plot& plot) {
  std::size_t widest = 0;
  for (const PlotRun& run : plot.runs) {
    for (const PlotLane& lane : run.lanes) widest = std::max(widest, displayWidth(printable(lane.name)));
  }
  return std::min<std::size_t>(widest, 12);
}

}  // namespace

void writePlotText(TextSink& out, const Plot& plot, std::size_t width) {
  width = std::max<std::size_t>(width, 24);
  writePlotLine(out, fitLabel(plot.title, width));
  for (const std::string& note : plot.notes) writePlotFlow(out, split(note, " "), " ", width);
  if (plot.script->level) LevelCharacters(plot, width).write(out, width);
  if (plot.room) return;
  const std::size_t nameWidth = laneNameWidth(plot);
  const auto perLine = static_cast<Frame>((width - nameWidth - 1) / 10 * 10);
  for (Frame first = plot.frames.from; first <= plot.frames.to; first += perLine) {
    TimelineCharacters block(out, {first, std::min(first + perLine - 1, plot.frames.to)}, nameWidth,
                             width - nameWidth - 1);
    out << "\n";
    block.writeRuler();
    for (const PlotRun& run : plot.runs) {
      if (!run.label.empty()) writePlotLine(out, "[" + fitLabel(run.label, width - 2) + "]");
      for (const PlotLane& lane : run.lanes) block.writeLane(lane);
    }
  }
  out << "\n";
  constexpr std::array<std::string_view, 8> key{"* pressed", "= held",  "~ window", ": latency",
                                                "- waiting", "^ fired", "x lost",   "? pending"};
  writePlotFlow(out, key, "  ", width);
}

}  // namespace feelsim
