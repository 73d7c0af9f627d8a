#include "feelsim/replay/route/terrain.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

namespace feelsim::route {
namespace {

constexpr double endlessSize = 1e5;
constexpr double mostCells = 300'000;

bool isEndless(const Box& box) { return box.right - box.left > endlessSize || box.top - box.bottom > endlessSize; }

}  // namespace

Box frameOfLevel(const std::vector<SceneShape>& shapes, Point start) {
  Box frame{start.x, start.y, start.x, start.y};
  for (const SceneShape& shape : shapes) {
    if (isGround(shape.role) && !isEndless(shape.box)) frame = around(frame, shape.box);
  }
  const double longest = std::max(frame.right - frame.left, frame.top - frame.bottom);
  const Box near = widened(frame, longest);
  for (const SceneShape& shape : shapes) {
    const bool isSmall =
        shape.box.right - shape.box.left < longest / 4 && shape.box.top - shape.box.bottom < longest / 4;
    const bool counts = shape.role == Role::goal ? !isEndless(shape.box) : isSmall && contains(near, shape.box);
    if (counts && !isGround(shape.role) && shape.role != Role::hazard) frame = around(frame, shape.box);
  }
  return frame;
}

Terrain::Terrain(const SceneEvents& survey, Point start, Point bodySize, double cellSize, double jumpHeight)
    : body_(bodySize),
      frame_(frameOfLevel(survey.shapes, start)),
      grid_(widened(frame_, 2 * jumpHeight + 2 * cellSize)) {
  cell_ = std::max(cellSize, std::sqrt((grid_.right - grid_.left) * (grid_.top - grid_.bottom) / mostCells));
  columns_ = static_cast<std::size_t>((grid_.right - grid_.left) / cell_) + 1;
  cells_.resize(columns_ * (static_cast<std::size_t>((grid_.top - grid_.bottom) / cell_) + 1));
  for (const SceneTrack& track : survey.tracks) movers_.push_back(track.node);
  for (const SceneShape& shape : survey.shapes) {
    if (!isGround(shape.role)) continue;
    for (const Shape& piece : shape.pieces) {
      const Box box = boxOf(piece);
      fill({box.left - cell_, box.bottom, box.right + cell_, box.top + jumpHeight + body_.y / 2}, Filling::nearGround);
      if (moves(shape.node)) continue;
      level_.add(piece);
      if (piece.kind == Role::solid)
        fill({box.left, box.bottom, box.right, (piece.topLeft + piece.topRight) / 2}, Filling::solid);
    }
    const auto isIts = [&](const SceneTrack& track) { return track.node == shape.node; };
    if (const auto track = std::find_if(survey.tracks.begin(), survey.tracks.end(), isIts);
        track != survey.tracks.end()) {
      for (const Point at : track->points)
        fill({at.x - cell_, at.y, at.x + cell_, at.y + jumpHeight}, Filling::nearGround);
    }
  }
  for (const SceneShape& shape : survey.shapes) {
    if (isGround(shape.role) && !moves(shape.node)) addLedges(shape);
  }
}

bool Terrain::moves(const std::string& node) const { return std::count(movers_.begin(), movers_.end(), node) > 0; }

std::size_t Terrain::cellAt(Point at) const {
  const auto index = [&](double value, double from, double to) {
    return static_cast<std::size_t>((std::clamp(value, from, to) - from) / cell_);
  };
  return index(at.y, grid_.bottom, grid_.top) * columns_ + index(at.x, grid_.left, grid_.right);
}

/// Fills the cells whose middles are in the box, and at least one each way.
void Terrain::fill(const Box& box, Filling filling) {
  if (!touches(box, grid_)) return;
  const Point inset{std::min(cell_, box.right - box.left) / 2, std::min(cell_, box.top - box.bottom) / 2};
  const std::size_t first = cellAt({box.left + inset.x, box.bottom + inset.y});
  const std::size_t last = cellAt({box.right - inset.x, box.top - inset.y});
  for (std::size_t row = first / columns_; row <= last / columns_; ++row) {
    for (std::size_t column = first % columns_; column <= last % columns_; ++column)
      cells_[row * columns_ + column] = std::max(cells_[row * columns_ + column], filling);
  }
}

void Terrain::addDanger(const Box& box) {
  fill(box, Filling::danger);
  if (!isEndless(box)) level_.add(shapeOf(Role::hazard, box));
}

void Terrain::addLift(const Box& box, double height) {
  fill({box.left - 2 * cell_, box.bottom, box.right + 2 * cell_, box.top + height + body_.y}, Filling::nearGround);
}

void Terrain::addLedges(const SceneShape& shape) {
  for (const Shape& piece : shape.pieces) {
    const double top = std::max(piece.topLeft, piece.topRight);
    const double middle = (piece.left + piece.right) / 2;
    if (isEndless(boxOf(piece)) || hits({middle - 0.1, top + 0.5, middle + 0.1, top + body_.y * 0.9}, Role::solid))
      continue;
    ledges_.push_back({shape.node, piece.left, piece.right, top});
  }
}

DistanceField Terrain::distancesTo(const Box& target) const {
  using Reached = std::pair<float, std::size_t>;
  DistanceField field(cells_.size(), 1e30F);
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> open;
  const std::size_t first = cellAt({target.left, target.bottom});
  const std::size_t last = cellAt({target.right, target.top});
  for (std::size_t row = first / columns_; row <= last / columns_; ++row) {
    for (std::size_t column = first % columns_; column <= last % columns_; ++column)
      open.emplace(0.0F, row * columns_ + column);
  }
  // What it costs to enter a cell. A gate may open, so even a solid one is not closed for good.
  const auto costOf = [&](std::size_t cell, int rise) {
    const Filling filling = cells_[cell];
    const int inAir = rise > 0 ? 24 : rise < 0 ? 1 : 3;
    return static_cast<float>(cell_ * (filling == Filling::solid    ? 40
                                       : filling == Filling::danger ? 8
                                       : filling == Filling::air    ? inAir
                                                                    : 1));
  };
  while (!open.empty()) {
    const auto [distance, cell] = open.top();
    open.pop();
    if (distance >= field[cell]) continue;
    field[cell] = distance;
    if (cell % columns_ > 0) open.emplace(distance + costOf(cell, 0), cell - 1);
    if ((cell + 1) % columns_ > 0) open.emplace(distance + costOf(cell, 0), cell + 1);
    if (cell >= columns_) open.emplace(distance + costOf(cell, 1), cell - columns_);
    if (cell + columns_ < cells_.size()) open.emplace(distance + costOf(cell, -1), cell + columns_);
  }
  return field;
}

bool Terrain::hits(const Box& box, Role role) const {
  bool isHit = false;
  level_.forEachShape(box, [&](const Shape& shape) {
    const double top = std::max(topAt(shape, box.left), topAt(shape, box.right));
    isHit = isHit || (shape.kind == role && overlaps(box, {shape.left, shape.bottom, shape.right, top}));
  });
  return isHit;
}

bool Terrain::fits(Point feet) const {
  return !hits(widened({feet.x - body_.x / 2, feet.y, feet.x + body_.x / 2, feet.y + body_.y}, -0.25), Role::solid);
}

bool Terrain::isClearBetween(Point feet, double x) const {
  return !hits({std::min(feet.x, x), feet.y + 1, std::max(feet.x, x), feet.y + body_.y / 2}, Role::solid);
}

/// The height of the highest ground under the body that is within `step` of the feet.
std::optional<double> Terrain::groundNear(Point feet, double step) const {
  std::optional<double> height;
  const Box box{feet.x - body_.x / 2, feet.y - step, feet.x + body_.x / 2, feet.y + step};
  level_.forEachShape(box, [&](const Shape& shape) {
    const double top = std::max(topAt(shape, box.left), topAt(shape, box.right));
    const bool isUnder = shape.kind != Role::hazard && shape.left < box.right && shape.right > box.left;
    if (isUnder && top >= box.bottom && top <= box.top) height = std::max(top, height.value_or(top));
  });
  return height;
}

/// Where a walk toward `toX` ends.
Point Terrain::walk(Point feet, double toX) const {
  const double step = body_.y / 4;
  while (feet.x != toX) {
    const double x = std::clamp(toX, feet.x - step, feet.x + step);
    const std::optional<double> y = groundNear({x, feet.y}, 1.1 * step);
    if (!y) break;
    const Box body{x - body_.x / 4, *y + 1, x + body_.x / 4, *y + body_.y * 0.9};
    if (hits(body, Role::solid) || hits(body, Role::hazard)) break;
    feet = {x, *y};
  }
  return feet;
}

double Terrain::runway(Point feet, int side, double most) const {
  return std::fabs(walk(feet, feet.x + side * most).x - feet.x);
}

bool Terrain::canWalk(Point from, Point to) const {
  const Point end = walk(from, to.x);
  return std::fabs(end.x - to.x) <= body_.x && std::fabs(end.y - to.y) <= body_.y / 3;
}

}  // namespace feelsim::route
