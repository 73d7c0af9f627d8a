#include "feelsim/format/editor/level_builder.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "feelsim/base/limits.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/editor/ignored_things.hpp"
#include "feelsim/format/editor/polygon_cutter.hpp"

namespace feelsim::editor {
namespace {

/// Rounds away the error of dividing by a tile's size, so that edges which meet in pixels meet in tiles.
double tidied(double tiles) {
  constexpr double steps = 1U << 30U;
  return std::round(tiles * steps) / steps;
}

/// Joins boxes that continue one another upwards, or else sideways. A ladder in parts would have a platform on each.
void joinBoxes(std::vector<Piece>& pieces, bool upwards) {
  const auto lane = [&](const Piece& piece) {
    const Box& box = piece.box;
    return upwards ? std::tuple(piece.role, box.left, box.right) : std::tuple(piece.role, box.bottom, box.top);
  };
  const auto begin = upwards ? &Box::bottom : &Box::left;
  const auto end = upwards ? &Box::top : &Box::right;
  std::stable_sort(pieces.begin(), pieces.end(), [&](const Piece& a, const Piece& b) {
    return std::pair(lane(a), a.box.*begin) < std::pair(lane(b), b.box.*begin);
  });
  std::vector<Piece> joined;
  for (const Piece& piece : pieces) {
    const bool canJoin = !isSlope(piece.role) && (!upwards || piece.role != Role::oneWay);
    if (canJoin && !joined.empty() && lane(joined.back()) == lane(piece) &&
        piece.box.*begin <= joined.back().box.*end) {
      joined.back().box.*end = std::max(joined.back().box.*end, piece.box.*end);
    } else {
      joined.push_back(piece);
    }
  }
  pieces = std::move(joined);
}

class SheetBuilder {
 public:
  SheetBuilder(const Drawing& drawing, const Sheet& sheet, Roles& roles, double tileSize)
      : drawing_(&drawing), sheet_(&sheet), roles_(&roles), tileSize_(tileSize) {
    const Point size = inTiles({sheet.bounds.right, sheet.bounds.top});
    built_.size = {size.x * tileSize, size.y * tileSize};
    grid_ = {0, 0, std::max(1.0, std::ceil(size.x)), std::max(1.0, std::ceil(size.y))};
    requireNear(grid_);
    columns_ = static_cast<std::size_t>(grid_.right);
    tiles_.resize(columns_ * static_cast<std::size_t>(grid_.top));
  }

  void addLayer(const Layer& layer) {
    std::map<std::size_t, CutStamp> cuts;
    for (const Placed& thing : layer.things) {
      const Stamp& stamp = drawing_->stamps[thing.stamp];
      const auto [entry, isNew] = cuts.try_emplace(thing.stamp);
      if (isNew) entry->second = cutStamp(layer, stamp);
      if (entry->second.isStart) {
        const Point feet =
            inTiles({thing.at.x + (stamp.bounds.left + stamp.bounds.right) / 2, thing.at.y + stamp.bounds.bottom});
        requireNear({feet.x, feet.y, feet.x, feet.y});
        if (built_.starts.empty()) built_.playerSize = playerSizeOf(stamp);
        built_.starts.push_back({tidied(feet.x) * tileSize_, tidied(feet.y) * tileSize_});
      }
      const Point at = inTiles(thing.at);
      for (const auto& [role, box] : entry->second.pieces) {
        place({role,
               {tidied(at.x + box.left), tidied(at.y + box.bottom), tidied(at.x + box.right), tidied(at.y + box.top)}});
      }
    }
    addIgnored(layer, cuts);
  }

  BuiltLevel finish() {
    built_.level.setIgnored(ignored_.take());
    looseLaddersThatGoOn();
    joinBoxes(loose_, true);
    joinBoxes(loose_, false);
    built_.level.setTiles(std::move(tiles_), static_cast<int>(columns_), tileSize_);
    for (const auto& [role, box] : loose_) {
      built_.level.add(
          shapeOf(role, {box.left * tileSize_, box.bottom * tileSize_, box.right * tileSize_, box.top * tileSize_}));
    }
    return std::move(built_);
  }

 private:
  struct CutStamp {
    std::vector<Piece> pieces;
    bool isStart = false;
    bool hasRole = false;
  };

  /// Returns the player's size as a start shows it. A cell, a point or a mere marker says nothing of that size.
  std::optional<Point> playerSizeOf(const Stamp& stamp) const {
    const Box& box = stamp.bounds;
    if (stamp.isCell || box.top == box.bottom || Roles::isStartMarker(stamp)) return std::nullopt;
    const double scale = tileSize_ / drawing_->pixelsPerTile;
    return Point{(box.right - box.left) * scale, (box.top - box.bottom) * scale};
  }

  /// Returns the box to draw for an ignored thing, in units. A point or a line is widened, so that it can be seen.
  Box drawnBoxOf(const Placed& thing, const Stamp& stamp) const {
    const Point low = inTiles({thing.at.x + stamp.bounds.left, thing.at.y + stamp.bounds.bottom});
    const Point high = inTiles({thing.at.x + stamp.bounds.right, thing.at.y + stamp.bounds.top});
    const Box box{tidied(low.x) * tileSize_, tidied(low.y) * tileSize_, tidied(high.x) * tileSize_,
                  tidied(high.y) * tileSize_};
    return low.x == high.x || low.y == high.y ? widened(box, tileSize_ / 8) : box;
  }

