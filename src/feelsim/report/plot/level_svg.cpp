#include <algorithm>
#include <cmath>

#include "feelsim/analysis/plot/level_view.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/report/drawing/labels.hpp"
#include "feelsim/report/plot/svg_panels.hpp"

namespace feelsim {
namespace {

struct ToneStyle {
  std::string_view name;
  std::string_view colour;
};

/// The name in the key and the colour of each tone, in the order of `Tone`.
constexpr std::array<ToneStyle, 8> toneStyles{{{"window under 75 ms", "#c1121f"},
                                               {"window under 200 ms", "#e69f00"},
                                               {"wider window", "#009e73"},
                                               {"out of reach", "#3d4248"},
                                               {"not reached before giving up", "#8a7fa8"},
                                               {"nearest miss", "#c1121f"},
                                               {"trap", "#9d0f8e"},
                                               {"way into a trap", "#d98fd1"}}};

/// Returns the mark for an event. An `end` has none, since the body is drawn there.
std::optional<Mark> markOf(const PathEvent& event) {
  switch (event.kind) {
    case PathEventKind::takeoff: return event.byJump ? Mark::triangle : Mark::hollowTriangle;
    case PathEventKind::apex: return Mark::diamond;
    case PathEventKind::land: return Mark::dot;
    case PathEventKind::goal: return Mark::star;
    case PathEventKind::hazard: return Mark::cross;
    default: return std::nullopt;
  }
}

class LevelPanel {
 public:
  explicit LevelPanel(PlotPage& page)
      : page_(page), svg_(page.svg), view_(levelView(page.plot)), width_(page.width - left - 32) {
    view_.right = view_.left + (view_.right - view_.left) / page.levelRows;
    const double tall = view_.top - view_.bottom;
    // A tall level gets a taller and narrower panel, rather than a body too small to see.
    const double wanted =
        std::clamp(tall * leastBodyHeight / page.plot.runs.front().bodySize.y, usualHeight, mostHeight);
    scale_ = std::min(width_ / (view_.right - view_.left), wanted / tall);
    if (tall > view_.right - view_.left) width_ = std::max(leastWidth, (view_.right - view_.left) * scale_);
    if (page.levelRows > 1) width_ = (view_.right - view_.left) * scale_;
    view_ = widenedTo(view_, width_ / scale_);
    height_ = (view_.top - view_.bottom) * scale_;
  }

  void draw() {
    drawLegend();
    const Box first = view_;
    const double length = first.right - first.left;
    for (int row = 0; row < page_.levelRows; ++row) {
      view_ = {first.left + row * length, first.bottom, first.right + row * length, first.top};
      drawRow(row == 0 ? "level" : "level" + std::to_string(row + 1));
    }
    drawKey(shapesInView(*page_.plot.script->level, around(first, view_)));
  }

 private:
  void drawRow(const std::string& id) {
    const std::vector<PlotRun>& runs = page_.plot.runs;
    top_ = page_.y + 6;
    svg_.open("clipPath", {{"id", id}});
    svg_.rect(left, top_, width_, height_, {});
    svg_.close("clipPath");
    drawAxes();
    svg_.openGroup({{"clip-path", "url(#" + id + ")"}});
    const std::vector<Shape> shapes = shapesInView(*page_.plot.script->level, view_);
    // Tiles without a role are mostly art on top of the ground, which they should not hide.
    drawIgnored(true);
    for (const RoleRow& row : roleTable) drawShapes(shapes, row.role);
    drawIgnored(false);
    drawPlacesAndTracks();
    for (const PlotStroke& stroke : page_.plot.strokes) drawStroke(stroke);
    // Earlier runs are wider, so that they show from under a later one that goes the same way.
    for (std::size_t run = 0; run < runs.size(); ++run) {
      drawRun(runs[run], Svg::colourOf(run), 1 + 0.5 * static_cast<double>(runs.size() - 1 - run));
    }
    svg_.closeGroup();
    drawPlaceLabels(drawStrokeLabels());
    svg_.rect(left, top_, width_, height_, {{"fill", "none"}, {"stroke", Svg::gridInk}});
    page_.y = top_ + height_ + 24;
  }

