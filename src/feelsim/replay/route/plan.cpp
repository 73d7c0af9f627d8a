#include "feelsim/replay/route/plan.hpp"

#include <algorithm>

namespace feelsim::route {

const DistanceField& Plan::fieldOf(const Thing& thing) {
  DistanceField& field = fields_[&thing];
  if (field.empty()) field = layout_->terrain.distancesTo(thing.box);
  return field;
}

Heading Plan::nearestOf(const std::vector<const Thing*>& things, Point feet) {
  Heading nearest;
  for (const Thing* thing : things) {
    const DistanceField& field = fieldOf(*thing);
    const double distance = layout_->terrain.distanceAt(field, feet);
    if (nearest.target == nullptr || distance < nearest.distance) nearest = {distance, thing, &field};
  }
  return nearest;
}

/// Returns the length of the way from `first` that always goes to the nearest thing next, and then to an exit. Each
/// thing adds a little, so that taking it counts as progress.
double Plan::lengthFrom(const Thing* first, std::vector<const Thing*> rest) {
  const auto [known, isNew] = lengths_.try_emplace({first, rest}, 0);
  for (const Thing* at = first; isNew && at != nullptr;) {
    std::erase(rest, at);
    const Point feet{(at->box.left + at->box.right) / 2, at->box.bottom};
    const Heading next = nearestOf(rest.empty() ? exits_ : rest, feet);
    known->second += next.distance + 12 * layout_->terrain.cellSize();
    at = rest.empty() ? nullptr : next.target;
  }
  return known->second;
}

Heading Plan::headingAt(const Spot& spot) {
  std::vector<const Thing*> left = toTake_;
  std::erase_if(left, [&](const Thing* thing) { return thing->isHeldBy(spot); });
  if (left.empty()) return nearestOf(exits_, spot.feet);
  Heading heading = nearestOf(left, spot.feet);
  heading.distance += lengthFrom(heading.target, left);
  return heading;
}

std::vector<Plan> plansFor(const Layout& layout) {
  std::vector<const Thing*> needed;
  std::vector<const Thing*> useful;
  for (const Thing* thing : layout.thingsThat(Effect::isTaken)) {
    if (thing->isNeeded) needed.push_back(thing);
    if (thing->isNeeded || thing->opensWay) useful.push_back(thing);
  }
  std::vector<const Thing*> exits = layout.exits();
  // With no sign of how the level ends, there is nothing better to do than to take everything.
  if (exits.empty() && needed.empty()) return {Plan(layout, layout.thingsThat(Effect::isTaken), exits)};
  std::vector<Plan> plans{Plan(layout, useful, exits)};
  if (useful != needed) plans.emplace_back(layout, needed, exits);
  // The exit may open with only some of the needed things, so one plan heads straight for it.
  if (!exits.empty() && needed.size() > 3) plans.emplace_back(layout, std::vector<const Thing*>{}, exits);
  if (exits.size() > 1) {
    // The nearest exit may be the one that cannot be reached.
    std::erase(exits, Plan(layout, {}, exits).headingAt(*layout.idle.lastSpot()).target);
    plans.emplace_back(layout, useful, exits);
  }
  return plans;
}

}  // namespace feelsim::route
