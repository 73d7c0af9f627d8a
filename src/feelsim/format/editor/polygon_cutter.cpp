#include "feelsim/format/editor/polygon_cutter.hpp"

#include <algorithm>

namespace feelsim::editor {
namespace {

/// An edge's heights at the two sides of an upright strip.
struct Crossing {
  double left;
  double right;

  double low() const { return std::min(left, right); }
  double high() const { return std::max(left, right); }
};

/// Returns the polygon's edges across a strip from the bottom up, so that each pair is the underside and the top of one
/// part.
std::vector<Crossing> crossingsOf(const std::vector<Point>& points, double left, double right) {
  std::vector<Crossing> crossings;
  for (std::size_t i = 0; i < points.size(); ++i) {
    Point from = points[i];
    Point to = points[(i + 1) % points.size()];
    if (from.x > to.x) std::swap(from, to);
    if (from.x > left || to.x < right) continue;
    const auto heightAt = [&](double x) {
      return x == to.x ? to.y : from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
    };
    crossings.push_back({heightAt(left), heightAt(right)});
  }
  std::stable_sort(crossings.begin(), crossings.end(),
                   [](const Crossing& a, const Crossing& b) { return a.left + a.right < b.left + b.right; });
  return crossings;
}

Cut cutPolygon(const std::vector<Point>& points, Role role, double thinnest) {
  std::vector<double> sides;
  sides.reserve(points.size());
  for (const Point& point : points) sides.push_back(point.x);
  std::sort(sides.begin(), sides.end());
  Cut cut;
  for (std::size_t strip = 1; strip < sides.size(); ++strip) {
    const double left = sides[strip - 1];
    const double right = sides[strip];
    if (right - left < thinnest) continue;
    const auto add = [&](Role with, double bottom, double top) {
      if (top - bottom >= thinnest) cut.pieces.push_back({with, {left, bottom, right, top}});
    };
    const std::vector<Crossing> crossings = crossingsOf(points, left, right);
    for (std::size_t i = 1; i < crossings.size(); ++i) {
      const Crossing& under = crossings[i - 1];
      const Crossing& top = crossings[i];
      if (under.left > top.left + thinnest || under.right > top.right + thinnest) {
        return {{}, "a polygon that crosses itself is left out"};
      }
      if (i % 2 == 0) continue;
      const bool topSlopes = top.high() - top.low() >= thinnest;
      if (topSlopes && role == Role::oneWay) return {{}, "a one-way slope is left out"};
      const bool undersideSlopes = under.high() - under.low() >= thinnest;
      if (role == Role::solid) {
        if (undersideSlopes) cut.loss = "a sloping underside is filled in, down to its lowest point";
        add(role, under.low(), top.low());
        add(top.left < top.right ? Role::slopeUp : Role::slopeDown, top.low(), top.high());
      } else {
        if (topSlopes || undersideSlopes) cut.loss = "only a solid can slope, so boxes around the slopes are taken";
        add(role, under.low(), top.high());
      }
    }
  }
  if (cut.pieces.empty()) cut.loss = "a shape with next to no area is left out";
  return cut;
}

/// Each level or upright stretch becomes a thin box. Ground hangs below its line, so that the body stands on the line.
Cut cutOpenLine(const std::vector<Point>& points, Role role, double thinnest) {
  const double thickness = std::max(0.125, 2 * thinnest);
  Cut cut;
  for (std::size_t i = 1; i < points.size(); ++i) {
    Box box = boxAround({points[i - 1], points[i]});
    const bool isWide = box.right - box.left >= thinnest;
    const bool isTall = box.top - box.bottom >= thinnest;
    if (isWide && isTall) return {{}, "a sloping open polyline is left out"};
    if (isWide) {
      if (!isGround(role)) box.top += thickness / 2;
      cut.pieces.push_back({role, {box.left, box.top - thickness, box.right, box.top}});
    } else if (isTall && role != Role::oneWay) {
      cut.pieces.push_back({role, {box.left - thickness / 2, box.bottom, box.left + thickness / 2, box.top}});
    }
  }
  if (cut.pieces.empty()) return {{}, "a shape with next to no area is left out"};
  if (role == Role::solid) cut.loss = "a solid line blocks from both sides, unless it is named in world.oneWay";
  return cut;
}

}  // namespace

Cut cutOutline(const Outline& outline, Role role, double pixelsPerTile, double thinnest) {
  if (outline.form == Form::rotated) return {{}, "a shape rotated by other than right angles is left out"};
  if (outline.form == Form::text) return {{}, "a text is left out"};
  std::vector<Point> points = outline.points;
  for (Point& point : points) point = {point.x / pixelsPerTile, point.y / pixelsPerTile};
  const Box box = boxAround(points);
  if (outline.form == Form::point) {
    if (role != Role::goal) return {{}, "a point is left out"};
    return {{{role, widened(box, 0.5)}}, ""};
  }
  if (role == Role::oneWay && box.top == box.bottom) {
    // Only the top of a platform counts, so a level line is as good as a box.
    return cutPolygon(cornersOf({box.left, box.top - std::max(0.125, 2 * thinnest), box.right, box.top}), role,
                      thinnest);
  }
  const bool isClosed = points.front().x == points.back().x && points.front().y == points.back().y;
  if (outline.form == Form::line && !isClosed) return cutOpenLine(points, role, thinnest);
  Cut cut = cutPolygon(points, role, thinnest);
  if (outline.form == Form::round && cut.loss.empty())
    cut.loss = "an ellipse or a capsule is taken as the box around it";
  return cut;
}

}  // namespace feelsim::editor