  static constexpr double left = 112;
  static constexpr double usualHeight = 360;
  static constexpr double mostHeight = 800;
  static constexpr double leastWidth = 240;
  static constexpr double leastBodyHeight = 22;
  static constexpr double arrowSeconds = 0.1;
  static constexpr std::string_view ignoredInk = "#2a8fa8";

  Point at(Point p) const { return {left + (p.x - view_.left) * scale_, top_ + (view_.top - p.y) * scale_}; }
  std::string written(Point p) const { return svgPoint(at(p).x, at(p).y); }

  void drawLegend() {
    const std::vector<PlotRun>& runs = page_.plot.runs;
    if (runs.front().label.empty()) return;
    for (std::size_t run = 0; run < runs.size(); ++run) {
      const Point symbol = page_.keyEntry(fitLabel(runs[run].label, 60));
      svg_.rect(symbol.x - 9, symbol.y - 2, 18, 4, {{"fill", Svg::colourOf(run)}});
    }
    page_.endKey();
  }

  static std::vector<double> ticks(double from, double to, double step) {
    std::vector<double> values;
    const double first = std::ceil(from / step);
    for (int i = 0; i < 200 && (first + i) * step <= to; ++i) values.push_back((first + i) * step);
    return values;
  }

  void drawAxes() {
    const double step = roundStep(48 / scale_);
    for (const double value : ticks(view_.left, view_.right, step)) {
      const double x = at({value, 0}).x;
      svg_.line(x, top_, x, top_ + height_, "#eeeeee");
      svg_.text(x, top_ + height_ + 11, formatRounded(value, 4), Svg::Anchor::middle, {{"fill", Svg::faintInk}});
    }
    for (const double value : ticks(view_.bottom, view_.top, step)) {
      const double y = at({0, value}).y;
      svg_.line(left, y, left + width_, y, "#eeeeee");
      svg_.text(left - 8, y, formatRounded(page_.plot.isYDown ? -value : value, 4), Svg::Anchor::end,
                {{"fill", Svg::faintInk}});
    }
  }

  /// Draws all shapes of one role as one path, which leaves no seams between them.
  void drawShapes(const std::vector<Shape>& shapes, Role kind) {
    std::string outline;
    for (const Shape& shape : shapes) {
      if (shape.kind != kind) continue;
      const auto bottom = [&](double top) { return shape.kind == Role::oneWay ? top - 4 / scale_ : shape.bottom; };
      outline += "M" + written({shape.left, bottom(shape.topLeft)}) + "L" + written({shape.left, shape.topLeft}) + " " +
                 written({shape.right, shape.topRight}) + " " + written({shape.right, bottom(shape.topRight)}) + "z";
    }
    if (!outline.empty()) svg_.element("path", {{"d", outline}, {"fill", rowOf(kind).colour}});
  }

  void drawStroke(const PlotStroke& stroke) {
    const std::string_view colour = toneStyles[static_cast<std::size_t>(stroke.tone)].colour;
    std::string line;
    for (const Point point : stroke.points) line += (line.empty() ? "M" + written(point) + "L" : "L") + written(point);
    const bool isGround = stroke.tone == Tone::unreachable || stroke.tone == Tone::notReached;
    svg_.element("path", {{"d", line},
                          {"fill", "none"},
                          {"stroke", colour},
                          {"stroke-width", stroke.tone == Tone::miss || stroke.tone == Tone::intoTrap ? 3.0 : 6.0},
                          {"stroke-opacity", isGround ? 0.7 : 0.85},
                          {"stroke-linecap", isGround ? "butt" : "round"}});
    if (stroke.tone != Tone::miss) return;
    const Point end = at(stroke.points.back());
    svg_.element("circle",
                 {{"cx", end.x}, {"cy", end.y}, {"r", 13}, {"fill", "none"}, {"stroke", colour}, {"stroke-width", 2}});
  }

