#include "feelsim/analysis/plot/level_view.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>

namespace feelsim {
namespace {

constexpr double endlessLength = std::numeric_limits<double>::infinity();

Box bodyBoxAt(Point feet, Point size) { return {feet.x - size.x / 2, feet.y, feet.x + size.x / 2, feet.y + size.y}; }

/// Returns the bottom of the view, at most `margin` below the lowest shape. Showing all of a fall out of the level
/// would shrink the level to a speck.
double lowestOfInterest(const Level& level, const Box& view, double margin) {
  double lowest = endlessLength;
  level.forEachShape(view, [&](const Shape& shape) { lowest = std::min(lowest, shape.bottom); });
  return lowest == endlessLength ? view.bottom : std::max(view.bottom, lowest - margin);
}

bool isFlatTopped(const Shape& shape) { return shape.topLeft == shape.topRight; }

bool continuesRow(const Shape& left, const Shape& right) {
  return left.kind == right.kind && left.right == right.left && left.bottom == right.bottom && isFlatTopped(left) &&
         isFlatTopped(right) && left.topLeft == right.topLeft;
}

Shape cutToView(const Shape& shape, const Box& view) {
  const auto topAt = [&](double x) {
    if (isFlatTopped(shape)) return std::min(shape.topLeft, 2 * view.top - view.bottom);
    return shape.topLeft + (shape.topRight - shape.topLeft) * (x - shape.left) / (shape.right - shape.left);
  };
  const double left = std::max(shape.left, view.left);
  const double right = std::min(shape.right, view.right);
  return {shape.kind, left, right, std::max(shape.bottom, view.bottom), topAt(left), topAt(right)};
}

std::vector<Shape> mergeColumns(const std::vector<Shape>& rows) {
  std::vector<Shape> merged;
  std::map<std::tuple<Role, double, double, double>, std::size_t> byTop;
  for (const Shape& shape : rows) {
    // One-way platforms are not merged, since each has a top of its own to stand on.
    if (!isFlatTopped(shape) || shape.kind == Role::oneWay) {
      merged.push_back(shape);
      continue;
    }
    const auto below = byTop.extract({shape.kind, shape.left, shape.right, shape.bottom});
    const std::size_t index = below ? below.mapped() : merged.size();
    if (!below) merged.push_back(shape);
    merged[index].topLeft = merged[index].topRight = shape.topLeft;
    byTop[{shape.kind, shape.left, shape.right, shape.topLeft}] = index;
  }
  return merged;
}

}  // namespace

Box levelView(const Plot& plot) {
  const Level& level = *plot.script->level;
  Box view{endlessLength, endlessLength, -endlessLength, -endlessLength};
  double margin = 0;
  for (const PlotRun& run : plot.runs) {
    margin = std::max({margin, run.bodySize.x, run.bodySize.y});
    for (const PlotSample& sample : run.samples) {
      view = around(view, bodyBoxAt(sample.before, run.bodySize));
      view = around(view, bodyBoxAt(sample.body.position, run.bodySize));
    }
  }
  if (plot.room) return widened(around(view, *plot.room), margin / 2);
  if (view.left > view.right) view = bodyBoxAt(level.start(), {margin, margin});
  view = {view.left - margin, view.bottom - margin, view.right + margin, view.top + margin / 2};
  view.bottom = lowestOfInterest(level, view, 2 * margin);
  const Box tiles{0, 0, level.columns() * level.tileSize(), level.rows() * level.tileSize()};
  const bool fewTiles = level.rows() > 0 && level.rows() <= 48 && level.columns() <= 48;
  return fewTiles ? around(view, tiles) : view;
}

Box widenedTo(const Box& box, double width) {
  const double more = std::max(0.0, width - (box.right - box.left)) / 2;
  return {box.left - more, box.bottom, box.right + more, box.top};
}

std::vector<Shape> shapesInView(const Level& level, const Box& view) {
  std::vector<Shape> rows;
  level.forEachShape(view, [&](const Shape& whole) {
    const Shape shape = cutToView(whole, view);
    if (shape.left >= shape.right) return;
    if (!rows.empty() && continuesRow(rows.back(), shape)) {
      rows.back().right = shape.right;
    } else {
      rows.push_back(shape);
    }
  });
  return mergeColumns(rows);
}

}  // namespace feelsim
