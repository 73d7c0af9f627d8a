#include "feelsim/analysis/solve/platform_map.hpp"

#include <cmath>

#include "feelsim/world/portable_math.hpp"

namespace feelsim::solve {
namespace {

constexpr Box everywhere{-1e29, -1e29, 1e29, 1e29};
constexpr double tolerance = 100 * skin;

std::int64_t cellKey(std::int64_t column, std::int64_t row) { return column * (std::int64_t{1} << 32) + row; }

/// The tiles that are not walled off from every start, with a ring round them for the outside.
class OpenTiles {
 public:
  explicit OpenTiles(const Level& level)
      : level_(&level),
        width_(level.columns() + 2),
        open_(static_cast<std::size_t>(width_) * (static_cast<std::size_t>(level.rows()) + 2)) {
    std::vector<std::pair<int, int>> waiting{cellOf(level.start())};
    for (const Doorway& doorway : level.doorways()) waiting.push_back(cellOf(doorway.start.value_or(level.start())));
    while (!waiting.empty()) {
      const auto [column, row] = waiting.back();
      waiting.pop_back();
      if (column < -1 || row < -1 || column > level.columns() || row > level.rows() || open_[placeOf(column, row)] ||
          isSolid(column, row))
        continue;
      open_[placeOf(column, row)] = true;
      waiting.insert(waiting.end(), {{column - 1, row}, {column + 1, row}, {column, row - 1}, {column, row + 1}});
    }
  }

  bool hold(Point feet) const {
    const auto [column, row] = cellOf(feet);
    return open_[placeOf(column, row)];
  }

 private:
  std::pair<int, int> cellOf(Point feet) const {
    const auto along = [&](double value, int count) {
      return static_cast<int>(std::clamp(std::floor(value / level_->tileSize()), -1.0, 1.0 * count));
    };
    return {along(feet.x, level_->columns()), along(feet.y + tolerance, level_->rows())};
  }
  std::size_t placeOf(int column, int row) const {
    return static_cast<std::size_t>(std::int64_t{row + 1} * width_ + column + 1);
  }
  bool isSolid(int column, int row) const {
    const bool isInside = column >= 0 && row >= 0 && column < level_->columns() && row < level_->rows();
    return isInside &&
           level_->tiles()[static_cast<std::size_t>(std::int64_t{row} * level_->columns() + column)] == Role::solid;
  }

