#include "feelsim/replay/route/guide.hpp"

#include <algorithm>
#include <cmath>

namespace feelsim::route {
namespace {

constexpr double longestWalkCells = 14;

}  // namespace

std::vector<TrailStep> trailOf(const SpotPtr& last, const Layout& layout) {
  std::vector<TrailStep> trail;
  bool isStaying = false;
  for (const SpotPtr& spot : lineageOf(last)) {
    const TrailPoint point{spot->frame, spot->feet};
    for (const Thing& thing : layout.things) {
      if (!(thing.isNeeded || thing.opensWay) || !thing.isHeldBy(*spot) || thing.isHeldBy(*spot->parent)) continue;
      trail.push_back({thing.node, true, point});
      isStaying = false;
    }
    if (spot->isGrounded && isStaying && !spot->isLanding && trail.back().node == spot->ground) {
      trail.back().to = point;
    } else if (spot->isGrounded) {
      trail.push_back({spot->ground, false, point, point});
      isStaying = true;
    }
  }
  return trail;
}

Guide::Guide(Tape tape, const std::vector<TrailStep>& trail, const Layout& layout, const LiveLevel& level)
    : tape_(std::move(tape)), layout_(&layout), level_(&level) {
  for (const TrailStep& step : trail) {
    const Thing* thing = step.isTaken ? layout.thingAt(step.node) : nullptr;
    if (thing != nullptr) takings_.push_back(thing);
    const bool fits = step.from.frame <= step.to.frame && step.to.frame < tape_.size();
    if (!step.isTaken && fits) stays_.push_back({step.node, step.from, step.to, takings_.size()});
  }
  for (std::size_t i = stays_.size(); i-- > 0;) {
    Stay& stay = stays_[i];
    stay.left = distanceBetween(stay.from.feet, stay.to.feet) + layout.terrain.cellSize();
    if (i + 1 < stays_.size()) stay.left += distanceBetween(stay.to.feet, stays_[i + 1].from.feet) + stays_[i + 1].left;
  }
}

bool Guide::isOn(const Spot& spot, const Stay& stay) const {
  const Terrain& terrain = layout_->terrain;
  if (terrain.moves(stay.node) || terrain.moves(spot.ground)) return spot.ground == stay.node;
  const double left = std::min(stay.from.feet.x, stay.to.feet.x);
  const double right = std::max(stay.from.feet.x, stay.to.feet.x);
  if (std::max(left - spot.feet.x, spot.feet.x - right) > longestWalkCells * terrain.cellSize()) return false;
  const auto leadsTo = [&](Point feet) {
    const bool isBeside = std::fabs(feet.y - spot.feet.y) < 2 && std::fabs(feet.x - spot.feet.x) < terrain.cellSize();
    return isBeside || terrain.canWalk(spot.feet, feet);
  };
  return leadsTo(stay.from.feet) || leadsTo(stay.to.feet);
}

std::vector<int> Guide::staysAt(const Spot& spot) const {
  std::vector<int> found;
  std::size_t taken = 0;
  while (taken < takings_.size() && takings_[taken]->isHeldBy(spot)) ++taken;
  for (std::size_t i = 0; spot.isGrounded && i < stays_.size() && stays_[i].taken <= taken; ++i) {
    if (isOn(spot, stays_[i])) found.push_back(static_cast<int>(i));
  }
  return found;
}

int Guide::progressAt(const Spot& spot) const {
  const std::vector<int> stays = staysAt(spot);
  return stays.empty() ? -1 : stays.back();
}

double Guide::distanceLeft(const Spot& spot, int progress) const {
  const int next = std::min(progress + 1, lastStay());
  const Stay& stay = stays_[static_cast<std::size_t>(next)];
  if (next == progress) return distanceBetween(spot.feet, stay.to.feet) / 4;
  // Each stay that is still ahead counts for more than any way to the next, which may begin by going away from it.
  return distanceBetween(spot.feet, stay.from.feet) / 2 + stay.left;
}

GuidedInputs Guide::join(const Spot& spot, int stay, bool isFromLanding, bool keepsClock) const {
  const Stay& old = stays_[static_cast<std::size_t>(stay)];
  const bool rides = layout_->terrain.moves(old.node);
  const TrailPoint& anchor = isFromLanding ? old.from : old.to;
  const Buttons held = tape_[anchor.frame];
  const double dx = rides ? 0 : anchor.feet.x - spot.feet.x;
  const double step =
      spot.held() == held && std::fabs(spot.stepX) > layout_->runStep / 2 ? std::fabs(spot.stepX) : layout_->runStep;
  const auto walk = static_cast<Frame>(std::lround(std::fabs(dx) / step));
  Frame begin = anchor.frame + 1;
  Tape inputs;
  if (sideOf(held) * dx < 0 && begin + walk <= nextChange(tape_, anchor.frame, ~Buttons{0})) {
    begin += walk;
  } else if (rides && !isFromLanding) {
    inputs.resize(old.to.frame - std::clamp(spot.frame, old.from.frame, old.to.frame));
  } else {
    inputs.assign(walk, (held & ~(jumpButton | sideButtons)) | buttonToward(dx));
  }
  const std::size_t arrival = spot.frame + 1 + inputs.size();
  if (keepsClock && arrival < begin) inputs.insert(inputs.begin(), begin - arrival, 0);
  const Frame landing = stay < lastStay() ? frameOf(stay + 1) : static_cast<Frame>(tape_.size());
  const Frame end = std::max(begin, landing) + level_->framesIn(0.4);
  return {joined(inputs, cut(tape_, begin, end)), end - 1};
}

GuidedInputs Guide::resume(Frame frame, Frame count) const {
  return {cut(tape_, frame + 1, frame + 1 + count), frame + count};
}

}  // namespace feelsim::route
