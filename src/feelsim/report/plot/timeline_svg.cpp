#include <algorithm>
#include <array>
#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/report/drawing/labels.hpp"
#include "feelsim/report/plot/svg_panels.hpp"

namespace feelsim {
namespace {

constexpr double timelineLeft = 112;
constexpr double timelineRightMargin = 32;
constexpr std::string_view lostPressInk = "#b2182b";

std::string_view laneColour(LaneKind kind) {
  constexpr std::array<std::string_view, 5> colours{"#8a9099", "#c9b6dd", "#f5cf7a", "#a9d6f2", "#e0e3e7"};
  return colours[static_cast<std::size_t>(kind)];
}

/// Empty for an action that fired, where the mark says it all.
std::string fateCaption(const PlotPress& press) {
  if (press.fate != Fate::fired && !press.isFateKnown) return "lost";
  if (press.fate != Fate::fired) return (press.command.empty() ? "" : press.command + ' ').append(nameOf(press.fate));
  return press.kind == JumpKind::none ? press.command : std::string(nameOf(press.kind));
}

class TimelinePanel {
 public:
  explicit TimelinePanel(PlotPage& page)
      : page_(page),
        svg_(page.svg),
        plot_(page.plot),
        frameWidth_((page.width - timelineLeft - timelineRightMargin) / plot_.frameCount()) {}

  void draw() {
    page_.y += 8;
    const double top = page_.y;
    for (std::size_t run = 0; run < plot_.runs.size(); ++run) drawRun(run);
    if (page_.animate) drawPlayhead(top);
    drawAxis();
    drawKey();
  }

 private:
  static constexpr double rowHeight = PlotPage::lineHeight;

  double x(double place) const {
    return timelineLeft + (std::clamp(place, plot_.axis().from, plot_.axis().to) - plot_.axis().from) * frameWidth_;
  }

  /// Round frame numbers, far enough apart for labels of this many characters.
  std::vector<Frame> ticks(std::size_t characters) const {
    const double room = static_cast<double>(characters + 2) * Svg::characterWidth;
    const auto step = static_cast<Frame>(roundStep(std::max(1.0, room / frameWidth_)));
    std::vector<Frame> frames;
    for (Frame frame = (plot_.frames.from + step - 1) / step * step; frame <= plot_.frames.to; frame += step) {
      frames.push_back(frame);
    }
    return frames;
  }

  std::vector<Frame> labelledFrames() const { return ticks(std::to_string(plot_.frames.to).size() + 1); }

  /// Round times, each between the middles of the frames that it falls between.
  void drawTimes(double y) {
    const std::vector<double>& times = plot_.script->times;
    const double first = times[plot_.frames.from];
    const double last = times[plot_.frames.to];
    const double room = Svg::textWidth(formatFixed(last, 3)) + 16;
    const double step =
        roundStep(std::max(0.001, (last - first) * room / (frameWidth_ * std::max<Frame>(plot_.frameCount() - 1, 1))));
    double freeFrom = 0;
    Frame frame = plot_.frames.from;
    for (int i = 0; (std::ceil(first / step - 1e-6) + i) * step <= last + 1e-9; ++i) {
      const double time = (std::ceil(first / step - 1e-6) + i) * step;
      while (frame < plot_.frames.to && times[frame + 1] <= time + 1e-9 && times[frame] < time - 1e-9) ++frame;
      const double length = frame < plot_.frames.to ? times[frame + 1] - times[frame] : 0;
      const double at = x(frame + 0.5 + (length > 0 ? (time - times[frame]) / length : 0));
      if (at < freeFrom) continue;
      svg_.text(at, y, formatRounded(time, 3), Svg::Anchor::middle, {{"fill", Svg::faintInk}});
      freeFrom = at + room - 8;
    }
  }

  void drawRun(std::size_t index) {
    const PlotRun& run = plot_.runs[index];
    const std::string_view colour = Svg::colourOf(index);
    if (!run.label.empty()) {
      svg_.rect(PlotPage::margin, page_.y + 4, 10, 10, {{"fill", colour}});
      svg_.text(PlotPage::margin + 16, page_.y + rowHeight / 2, fitLabel(run.label, 100), Svg::Anchor::start,
                {{"font-weight", "bold"}});
      page_.y += rowHeight + 2;
    }
    const double top = page_.y;
    for (const PlotLane& lane : run.lanes) drawBands(lane);
    drawGrid(top);
    double y = top;
    for (const PlotLane& lane : run.lanes) {
      drawPresses(lane, y, colour);
      y += static_cast<double>(lane.rows) * rowHeight;
    }
    page_.y += 8;
  }

  void drawBands(const PlotLane& lane) {
    const double height = static_cast<double>(lane.rows) * rowHeight;
    svg_.text(timelineLeft - 8, page_.y + rowHeight / 2, fitLabel(lane.name, 13), Svg::Anchor::end);
    for (const AxisSpan& span : lane.spans) {
      svg_.rect(x(span.from), page_.y + 2, x(span.to) - x(span.from), height - 4, {{"fill", laneColour(lane.kind)}});
    }
    for (const LaneLabel& label : lane.labels) {
      const auto room = static_cast<std::size_t>((x(label.span.to) - x(label.span.from)) / Svg::characterWidth);
      if (room >= 3) svg_.text(x(label.span.from) + 3, page_.y + rowHeight / 2, fitLabel(label.text, room - 1));
    }
    if (!lane.curve.empty()) drawCurve(lane, height);
    page_.y += height;
    svg_.line(timelineLeft, page_.y, x(plot_.axis().to), page_.y, Svg::gridInk);
  }