  void addIgnored(const Layer& layer, const std::map<std::size_t, CutStamp>& cuts) {
    const bool hasRoles = std::any_of(cuts.begin(), cuts.end(), [](const auto& cut) { return cut.second.hasRole; });
    std::map<std::size_t, std::string> names;
    for (const auto& [stamp, cut] : cuts) {
      if (!cut.hasRole) names[stamp] = nameOfIgnored(layer, drawing_->stamps[stamp], hasRoles);
    }
    if (names.empty()) return;
    const bool isScenery = roles_->isScenery(layer);
    for (const Placed& thing : layer.things) {
      const auto name = names.find(thing.stamp);
      if (name == names.end()) continue;
      const Stamp& stamp = drawing_->stamps[thing.stamp];
      if (isScenery) {
        ignored_.add(layer.label.empty() ? name->second : printable(layer.label), stamp, std::nullopt);
      } else {
        ignored_.add(name->second, stamp, drawnBoxOf(thing, stamp));
      }
    }
  }

  Point inTiles(Point pixels) const {
    return {(pixels.x - sheet_->bounds.left) / drawing_->pixelsPerTile,
            (pixels.y - sheet_->bounds.bottom) / drawing_->pixelsPerTile};
  }

  void requireNear(const Box& tiles) const {
    const Box all = around(tiles, grid_);
    if (std::max(all.right - all.left, all.top - all.bottom) * tileSize_ <= limits::length) return;
    throw Error(
        drawing_->file,
        "the level is above the limit of 1,000,000 units across; lower world.tileSize, or move stray objects in");
  }

  CutStamp cutStamp(const Layer& layer, const Stamp& stamp) {
    // Stay a little over the limit, so that rounding cannot take a piece under it.
    const double thinnest = 1.01 * limits::thinnestShape / tileSize_ + 1e-8;
    CutStamp result;
    for (const Outline& outline : stamp.outlines) {
      const std::optional<Role> role = roles_->of(layer, stamp, outline);
      if (!role) continue;
      result.hasRole = true;
      Cut cut;
      if (role == Role::start) {
        result.isStart = true;
        if (outline.form == Form::rotated) cut.loss = "a rotated start is taken as if it were upright";
      } else {
        cut = cutOutline(outline, *role, drawing_->pixelsPerTile, thinnest);
      }
      result.pieces.insert(result.pieces.end(), cut.pieces.begin(), cut.pieces.end());
      if (result.pieces.size() > limits::looseShapes) failTooMany();
      if (cut.loss.empty()) continue;
      Names& losers = built_.losses[cut.loss];
      const std::string label = stamp.label + " in " + inQuotes(layer.label);
      if (losers.empty() || losers.back() != label) losers.push_back(label);
    }
    return result;
  }

  [[noreturn]] void failTooMany() const {
    throw Error(drawing_->file,
                "the level is above the limit of 1,000,000 shapes off the grid; give fewer things a role");
  }

  Role& tileAt(double column, double row) {
    return tiles_[static_cast<std::size_t>(row) * columns_ + static_cast<std::size_t>(column)];
  }

  bool isWholeCells(const Piece& piece) const {
    constexpr double mostCells = 4'096;
    const Box& box = piece.box;
    const double width = box.right - box.left;
    const double height = box.top - box.bottom;
    const auto isWhole = [](double value) { return value == std::floor(value); };
    if (!contains(grid_, box) || !isWhole(box.left) || !isWhole(box.bottom) || !isWhole(width) || !isWhole(height))
      return false;
    if (piece.role == Role::oneWay && height > 1) return false;
    return width * height <= (isSlope(piece.role) ? 1 : mostCells);
  }

  void place(const Piece& piece) {
    requireNear(piece.box);
    built_.hasGoal = built_.hasGoal || piece.role == Role::goal;
    built_.hasGround = built_.hasGround || isGround(piece.role);
    if (!isWholeCells(piece)) return addLoose(piece);
    const auto width = static_cast<int>(piece.box.right - piece.box.left);
    const auto count = width * static_cast<int>(piece.box.top - piece.box.bottom);
    for (int cell = 0; cell < count; ++cell) {
      const int rowInPiece = cell / width;
      const Point at{piece.box.left + cell % width, piece.box.bottom + rowInPiece};
      Role& tile = tileAt(at.x, at.y);
      if (tile == Role::empty) tile = piece.role;
      if (tile != piece.role) addLoose({piece.role, {at.x, at.y, at.x + 1, at.y + 1}});
    }
  }

  void addLoose(const Piece& piece) {
    if (loose_.size() == limits::looseShapes) failTooMany();
    loose_.push_back(piece);
  }

  /// Where a ladder shares a cell with another tile, the rest of it must be loose too, to be joined with that part.
  void looseLaddersThatGoOn() {
    std::size_t next = 0;
    while (next < loose_.size()) {
      const Piece piece = loose_[next++];
      if (piece.role != Role::ladder || !isWholeCells(piece)) continue;
      for (const double row : {piece.box.bottom - 1, piece.box.top}) {
        if (row < 0 || row >= grid_.top || tileAt(piece.box.left, row) != Role::ladder) continue;
        tileAt(piece.box.left, row) = Role::empty;
        addLoose({Role::ladder, {piece.box.left, row, piece.box.right, row + 1}});
      }
    }
  }

  const Drawing* drawing_;
  const Sheet* sheet_;
  Roles* roles_;
  double tileSize_;
  Box grid_;
  std::size_t columns_ = 0;
  std::vector<Role> tiles_;
  std::vector<Piece> loose_;
  IgnoredCollector ignored_;
  BuiltLevel built_;
};

}  // namespace

BuiltLevel buildLevel(const Drawing& drawing, const Sheet& sheet, Roles& roles, double tileSize) {
  SheetBuilder builder(drawing, sheet, roles, tileSize);
  for (const Layer& layer : sheet.layers) builder.addLayer(layer);
  return builder.finish();
}

}  // namespace feelsim::editor