  /// Draws each stroke's label under its first point, or further down if another label is there. Returns their boxes.
  std::vector<Box> drawStrokeLabels() {
    std::vector<Box> taken;
    for (const PlotStroke& stroke : page_.plot.strokes) {
      if (stroke.label.empty() || stroke.points.front().x < view_.left || stroke.points.front().x > view_.right)
        continue;
      const Point point = at(stroke.points.front());
      const double half = Svg::textWidth(stroke.label) / 2 + 3;
      Box box{point.x - half, point.y + 7, point.x + half, point.y + 22};
      while (std::any_of(taken.begin(), taken.end(), [&](const Box& other) { return overlaps(box, other); }))
        box = {box.left, box.top + 1, box.right, box.top + 16};
      taken.push_back(box);
      svg_.rect(
          box.left, box.bottom, 2 * half, 15,
          {{"fill", Svg::paper}, {"stroke", toneStyles[static_cast<std::size_t>(stroke.tone)].colour}, {"rx", 3}});
      svg_.text(point.x, box.bottom + 8, stroke.label, Svg::Anchor::middle);
    }
    return taken;
  }

  Box inView(const Box& box) const {
    return {std::max(box.left, view_.left), std::max(box.bottom, view_.bottom), std::min(box.right, view_.right),
            std::min(box.top, view_.top)};
  }

  void drawIgnored(bool cells) {
    std::string outline;
    for (const IgnoredThings& things : page_.plot.ignored) {
      if (things.areCells != cells) continue;
      for (const Box& whole : things.boxes) {
        if (!overlaps(whole, view_)) continue;
        const Box box = inView(whole);
        outline += "M" + written({box.left, box.bottom}) + "L" + written({box.left, box.top}) + " " +
                   written({box.right, box.top}) + " " + written({box.right, box.bottom}) + "z";
      }
    }
    if (outline.empty()) return;
    drawIgnoredOutline(outline, !cells);
    hasIgnored_ = true;
  }

  void drawIgnoredOutline(const std::string& outline, bool isStroked) {
    svg_.element("path", {{"d", outline},
                          {"fill", ignoredInk},
                          {"fill-opacity", 0.14},
                          {"stroke", isStroked ? ignoredInk : std::string_view("none")},
                          {"stroke-dasharray", "3 2"}});
  }

  /// The plot's own places, and the first few of each kind of thing that has no role.
  std::vector<PlotPlace> labelledPlaces() const {
    std::vector<PlotPlace> places = page_.plot.places;
    for (const IgnoredThings& things : page_.plot.ignored) {
      int wanted = things.areCells ? 1 : 3;
      for (const Box& box : things.boxes) {
        if (overlaps(box, view_) && wanted-- > 0) places.push_back({box, things.name});
      }
    }
    return places;
  }

  void drawPlacesAndTracks() {
    for (const PlotPlace& place : page_.plot.places) {
      if (place.isGround || !overlaps(place.box, view_)) continue;
      const Box box = inView(place.box);
      const Point corner = at({box.left, box.top});
      svg_.rect(corner.x, corner.y, (box.right - box.left) * scale_, (box.top - box.bottom) * scale_,
                {{"fill", "none"}, {"stroke", Svg::faintInk}, {"stroke-width", 0.6}});
    }
    for (const std::vector<Point>& track : page_.plot.tracks) {
      std::string line;
      for (const Point point : track) line += (line.empty() ? "M" : "L") + written(point);
      drawTrack(line);
    }
  }

  void drawTrack(const std::string& line) {
    svg_.element(
        "path",
        {{"d", line}, {"fill", "none"}, {"stroke", "#8e44ad"}, {"stroke-width", 2}, {"stroke-dasharray", "2 3"}});
  }

