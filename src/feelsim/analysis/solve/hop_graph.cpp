#include "feelsim/analysis/solve/hop_graph.hpp"

namespace feelsim::solve {
namespace {

/// An arrival stands in for others up to this many units away. Its hops would be a detour for a body further off.
constexpr double standsInWithin = 3;

/// Air moves give so many ways that the usual search from a platform sees few of them.
constexpr std::size_t statesOfSecondLook = 10'000;

}  // namespace

HopGraph::HopGraph(const SearchProblem& problem) : problem_(problem), simulator_(problem) {}

// A body that starts at rest waits a little, so that its first input can be early too.
Arrival* HopGraph::addStart(const SearchProblem& entrance) {
  const SearchNode spawn = Simulator(entrance).spawn();
  SearchNode later = spawn;
  const bool rests = simulator_.advance(later, {}).goal == nowhere && simulator_.isSettled(later);
  const int idle = problem_.latency + (rests ? widestWindow / 2 : 0);
  later = spawn;
  for (int frame = 0; frame < idle; ++frame) {
    if (simulator_.advance(later, {}).died) return nullptr;
  }
  const Hop opening{spawn, PadSequence(static_cast<std::size_t>(idle)), idle, nowhere};
  return &arrivals_.emplace_back(Arrival{nullptr, opening, later});
}

Arrival& HopGraph::arrivalAfter(const Link& link, bool isExact) {
  const std::pair landing{link.candidates.target, link.candidates.steer};
  Arrival* nearest = nullptr;
  double least = standsInWithin * problem_.map->unit();
  for (auto [known, end] = byLanding_.equal_range(landing); known != end; ++known) {
    const double distance = withoutNoise(distanceBetween(known->second->hop->end, link.hop->end));
    if (distance >= least || (isExact && known->second->hop != link.hop)) continue;
    nearest = known->second;
    least = distance;
  }
  if (nearest != nullptr) return *nearest;
  const HopReplay trial(simulator_, *link.hop);
  Arrival& added = arrivals_.emplace_back(Arrival{link.hop, trial.next(), trial.before(trial.length())});
  byLanding_.emplace(landing, &added);
  return added;
}

void HopGraph::explore(Arrival& from) {
  if (std::exchange(from.isExplored, true)) return;
  addLinks(from, std::vector<SteerMask>(static_cast<std::size_t>(problem_.targetCount())), statesFromOnePlatform);
}

void HopGraph::lookAgain(Arrival& from, const std::vector<SteerMask>& unwanted) {
  from.hadSecondLook = true;
  addLinks(from, unwanted, statesOfSecondLook);
}

void HopGraph::addLinks(Arrival& from, const std::vector<SteerMask>& unwanted, std::size_t budget) {
  HopSearch search(problem_, coarsestResolution(), false, unwanted);
  search.addSource(from.node);
  search.explore(budget);
  states_ += search.cells();
  for (HopCandidates& found : search.takeCandidates()) {
    for (const Link& known : from.links) {
      if (known.candidates.target != found.target) continue;
      for (const PadRuns& pads : known.candidates.pads) std::erase(found.pads, pads);
    }
    if (!found.pads.empty()) from.links.push_back({&from, std::move(found)});
  }
}

void HopGraph::rate(Link& link, int wanted, int enough) const {
  Simulator simulator(problem_);
  // Polishing seldom does better than this.
  const auto hopeOf = [&](int leeway) {
    return leeway < enough ? std::min(widestWindow, leeway * 3 / 2 + 3) : widestWindow;
  };
  if (!link.draft) {
    RatedHop draft = draftOf(simulator, hopsOf(link.from->next, link.candidates), enough);
    link.draft = std::make_unique<Hop>(std::move(draft.hop));
    link.hope = std::max(link.leeway, hopeOf(draft.leeway));
    return;
  }
  RatedHop rated = polish(simulator, *link.draft, wanted, enough);
  link.draft.reset();
  link.ratedFor = wanted;
  if (rated.leeway <= link.leeway) return;
  link.hop = std::make_shared<Hop>(std::move(rated.hop));
  link.leeway = rated.leeway;
  link.hope = hopeOf(rated.leeway);
  link.likelyRate = clearRateOfWindow(rated.leeway, problem_.spread());
}

void HopGraph::takeAsItIs(Link& link) {
  link.hop = std::make_shared<Hop>(HopReplay(simulator_, hopsOf(link.from->next, link.candidates).front()).finished());
  link.leeway = widestWindow;
}

bool HopGraph::measure(Link& link) const {
  Simulator simulator(problem_);
  const int estimate = std::exchange(link.leeway, verify(simulator, *link.hop, link.leeway));
  return link.leeway < estimate || link.clearRate() < link.likelyRate - 0.02;
}

}  // namespace feelsim::solve
