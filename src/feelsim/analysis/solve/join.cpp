#include "feelsim/analysis/solve/join.hpp"

namespace feelsim::solve {
namespace {

constexpr std::size_t mostCandidates = 3;

bool hasGap(const Link* link, const Link* next) { return link->hop != next->from->hop; }

/// Makes copies of a model hop that begin elsewhere on its platform. Each copy holds one direction until the body is
/// where the model was on some frame, and goes on from that frame as the model did.
class HopCopier {
 public:
  HopCopier(Simulator& simulator, const Hop& model, const HopReplay& before)
      : simulator_(simulator),
        model_(simulator, model),
        opening_(before.next()),
        start_(before.before(before.length())) {
    const auto staysOn = [&](int frame) {
      const PadState pad = padOn(frame);
      const bool acts = pad.dash || (pad.jump && !model_.before(frame).pad.jump);
      return !acts && model_.before(frame + 1).place == start_.place;
    };
    for (takeoff_ = model.begin; takeoff_ + 1 < model_.length() && staysOn(takeoff_);) ++takeoff_;
  }

  /// Returns copies that get to the model's target. Those that come up to the model's path as it did are first.
  std::vector<Hop> copies() {
    std::vector<int> cuts{takeoff_};
    for (int frame = takeoff_ - 1; frame >= model_.hop().begin; --frame) {
      if (frame == model_.hop().begin || !padOn(frame).aimsLike(model_.before(frame).pad)) cuts.push_back(frame);
    }
    std::vector<Hop> hops;
    for (const bool isAlike : {true, false}) {
      for (const int cut : cuts) {
        for (const PadState lead : leads()) {
          if (hops.size() == mostCandidates) return hops;
          if (lead.aimsLike(model_.before(cut).pad) != isAlike) continue;
          std::optional<Hop> hop = copy(lead, cut);
          const auto isSame = [&](const Hop& other) { return other.pads == hop->pads; };
          if (hop && std::none_of(hops.begin(), hops.end(), isSame)) hops.push_back(std::move(*hop));
        }
      }
    }
    return hops;
  }

 private:
  PadState padOn(int frame) const {
    return model_.hop().pads[static_cast<std::size_t>(std::min(frame, model_.length() - 1))];
  }

  std::array<PadState, 3> leads() const {
    if (start_.body().climbing) return {{{0, 1}, {0, -1}, {}}};
    const auto way = static_cast<std::int8_t>(simulator_.problem().way);
    return {{{way}, {static_cast<std::int8_t>(-way)}, {}}};
  }

  /// How far from the model's take-off a body gets that goes on from `node` as the model did from `cut`.
  double missOf(SearchNode node, int cut) {
    for (int frame = cut; frame < takeoff_; ++frame) simulator_.advance(node, padOn(frame));
    return withoutNoise(distanceBetween(node.body().position, model_.before(takeoff_).body().position));
  }

  /// Returns for how many frames to hold `lead`, so that the take-off is nearest to the model's.
  int framesOfLead(PadState lead, int cut) {
    std::vector<SearchNode> nodes{start_};
    const auto distanceAt = [&](std::size_t frame) {
      return withoutNoise(distanceBetween(nodes[frame].body().position, model_.before(cut).body().position));
    };
    // A body that slides may move away before it turns, so the walk goes on for a while after the nearest point.
    const auto patience = static_cast<std::size_t>(simulator_.problem().framesIn(0.5));
    std::size_t best = 0;
    while (nodes.size() <= best + patience && nodes.back().place == start_.place) {
      nodes.push_back(nodes.back());
      simulator_.advance(nodes.back(), lead);
      if (distanceAt(nodes.size() - 1) < distanceAt(best)) best = nodes.size() - 1;
    }
    double least = missOf(nodes[best], cut);
    const auto isBetter = [&](std::size_t frame) {
      const double miss = missOf(nodes[frame], cut);
      return miss < std::exchange(least, std::min(least, miss));
    };
    while (best + 1 < nodes.size() && isBetter(best + 1)) ++best;
    while (best > 0 && isBetter(best - 1)) --best;
    return static_cast<int>(best);
  }

  std::optional<Hop> copy(PadState lead, int cut) {
    const int joinsAt = start_.frame + framesOfLead(lead, cut);
    Hop hop = opening_;
    hop.target = model_.hop().target;
    const int end = joinsAt + model_.length() - cut + simulator_.problem().framesIn(0.5);
    return playToTarget(simulator_, std::move(hop), start_, end,
                        [&](int frame) { return frame < joinsAt ? lead : padOn(cut + frame - joinsAt); });
  }

  Simulator& simulator_;
  HopReplay model_;
  Hop opening_;
  SearchNode start_;
  int takeoff_ = 0;  ///< The model's last frame on the platform, or that of its first press.
};

}  // namespace

bool needsJoining(const Path& path) {
  return std::adjacent_find(path.links.begin(), path.links.end(), hasGap) != path.links.end();
}

double RatedChain::effortFor(int wanted) const {
  double sum = effort;
  for (const int window : leeways) sum += priceOfWindow(window, wanted);
  return withoutNoise(sum);
}

RatedChain PathJoiner::join(const Path& path, int wanted) {
  RatedChain chain{path};
  Link* stoodIn = nullptr;  // The last link that does not end at its own arrival.
  for (std::size_t i = 0; i < path.links.size(); ++i) {
    const Link& link = *path.links[i];
    Joined joined{link.hop, link.leeway};
    if (i > 0 && hasGap(path.links[i - 1], &link)) stoodIn = path.links[i - 1];
    if (stoodIn != nullptr) {
      const auto [known, isNew] = known_.try_emplace({chain.hops.back(), link.hop});
      if (isNew) known->second = joinLink(*chain.hops.back(), link, wanted);
      joined = known->second;
      const bool isHarder = !joined.hop || joined.leeway < std::min(wanted, link.leeway) - leewayNoise ||
                            joined.hop->clearRate < link.clearRate() - clearRateNoise;
      if (isHarder) hasSplit_ |= !std::exchange(stoodIn->needsOwnArrival, true);
    }
    if (!joined.hop) return {};
    chain.hops.push_back(joined.hop);
    chain.leeways.push_back(joined.leeway);
    const double clearRate = joined.hop->clearRate.value_or(link.likelyRate);
    chain.clearRate *= clearRate;
    chain.effort += effortOf(joined.hop->length / simulator_.problem().map->unit(), clearRate);
  }
  return chain;
}

PathJoiner::Joined PathJoiner::joinLink(const Hop& before, const Link& link, int wanted) {
  const std::vector<Hop> copies = HopCopier(simulator_, *link.hop, HopReplay(simulator_, before)).copies();
  if (copies.empty()) return {};
  const int enough = std::min(link.leeway, ampleWindowFor(wanted));
  RatedHop rated = draftOf(simulator_, copies, enough);
  if (rated.leeway < enough) rated = polish(simulator_, rated.hop, std::min(wanted, enough), enough);
  rated.leeway = verify(simulator_, rated.hop, rated.leeway);
  return {std::make_shared<const Hop>(std::move(rated.hop)), rated.leeway};
}

}  // namespace feelsim::solve