  void drawCurve(const PlotLane& lane, double height) {
    const auto [low, high] = lane.curveRange();
    std::string path;
    for (const Point at : lane.curve) {
      const double share = high > low ? (at.y - low) / (high - low) : 0;
      path += (path.empty() ? "M" : "L") + svgPoint(x(at.x), page_.y + height - 4 - share * (height - 8));
    }
    svg_.element("path", {{"d", path}, {"fill", "none"}, {"stroke", Svg::ink}, {"stroke-width", 1.5}});
    svg_.text(timelineLeft - 8, page_.y + 1.5 * rowHeight, formatRounded(low, 1) + " to", Svg::Anchor::end,
              {{"fill", Svg::faintInk}});
    svg_.text(timelineLeft - 8, page_.y + 2.5 * rowHeight, formatRounded(high, 1), Svg::Anchor::end,
              {{"fill", Svg::faintInk}});
  }

  /// A line between frames where they are wide enough to count, and otherwise one at each label.
  void drawGrid(double top) {
    std::string lines;
    const auto add = [&](double place) { lines += "M" + svgPoint(x(place), top) + "V" + formatRounded(page_.y, 2); };
    if (frameWidth_ >= 6) {
      for (Frame frame = plot_.frames.from; frame <= plot_.frames.to + 1; ++frame) add(frame);
    } else {
      for (const Frame frame : labelledFrames()) add(frame + 0.5);
    }
    svg_.element("path", {{"d", lines}, {"stroke", Svg::ink}, {"stroke-opacity", 0.1}});
  }

  void drawPresses(const PlotLane& lane, double top, std::string_view colour) {
    for (auto press = lane.presses.begin(); press != lane.presses.end(); ++press) {
      const double y = top + (static_cast<double>(press->row) + 0.5) * rowHeight;
      drawWait(x(press->made), x(press->arrived), y, colour, true);
      drawWait(x(press->arrived), x(press->ended), y, colour, false);
      if (press->made >= plot_.axis().from) page_.mark(Mark::ring, {x(press->made), y}, colour);
      if (press->ended >= plot_.axis().to) continue;
      const auto next = std::find_if(press + 1, lane.presses.end(), [&](const auto& p) { return p.row == press->row; });
      drawFate(*press, y, next == lane.presses.end() ? page_.width : x(next->made) - 8, colour);
    }
  }

  void drawWait(double from, double to, double y, std::string_view colour, bool delayed) {
    if (from >= to) return;
    svg_.element("path", {{"d", "M" + svgPoint(from, y) + "H" + formatRounded(to, 2)},
                          {"stroke", colour},
                          {"stroke-width", 2},
                          {"stroke-dasharray", delayed ? "2 3" : "none"}});
  }

  void drawFate(const PlotPress& press, double y, double freeTo, std::string_view colour) {
    const Point at{x(press.ended), y};
    const bool lost = press.fate != Fate::fired && press.fate != Fate::pending;
    if (lost) page_.mark(Mark::cross, at, lostPressInk);
    if (press.fate == Fate::fired) page_.mark(Mark::triangle, at, colour);
    if (press.fate == Fate::pending) page_.mark(Mark::dot, at, Svg::faintInk);
    const std::string caption = fateCaption(press);
    if (caption.empty() || at.x + 10 + Svg::textWidth(caption) > freeTo) return;
    svg_.text(at.x + 10, y, caption, Svg::Anchor::start, {{"fill", lost ? lostPressInk : Svg::ink}});
  }

  void drawPlayhead(double top) {
    std::vector<PlotPage::Move> moves;
    for (Frame frame = plot_.frames.from; frame <= plot_.frames.to; ++frame) {
      moves.push_back({plot_.secondsTo(frame), {x(frame + 0.5), 0}});
    }
    // Off the page for a viewer that cannot animate.
    svg_.openGroup({{"transform", "translate(-10 0)"}});
    page_.replay(moves);
    svg_.line(0, top, 0, page_.y, Svg::ink);
    svg_.closeGroup();
  }

  void drawAxis() {
    const double y = page_.y + 4;
    svg_.text(timelineLeft - 32, y, "frame", Svg::Anchor::end);
    svg_.text(timelineLeft - 32, y + rowHeight, "seconds", Svg::Anchor::end, {{"fill", Svg::faintInk}});
    for (const Frame frame : labelledFrames()) {
      svg_.text(x(frame + 0.5), y, std::to_string(frame), Svg::Anchor::middle);
    }
    drawTimes(y + rowHeight);
    page_.y += 2 * rowHeight + 2;
  }

  void drawKey() {
    page_.mark(Mark::ring, page_.keyEntry("pressed"), Svg::ink);
    const Point held = page_.keyEntry("held");
    svg_.rect(held.x - 9, held.y - 6, 18, 12, {{"fill", laneColour(LaneKind::key)}});
    for (const bool delayed : {true, false}) {
      const Point at = page_.keyEntry(delayed ? "latency" : "waiting");
      drawWait(at.x - 9, at.x + 9, at.y, Svg::ink, delayed);
    }
    page_.mark(Mark::triangle, page_.keyEntry("fired"), Svg::ink);
    page_.mark(Mark::cross, page_.keyEntry("lost"), lostPressInk);
    page_.mark(Mark::dot, page_.keyEntry("pending at the end"), Svg::faintInk);
    page_.endKey();
  }

  PlotPage& page_;
  Svg& svg_;
  const Plot& plot_;
  double frameWidth_;
};

}  // namespace

double timelinePageWidth(const Plot& plot) { return timelineLeft + 1.2 * plot.frameCount() + timelineRightMargin; }

void drawTimelinePanel(PlotPage& page) { TimelinePanel(page).draw(); }

}  // namespace feelsim
