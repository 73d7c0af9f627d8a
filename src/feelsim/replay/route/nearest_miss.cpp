#include "feelsim/replay/route/nearest_miss.hpp"

#include <algorithm>
#include <cmath>

namespace feelsim::route {
namespace {

constexpr std::size_t mostLedgesTried = 60;

double lengthOf(Point gap) { return distanceBetween(gap, {}); }
double gapTo(double value, double from, double to) { return std::clamp(value, from, to) - value; }

}  // namespace

void Footprints::add(const Play& play, std::size_t frames) {
  const Spot* stood = play.from.get();
  while (!stood->isGrounded && stood->parent) stood = stood->parent.get();
  auto next = play.spots.begin();
  const double grain = layout_.terrain.cellSize() / 8;
  for (std::size_t i = 0; i < std::min(frames, play.path.size()); ++i) {
    for (; next != play.spots.end() && (*next)->frame <= play.from->frame + 1 + i; ++next)
      stood = (*next)->isGrounded ? next->get() : stood;
    if (!play.path[i]) continue;
    const auto ground = std::find(grounds_.begin(), grounds_.end(), stood->ground) - grounds_.begin();
    if (static_cast<std::size_t>(ground) == grounds_.size()) grounds_.push_back(stood->ground);
    const Print print{play.path[i].value_or(Point{}), stood->feet, static_cast<std::uint32_t>(ground),
                      play.isGrounded[i]};
    const auto part = [&](double value) {
      return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::floor(value / grain)));
    };
    const std::uint64_t key =
        (std::uint64_t{part(print.feet.x)} << 32U | part(print.feet.y)) * 2 + (print.isGrounded ? 1 : 0);
    const auto [place, isNew] = known_.try_emplace(key, prints_.size());
    if (isNew) prints_.push_back(print);
    if (print.feet.y > prints_[place->second].feet.y) prints_[place->second] = print;
  }
  if (play.ending != Ending::died || play.touches.empty()) return;
  const SceneTouch& touch = play.touches.back();
  const Thing* thing = layout_.thingAt(touch.node);
  const std::size_t index = std::max<std::size_t>(touch.frame - play.from->frame, 2) - 2;
  if (thing != nullptr && (thing->effect == Effect::kills || thing->effect == Effect::hurts) &&
      index < play.path.size())
    killings_.push_back({play.path[index].value_or(play.from->feet), thing});
}

/// Updates `miss` if some try came nearer to `target`, which is where the feet would have had to be.
void Footprints::findNearestTry(const Box& target, const std::string& node, bool isLedge, Miss& miss) const {
  for (const Print& print : prints_) {
    const Point gap{gapTo(print.feet.x, target.left, target.right), gapTo(print.feet.y, target.bottom, target.top)};
    const bool isNearer = lengthOf(gap) > 0 && (miss.to.empty() || lengthOf(gap) < lengthOf(miss.gap));
    if (!isNearer || (isLedge && gap.y < 0)) continue;
    const Point level{print.feet.x, print.feet.y + gap.y};
    if (!layout_.terrain.isClearBetween(level, level.x + gap.x)) continue;
    miss = {grounds_[print.ground], node, "", print.takeoff, print.feet, gap};
  }
}

Miss Footprints::missFrom(const Spot& best, const Heading& heading, Point bodySize) const {
  Miss unknown{best.ground, heading.target != nullptr ? heading.target->node : "", "", best.feet, best.feet, {}};
  if (heading.target == nullptr) return unknown;
  const Terrain& terrain = layout_.terrain;
  const auto distanceAt = [&](Point feet) { return terrain.distanceAt(*heading.field, feet); };
  Miss miss = unknown;
  miss.isLocked = best.hasTouched(heading.target->node);
  if (miss.isLocked) return miss;
  std::vector<std::pair<double, const Ledge*>> ahead;
  for (const Ledge& ledge : terrain.ledges()) {
    const Point near{std::clamp(best.feet.x, ledge.left, ledge.right), ledge.top};
    const double distance = std::min(distanceAt({ledge.left, ledge.top}), distanceAt({ledge.right, ledge.top}));
    if (distance < distanceAt(best.feet)) ahead.emplace_back(distanceBetween(near, best.feet), &ledge);
  }
  std::stable_sort(ahead.begin(), ahead.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  ahead.resize(std::min(ahead.size(), mostLedgesTried));
  miss.to.clear();
  for (const auto& [distance, ledge] : ahead) {
    const Box top{ledge->left - bodySize.x / 2, ledge->top, ledge->right + bodySize.x / 2, ledge->top + bodySize.y / 4};
    const auto isOnIt = [&](const Print& print) {
      return touches(widened(top, -0.01), {print.feet.x, print.feet.y, print.feet.x, print.feet.y + 1});
    };
    if (std::none_of(prints_.begin(), prints_.end(), isOnIt)) findNearestTry(top, ledge->node, true, miss);
  }
  const Box& box = heading.target->box;
  findNearestTry({box.left - bodySize.x / 2, box.bottom - bodySize.y, box.right + bodySize.x / 2, box.top},
                 heading.target->node, false, miss);
  if (miss.to.empty()) miss = unknown;
  // A deadly thing is blamed if it kills near the nearest try, unless that try was too low, as in a pit.
  std::map<std::string, int> blame;
  for (const Killing& killing : killings_) {
    if (distanceBetween(killing.feet, miss.nearest) < terrain.cellSize() && lengthOf(miss.gap) > bodySize.y)
      ++blame[killing.thing->node];
  }
  const auto most =
      std::max_element(blame.begin(), blame.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
  if (most != blame.end() && miss.gap.y <= 0) miss.killer = most->first;
  return miss;
}

}  // namespace feelsim::route