  const Level* level_;
  int width_;
  std::vector<bool> open_;
};

}  // namespace

std::vector<Box> groupsOf(const Level& level, Role kind) {
  std::vector<Box> groups;
  level.forEachShape(everywhere, [&](const Shape& shape) {
    if (shape.kind != kind) return;
    Box joined = boxOf(shape);
    const Box reach = widened(joined, tolerance);
    std::erase_if(groups, [&](const Box& group) {
      if (overlaps(group, reach)) joined = around(joined, group);
      return overlaps(group, reach);
    });
    groups.push_back(joined);
  });
  std::stable_sort(groups.begin(), groups.end(), [](const Box& a, const Box& b) { return a.left < b.left; });
  return groups;
}

Box boundsOf(const Level& level) {
  const Point start = level.start();
  Box bounds{start.x, start.y, start.x, start.y};
  if (level.rows() > 0)
    bounds = around(bounds, {0, 0, level.columns() * level.tileSize(), level.rows() * level.tileSize()});
  for (const Shape& shape : level.shapes()) {
    bounds = around(bounds, shape.left == endlessFloor.left ? Box{start.x, 0, start.x, 0} : boxOf(shape));
  }
  return bounds;
}

PlatformMap::PlatformMap(const Level& level, const BodyConfig& body)
    : unit_(level.rows() > 0 ? level.tileSize() : std::max(body.width, body.height) / 0.9) {
  const Box bounds = boundsOf(level);
  const double side = 8 * unit_ + body.width;
  arena_ = {bounds.left - side, bounds.bottom - body.height - unit_, bounds.right + side, bounds.top + 32 * unit_};
  // Beyond a level with doorways lies another level, so a route may not go round the outside.
  if (!level.doorways().empty()) arena_ = {bounds.left, bounds.bottom - skin, bounds.right, bounds.top - tolerance};
  Collider collider(level, body.width, body.height, tangentOfDegrees(body.maxSlope));
  // A roof or a sealed cave is not worth a search, or a place in a report.
  const OpenTiles open(level);
  const auto isOpen = [&](Point feet) { return open.hold(feet) && feet.y < level.ceiling().value_or(feet.y + 1); };
  level.forEachShape(arena_, [&](const Shape& shape) {
    hasEndlessFloor_ = hasEndlessFloor_ || shape.left == endlessFloor.left;
    if (isGround(shape.kind)) seed(collider, shape, body.width / 2, isOpen);
  });
  for (const Box& ladder : groupsOf(level, Role::ladder)) {
    index({{ladder.left - body.width / 2, ladder.bottom - body.height},
           {ladder.right + body.width / 2, ladder.top},
           static_cast<int>(platforms_.size())});
    const double middle = (ladder.left + ladder.right) / 2;
    platforms_.push_back({{{middle, ladder.bottom}, {middle, ladder.top}}, true});
  }
}

/// Tries points along a shape's top, and walks both ways from each that is on no known platform.
void PlatformMap::seed(Collider& collider, const Shape& shape, double halfWidth,
                       const std::function<bool(Point)>& isOpen) {
  const double slope = (shape.topRight - shape.topLeft) / (shape.right - shape.left);
  const double crest = slope > 0 ? shape.right - halfWidth : shape.left + halfWidth;
  const double top = boxOf(shape).top;
  const double left = std::max(shape.left - halfWidth, arena_.left) + tolerance;
  const double right = std::min(shape.right + halfWidth, arena_.right) - tolerance;
  const int parts = 2 * static_cast<int>(std::clamp((right - left) / unit_, 1.0, 1e6));
  for (int part = 0; part <= parts; ++part) {
    const double x = left + (right - left) * part / parts;
    const Point feet{x, slope == 0 ? top : std::min(top, top + slope * (x - crest))};
    if (feet.y > arena_.top || !isOpen(feet) || groundAt(feet) != nowhere || collider.overlap(feet) ||
        !collider.ground(feet, 0) || collider.sweep(feet, {}).hazard || collider.touched(Role::spring, feet)) {
      continue;
    }
    Platform platform{{feet}};
    platform.dropsLeft = walk(collider, platform.line, -1);
    std::reverse(platform.line.begin(), platform.line.end());
    platform.dropsRight = walk(collider, platform.line, 1);
    for (std::size_t i = 0; i < platform.line.size(); ++i) {
      index({platform.line[i > 0 ? i - 1 : 0], platform.line[i], static_cast<int>(platforms_.size())});
    }
    platforms_.push_back(std::move(platform));
  }
}

/// Extends `line` along the ground in `direction`. Returns whether the ground ends in a drop.
bool PlatformMap::walk(Collider& collider, std::vector<Point>& line, int direction) const {
  for (int stalls = 0; stalls < 2;) {
    const Point at = line.back();
    const std::optional<Support> ground = collider.ground(at, direction);
    if (!ground) return collider.sweep(at, {4 * skin * direction, 0}).face == Face::none;
    const double stride = std::clamp(ground->endX, arena_.left, arena_.right) - at.x;
    const Hit hit = collider.sweep({at.x, ground->y}, {stride, stride * ground->slope});
    stalls = (hit.at.x - at.x) * direction > skin ? 0 : stalls + 1;
    if (stalls == 0) line.push_back(hit.at);
    if (hit.hazard) break;
  }
  return false;
}

std::int64_t PlatformMap::cellOf(double coordinate) const {
  return static_cast<std::int64_t>(std::floor(coordinate / (4 * unit_)));
}

void PlatformMap::index(const Piece& piece) {
  const Box box = widened(around({piece.from.x, piece.from.y, piece.from.x, piece.from.y},
                                 {piece.to.x, piece.to.y, piece.to.x, piece.to.y}),
                          tolerance);
  for (std::int64_t column = cellOf(box.left); column <= cellOf(box.right); ++column) {
    for (std::int64_t row = cellOf(box.bottom); row <= cellOf(box.top); ++row)
      pieces_[cellKey(column, row)].push_back(piece);
  }
}

const std::vector<PlatformMap::Piece>* PlatformMap::piecesNear(Point at) const {
  const auto found = pieces_.find(cellKey(cellOf(at.x), cellOf(at.y)));
  return found == pieces_.end() ? nullptr : &found->second;
}

int PlatformMap::groundAt(Point feet) const {
  const std::vector<Piece>* near = piecesNear(feet);
  for (std::size_t i = 0; near != nullptr && i < near->size(); ++i) {
    const auto& [from, to, platform] = (*near)[i];
    if (feet.x < from.x - tolerance || feet.x > to.x + tolerance ||
        platforms_[static_cast<std::size_t>(platform)].isLadder)
      continue;
    const double y = to.x > from.x ? from.y + (to.y - from.y) * (feet.x - from.x) / (to.x - from.x) : from.y;
    if (std::fabs(y - feet.y) <= tolerance) return platform;
  }
  return nowhere;
}

int PlatformMap::ladderAt(Point feet) const {
  const std::vector<Piece>* near = piecesNear(feet);
  for (std::size_t i = 0; near != nullptr && i < near->size(); ++i) {
    const auto& [from, to, platform] = (*near)[i];
    const bool isWithin = feet.x > from.x && feet.x < to.x && feet.y > from.y && feet.y <= to.y + tolerance;
    if (isWithin && platforms_[static_cast<std::size_t>(platform)].isLadder) return platform;
  }
  return nowhere;
}

}  // namespace feelsim::solve