  /// Draws the labels of ground on the ground, and those of other things above them. A label that would cover another
  /// moves a little, or is left out.
  void drawPlaceLabels(std::vector<Box> taken) {
    for (const PlotPlace& place : labelledPlaces()) {
      if (place.label.empty() || !overlaps(place.box, view_)) continue;
      const std::string text = fitLabel(place.label, 28);
      const Box seen = inView(place.box);
      const double half = Svg::textWidth(text) / 2 + 2;
      Point point = at({(seen.left + seen.right) / 2, seen.top});
      point.x = std::min(std::max(point.x, left + half), left + width_ - half);
      for (const double below : place.isGround ? std::array{4.0, 24.0, -18.0} : std::array{-17.0, -32.0, 12.0}) {
        const Box box{point.x - half, point.y + below, point.x + half, point.y + below + 14};
        const bool isCovered =
            std::any_of(taken.begin(), taken.end(), [&](const Box& other) { return overlaps(box, other); });
        if (isCovered || box.bottom < top_ || box.top > top_ + height_) continue;
        taken.push_back(box);
        svg_.rect(box.left, box.bottom, 2 * half, 14, {{"fill", Svg::paper}, {"fill-opacity", 0.75}, {"rx", 3}});
        svg_.text(point.x, box.bottom + 7, text, Svg::Anchor::middle, {{"fill", Svg::faintInk}});
        break;
      }
    }
  }

  void drawRun(const PlotRun& run, std::string_view colour, double weight) {
    if (run.samples.empty()) return;
    std::string line;
    std::string dots;
    for (const PlotSample& sample : run.samples) {
      if (line.empty() || sample.reset) line += "M" + written(sample.before);
      line += "L" + written(sample.body.position);
      dots += "M" + written(sample.body.position) + "h.01";
    }
    svg_.openGroup({{"fill", "none"}, {"stroke", colour}, {"stroke-linecap", "round"}, {"stroke-linejoin", "round"}});
    if (!page_.plot.room) svg_.element("path", {{"d", arrows(run)}, {"stroke-opacity", 0.6}});
    svg_.element("path", {{"d", line}, {"stroke-width", weight}});
    if (!page_.plot.room) svg_.element("path", {{"d", dots}, {"stroke-width", weight + 2.5}});
    svg_.closeGroup();
    for (const PathEvent& event : run.events) {
      if (const std::optional<Mark> mark = markOf(event)) page_.mark(*mark, at(event.at), colour);
    }
    for (const Point dash : run.dashes) page_.mark(Mark::chevrons, at(dash), colour);
    drawBody(run, colour);
  }

  /// Returns the path of the velocity arrows. They are spaced out in time, so that they do not hide the body's path.
  std::string arrows(const PlotRun& run) const {
    std::string outline;
    double due = 0;
    for (const PlotSample& sample : run.samples) {
      if (sample.seconds < due) continue;
      due = sample.seconds + 1.45 * arrowSeconds;
      const Point velocity = sample.body.velocity;
      outline +=
          arrow(at(sample.body.position), {velocity.x * arrowSeconds * scale_, -velocity.y * arrowSeconds * scale_});
    }
    return outline;
  }

  static std::string arrow(Point from, Point by) {
    const double length = std::sqrt(by.x * by.x + by.y * by.y);
    if (length < 4) return "";
    const Point along{by.x / length, by.y / length};
    const Point tip{from.x + by.x, from.y + by.y};
    const auto barb = [&](double side) {
      return svgPoint(tip.x - 5 * along.x + side * along.y, tip.y - 5 * along.y - side * along.x);
    };
    const std::string toTip = "L" + svgPoint(tip.x, tip.y);
    return "M" + svgPoint(from.x, from.y) + toTip + "M" + barb(3) + toTip + "L" + barb(-3);
  }

