#include "feelsim/format/editor/level_builder.hpp"

#include <algorithm>

namespace feelsim::editor {
namespace {

enum class Side : std::uint8_t { left, right, top, bottom };
constexpr std::array<const char*, 4> sideNames{"left", "right", "top", "bottom"};

// These lengths are in tiles. The settings are not known yet, so a body is taken to be of the usual size.
constexpr double doorwayDepth = 0.05;
constexpr double usualHalfWidth = 0.3;
constexpr double usualHeight = 0.9;
constexpr double highestLip = 4;
constexpr double hair = 1e-6;

/// A stretch of a border.
struct Span {
  double from;
  double to;
};

bool isUpright(Side side) { return side == Side::left || side == Side::right; }
Side opposite(Side side) { return static_cast<Side>(static_cast<unsigned>(side) ^ 1U); }

Box stripAlong(const BuiltLevel& built, Side side, Span span) {
  const double depth = doorwayDepth * built.level.tileSize();
  switch (side) {
    case Side::left: return {0, span.from, depth, span.to};
    case Side::right: return {built.size.x - depth, span.from, built.size.x, span.to};
    case Side::top: return {span.from, built.size.y - depth, span.to, built.size.y};
    default: return {span.from, 0, span.to, depth};
  }
}

/// Calls `visit(const Box&)` with the box around the part of each shape of this kind that reaches into `box`.
template <class Visit>
void forEachInside(const Level& level, const Box& box, Role kind, const Visit& visit) {
  const Box inner = widened(box, -hair * level.tileSize());
  level.forEachShape(inner, [&](const Shape& shape) {
    const Box part{shape.left, shape.bottom, shape.right, std::max(topAt(shape, box.left), topAt(shape, box.right))};
    if (shape.kind == kind && overlaps(part, inner)) visit(part);
  });
}

/// Whether a body can be anywhere from `feet` up to the height `upTo`.
bool isFree(const Level& level, Point feet, double upTo) {
  const double tile = level.tileSize();
  bool fits = true;
  forEachInside(level,
                {feet.x - usualHalfWidth * tile, feet.y, feet.x + usualHalfWidth * tile, upTo + usualHeight * tile},
                Role::solid, [&](const Box&) { fits = false; });
  return fits;
}

/// Returns the stretches of the shared border that are open in both levels. `shift` is where the neighbour's border
/// begins, measured along this level's border.
std::vector<Span> openSpans(const BuiltLevel& here, const BuiltLevel& there, Side side, double shift) {
  const auto length = isUpright(side) ? &Point::y : &Point::x;
  const Span shared{std::max(0.0, shift), std::min(here.size.*length, shift + there.size.*length)};
  if (shared.from >= shared.to) return {};
  std::vector<Span> walls{{shared.to, shared.to}};
  const auto addWalls = [&](const BuiltLevel& built, Side border, double by) {
    forEachInside(
        built.level, stripAlong(built, border, {shared.from - by, shared.to - by}), Role::solid, [&](const Box& box) {
          walls.push_back(isUpright(side) ? Span{box.bottom + by, box.top + by} : Span{box.left + by, box.right + by});
        });
  };
  addWalls(here, side, 0);
  addWalls(there, opposite(side), shift);
  std::sort(walls.begin(), walls.end(), [](const Span& a, const Span& b) { return a.from < b.from; });
  std::vector<Span> open;
  double from = shared.from;
  for (const Span& wall : walls) {
    if (wall.from - from > doorwayDepth * here.level.tileSize()) open.push_back({from, wall.from});
    from = std::max(from, wall.to);
  }
  return open;
}

/// The lowest ground beside or over the opening that a body can rise to.
std::optional<Point> groundByLip(const Level& level, Span span) {
  const double tile = level.tileSize();
  const double margin = std::min(tile, span.to - span.from) / 2;
  const Box near{span.from - tile, 0, span.to + tile, highestLip * tile};
  std::optional<Point> best;
  const auto tryTop = [&](const Box& box) {
    const double inset = std::min(tile, box.right - box.left) / 2;
    const Point feet{std::max(box.left + inset, std::min((span.from + span.to) / 2, box.right - inset)), box.top};
    const Point below{std::max(span.from + margin, std::min(feet.x, span.to - margin)), 0};
    if (feet.y > near.top || (best && best->y <= feet.y)) return;
    if (isFree(level, feet, feet.y) && isFree(level, below, feet.y)) best = feet;
  };
  forEachInside(level, near, Role::solid, tryTop);
  forEachInside(level, near, Role::oneWay, tryTop);
  return best;
}

/// The top of a ladder that comes up through the opening, or a place on it if there is no room there.
std::optional<Point> placeOnLadder(const BuiltLevel& built, Span span) {
  const Level& level = built.level;
  const double tile = level.tileSize();
  std::optional<Point> top;
  forEachInside(level, stripAlong(built, Side::bottom, span), Role::ladder, [&](const Box& box) {
    if (!top) top = {(std::max(box.left, span.from) + std::min(box.right, span.to)) / 2, box.top};
  });
  if (!top) return std::nullopt;
  for (double reached = 0; reached < top->y;) {
    reached = top->y;
    forEachInside(level, widened({top->x, reached, top->x, reached}, doorwayDepth * tile), Role::ladder,
                  [&](const Box& box) { top->y = std::max(top->y, box.top); });
  }
  if (top->y + tile <= built.size.y && isFree(level, {top->x, 0}, top->y)) return top;
  return isFree(level, {top->x, 0}, tile) ? std::optional(Point{top->x, tile}) : std::nullopt;
}

std::optional<Point> entranceOf(const BuiltLevel& built, Side side, Span span) {
  const Level& level = built.level;
  const double tile = level.tileSize();
  if (side == Side::bottom) {
    const std::optional<Point> ground = groundByLip(level, span);
    return ground ? ground : placeOnLadder(built, span);
  }
  if (side == Side::top) {
    for (const double drop : {2.0, 1.0}) {
      const Point feet{(span.from + span.to) / 2, built.size.y - drop * tile};
      if (isFree(level, feet, built.size.y - tile)) return feet;
    }
    return std::nullopt;
  }
  const Point feet{side == Side::left ? tile / 2 : built.size.x - tile / 2, span.from};
  return isFree(level, feet, feet.y) ? std::optional(feet) : std::nullopt;
}

/// Returns the sheet's box in its world. It is in whole pixels, so that borders which meet are equal.
Box placeOf(const Sheet& sheet) {
  const Point corner = sheet.corner.value_or(Point{});
  return {corner.x, corner.y, corner.x + sheet.bounds.right - sheet.bounds.left,
          corner.y + sheet.bounds.top - sheet.bounds.bottom};
}

}  // namespace

std::vector<Neighbour> findNeighbours(const Drawing& drawing, const std::vector<BuiltLevel>& levels,
                                      std::size_t index) {
  const Sheet& sheet = drawing.sheets[index];
  if (!sheet.corner) return {};
  const BuiltLevel& built = levels[index];
  const Box here = placeOf(sheet);
  std::vector<Neighbour> doorways;
  for (const Side side : {Side::left, Side::right, Side::top, Side::bottom}) {
    const auto sideIndex = static_cast<std::size_t>(side);
    const auto firstOfSide = static_cast<std::ptrdiff_t>(doorways.size());
    for (std::size_t other = 0; other < levels.size(); ++other) {
      const Sheet& neighbour = drawing.sheets[other];
      const Box there = placeOf(neighbour);
      const std::array meets{there.right == here.left, there.left == here.right, there.bottom == here.top,
                             there.top == here.bottom};
      if (!meets[sideIndex] || neighbour.world != sheet.world || neighbour.depth != sheet.depth) continue;
      const double shift =
          (isUpright(side) ? there.bottom - here.bottom : there.left - here.left) / drawing.pixelsPerTile;
      const std::vector<Span> spans = openSpans(built, levels[other], side, shift * built.level.tileSize());
      for (std::size_t i = 0; i < spans.size(); ++i) {
        const std::string number = spans.size() > 1 ? " " + std::to_string(i + 1) : "";
        doorways.push_back({{sideNames[sideIndex] + (" to " + neighbour.name) + number,
                             stripAlong(built, side, spans[i]), entranceOf(built, side, spans[i])},
                            neighbour.name,
                            sideNames[sideIndex ^ 1U] + (" to " + sheet.name) + number});
      }
    }
    std::stable_sort(doorways.begin() + firstOfSide, doorways.end(), [](const Neighbour& a, const Neighbour& b) {
      return a.doorway.opening.left + a.doorway.opening.bottom < b.doorway.opening.left + b.doorway.opening.bottom;
    });
  }
  return doorways;
}

}  // namespace feelsim::editor
