#include "feelsim/replay/route/thing_bench.hpp"

#include <algorithm>

#include "feelsim/base/text.hpp"

namespace feelsim::route {

bool isUnder(const std::string& node, const std::string& above) {
  return node == above || node.starts_with(above + '/');
}

bool isSwitch(const SceneValue& fact) {
  return isOneOf(fact.property, {"exists", "disabled", "collision_layer", "enabled", "collision_enabled"});
}

Point ThingBench::placeOn(const Thing& thing) const {
  const Point size = level.bodySize();
  const Box near = widened(layout.terrain.frame(), 8 * size.y);
  const Box& box = thing.box;
  const auto middle = [](double from, double to, double low, double high) {
    return (std::clamp(low, from, to) + std::clamp(high, from, to)) / 2;
  };
  const Point centre{middle(box.left, box.right, near.left, near.right),
                     middle(box.bottom, box.top, near.bottom, near.top)};
  for (const double x : {centre.x, std::max(box.left, near.left), std::min(box.right, near.right)}) {
    for (const double y : {centre.y - size.y / 2, centre.y, box.top - 1, box.bottom + 1 - size.y}) {
      if (layout.terrain.fits({x, y})) return {x, y};
    }
  }
  return centre;
}

Attempt ThingBench::visit(const Thing& thing, bool isPinned, Buttons key) const {
  Attempt attempt{base, Tape(level.framesIn(isPinned ? watchSeconds / 2 : watchSeconds)), false, false};
  const Point place = placeOn(thing);
  for (Frame frame = 0; frame < (isPinned ? attempt.inputs.size() : 1); ++frame) attempt.puts.push_back({frame, place});
  hold(attempt.inputs, level.framesIn(0.2), level.framesIn(0.3), key, true);
  return attempt;
}

std::vector<Play> ThingBench::playAll(const std::vector<Attempt>& attempts) const {
  const double lowest = std::exchange(level.lowest, -1e9);
  std::vector<Play> plays = level.play(attempts);
  level.lowest = lowest;
  return plays;
}

std::vector<int> ThingBench::newFactsOf(const Play& play) const {
  std::vector<int> facts = play.lastSpot()->facts;
  std::erase_if(facts, [&](int fact) { return play.from->hasFact(fact) || layout.passingFacts.contains(fact); });
  return facts;
}

bool ThingBench::touchesOnly(const Play& play, const Thing& thing) const {
  return std::all_of(play.touches.begin(), play.touches.end(), [&](const SceneTouch& touch) {
    const Thing* other = layout.thingAt(touch.node);
    return other == nullptr || other->kind == thing.kind;
  });
}

bool ThingBench::switchesGround(const SceneValue& fact) const {
  const std::vector<SceneShape>& shapes = layout.idle.events->shapes;
  return isSwitch(fact) && std::any_of(shapes.begin(), shapes.end(), [&](const SceneShape& shape) {
           const bool isIts = isUnder(shape.node, fact.node) || isUnder(fact.node, shape.node);
           return shape.role == Role::solid && isIts && !layout.terrain.moves(shape.node);
         });
}

}  // namespace feelsim::route