  /// Draws the body at its last place, which is what a viewer that cannot animate shows.
  void drawBody(const PlotRun& run, std::string_view colour) {
    svg_.openGroup({{"transform", "translate(" + written(run.samples.back().body.position) + ")"}});
    if (page_.animate) {
      std::vector<PlotPage::Move> moves;
      moves.reserve(run.samples.size());
      for (const PlotSample& sample : run.samples) moves.push_back({sample.seconds, at(sample.body.position)});
      page_.replay(moves);
    }
    const Point size{run.bodySize.x * scale_, run.bodySize.y * scale_};
    svg_.rect(-size.x / 2, -size.y, size.x, size.y, {{"fill", colour}, {"fill-opacity", 0.25}, {"stroke", colour}});
    svg_.closeGroup();
  }

  bool shows(Mark mark) const {
    return std::any_of(page_.plot.runs.begin(), page_.plot.runs.end(), [&](const PlotRun& run) {
      if (mark == Mark::chevrons) return !run.dashes.empty();
      return std::any_of(run.events.begin(), run.events.end(),
                         [&](const PathEvent& event) { return markOf(event) == mark; });
    });
  }

  void drawKey(const std::vector<Shape>& shapes) {
    for (const RoleRow& row : roleTable) {
      const auto isOfRole = [&](const Shape& shape) { return shape.kind == row.role; };
      if (row.role == Role::solid || std::none_of(shapes.begin(), shapes.end(), isOfRole)) continue;
      const Point symbol = page_.keyEntry(row.label);
      svg_.rect(symbol.x - 6, symbol.y - 6, 12, 12, {{"fill", row.colour}});
    }
    if (hasIgnored_) {
      const Point symbol = page_.keyEntry("no role");
      drawIgnoredOutline("M" + svgPoint(symbol.x - 6, symbol.y - 6) + "h12v12h-12z", true);
    }
    for (const auto& [mark, name] :
         {std::pair{Mark::triangle, "jump"},
          {Mark::hollowTriangle, page_.plot.script->level->has(Role::spring) ? "walk-off or spring" : "walk-off"},
          {Mark::chevrons, "dash"},
          {Mark::diamond, "apex"},
          {Mark::dot, "landing"},
          {Mark::star, "goal reached"},
          {Mark::cross, "hazard hit"}}) {
      if (shows(mark)) page_.mark(mark, page_.keyEntry(name), Svg::ink);
    }
    const std::vector<PlotStroke>& strokes = page_.plot.strokes;
    for (std::size_t tone = 0; tone < toneStyles.size(); ++tone) {
      const auto hasTone = [&](const PlotStroke& stroke) { return static_cast<std::size_t>(stroke.tone) == tone; };
      if (std::none_of(strokes.begin(), strokes.end(), hasTone)) continue;
      const Point symbol = page_.keyEntry(toneStyles[tone].name);
      svg_.rect(symbol.x - 9, symbol.y - 3, 18, 6, {{"fill", toneStyles[tone].colour}});
    }
    if (!page_.plot.tracks.empty()) {
      const Point symbol = page_.keyEntry("where something moves");
      drawTrack("M" + svgPoint(symbol.x - 9, symbol.y) + "h18");
    }
    if (!page_.plot.room) {
      const Point symbol = page_.keyEntry("velocity, over 0.1 s");
      svg_.element("path", {{"d", arrow({symbol.x - 9, symbol.y}, {18, 0})}, {"fill", "none"}, {"stroke", Svg::ink}});
    }
    page_.endKey();
  }

  PlotPage& page_;
  Svg& svg_;
  Box view_;
  double width_;
  double scale_ = 1;  ///< Pixels to a unit of the level.
  double height_ = 0;
  double top_ = 0;
  bool hasIgnored_ = false;
};

}  // namespace

void drawLevelPanel(PlotPage& page) { LevelPanel(page).draw(); }

}  // namespace feelsim
