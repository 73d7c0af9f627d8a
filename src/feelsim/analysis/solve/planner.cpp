#include "feelsim/analysis/solve/planner.hpp"

#include "feelsim/analysis/search/in_parallel.hpp"
#include "feelsim/analysis/solve/join.hpp"
#include "feelsim/analysis/solve/refiner.hpp"

namespace feelsim::solve {
namespace {

constexpr std::array<std::size_t, 3> stateBudgets{1'000'000, 6'000'000, 40'000'000};

/// How often paths are sought, where the graph keeps learning something from those that were found.
constexpr int mostRounds = 3;
constexpr int mostSurprises = 5;

/// No leeway makes up for a clear rate that is lower by this much.
constexpr double clearlyRiskier = 0.1;

/// Returns the chain with the most leeway, unless another has somewhat less and is much more direct, or is clearly
/// safer.
RatedChain bestOf(std::vector<RatedChain> chains) {
  double safest = 0;
  for (const RatedChain& chain : chains) safest = std::max(safest, chain.clearRate);
  std::erase_if(chains, [&](const RatedChain& chain) { return chain.clearRate < safest - clearlyRiskier; });
  int most = 0;
  for (const RatedChain& chain : chains) most = std::max(most, chain.leeway());
  const auto rank = [&](const RatedChain& chain) {
    return std::pair(chain.leeway() < leastFor(most), chain.effortFor(most));
  };
  const auto isBetter = [&](const RatedChain& a, const RatedChain& b) { return rank(a) < rank(b); };
  return chains.empty() ? RatedChain{} : *std::min_element(chains.begin(), chains.end(), isBetter);
}

/// The path to each goal that has one.
using Paths = std::map<int, Path>;

/// Finds which goals can be reached from one start. It then seeks better paths to them, joins each that is promising
/// into a chain of hops, and takes the best chain to each goal.
class Planner {
 public:
  Planner(HopGraph& graph, const SearchProblem& problem, const SearchOptions& options, Arrival& start)
      : graph_(graph), problem_(problem), options_(options), start_(start) {}

  /// Returns whether every goal that has a path has a route.
  bool plan(SearchResult& result, bool refines) {
    const std::size_t statesBefore = graph_.states();
    Paths widest = reach(result, refines);
    for (int round = 1;; ++round) {
      const bool hasHoles = straighten(widest);
      if (round == mostRounds) break;
      const bool hasLooked = problem_.hasAirMoves() && lookAgain();
      if (!joiner_.hasSplit() && !hasLooked && !hasHoles) break;
      PathSearch search(graph_, problem_, start_, options_.threads);
      search.run();
      widest = search.paths();
    }
    mendLostShortcuts();
    result.states += graph_.states() - statesBefore;
    bool isWhole = true;
    for (std::size_t i = 0; i < problem_.sought.size(); ++i) {
      const int goal = problem_.sought[i];
      result.routes[i] = bestOf(chains_[goal]).hops;
      isWhole = isWhole && result.routes[i].empty() != result.reached[static_cast<std::size_t>(goal)];
    }
    return isWhole;
  }

 private:
  /// Finds the widest paths, and notes in `result` what was reached.
  Paths reach(SearchResult& result, bool refines) {
    PathSearch search(graph_, problem_, start_, options_.threads);
    Refiner refiner(problem_, options_, search);
    while (!search.run() && refines && refiner.refine(result)) {
    }
    result.reached.assign(search.reached().begin(), search.reached().end());
    result.sawAll = result.sawAll || std::count(result.reached.begin(), result.reached.end(), false) == 0;
    result.states += refiner.states();
    result.footprints = refiner.footprints();
    return search.paths();
  }

  /// Clear rates take long to measure, so they are measured only on the paths that are found. The search is repeated if
  /// one of them is a surprise.
  Paths directPaths(const Demand& demand) {
    for (int surprises = 0;; ++surprises) {
      PathSearch search(graph_, problem_, start_, options_.threads, demand);
      search.run();
      Paths paths = search.paths();
      bool isSurprised = false;
      for (const auto& [goal, path] : paths) isSurprised |= measure(path);
      if (!isSurprised || surprises == mostSurprises) return paths;
    }
  }

  bool measure(const Path& path) {
    std::atomic<bool> isSurprised = false;
    std::vector<Link*> links = path.links;
    std::erase_if(links, [](const Link* link) { return link->hop->clearRate.has_value(); });
    inParallel(links.size(), options_.threads, [&](std::size_t i) {
      if (graph_.measure(*links[i])) isSurprised = true;
    });
    return isSurprised;
  }

  /// Joins a path, and keeps the chain as a choice for its goal.
  RatedChain offer(int goal, const Path& path, int wanted) {
    measure(path);
    RatedChain chain = joiner_.join(path, wanted);
    if (!chain.hops.empty()) chains_[goal].push_back(chain);
    return chain;
  }

  /// Offers the most direct paths that are about as forgiving as the widest. The widest way to a platform may be a
  /// detour that gains nothing, because another hop is harder. Returns whether a widest path was narrower than it
  /// seemed.
  bool straighten(const Paths& widest) {
    // The most forgiving come first, as a hop that is joined for one goal serves the later ones.
    std::map<int, std::vector<int>, std::greater<>> goalsByLeeway;
    bool hasHoles = false;
    for (const auto& [goal, path] : widest) {
      goalsByLeeway[path.leeway()].push_back(goal);
      // These come first, since a further search may polish a link again and so move its end.
      if (!needsJoining(path)) offer(goal, path, path.leeway());
    }
    Demand safest;
    for (const auto& [leeway, goals] : goalsByLeeway) {
      Paths direct = directPaths({goals, leeway});
      for (const int goal : goals) {
        const Path& path = shortcuts_[goal] = direct[goal];
        RatedChain chain = offer(goal, path, leeway);
        // Fall back on the widest path if the direct one loses leeway in joining.
        if (chain.leeway() < std::min(leeway, path.leeway())) chain = offer(goal, widest.at(goal), leeway);
        hasHoles = hasHoles || (chain.leeway() < leeway && widest.at(goal).leeway() < leeway);
        if (chain.clearRate < 1 - clearlyRiskier) safest.goals.push_back(goal);
      }
    }
    if (!safest.goals.empty()) {
      for (const auto& [goal, path] : directPaths(safest)) offer(goal, path, path.leeway());
    }
    return hasHoles;
  }

  /// A path may go round by a platform only because the search from there was luckier. So each of its arrivals gets a
  /// second look, for links to the ground further along, and before the hardest hop for any link. Returns whether any
  /// had not had one.
  bool lookAgain() {
    std::map<Arrival*, std::vector<SteerMask>> unwanted;
    for (const auto& [goal, chains] : chains_) {
      Path backwards = bestOf(chains).path;
      std::reverse(backwards.links.begin(), backwards.links.end());
      const int leeway = backwards.leeway();
      std::vector<SteerMask> notAhead(static_cast<std::size_t>(problem_.targetCount()), everySteering);
      for (const Link* link : backwards.links) {
        notAhead[static_cast<std::size_t>(link->candidates.target)] = 0;
        if (link->from->hadSecondLook) continue;
        std::vector<SteerMask>& own = unwanted.try_emplace(link->from, notAhead).first->second;
        std::transform(own.begin(), own.end(), notAhead.begin(), own.begin(), std::bit_and<>());
        if (link->leeway == leeway && leeway < widestWindow / 2) std::fill(own.begin(), own.end(), 0);
      }
    }
    const std::vector<std::pair<Arrival*, std::vector<SteerMask>>> looks(unwanted.begin(), unwanted.end());
    inParallel(looks.size(), options_.threads,
               [&](std::size_t i) { graph_.lookAgain(*looks[i].first, looks[i].second); });
    return !looks.empty();
  }

  /// Searches exactly for the goals whose best chain is still a long way round, since their direct path lost too much
  /// in joining.
  void mendLostShortcuts() {
    for (const auto& [goal, path] : shortcuts_) {
      const RatedChain best = bestOf(chains_[goal]);
      if (path.links.empty() || best.hops.empty() || path.effort + longWayRound >= best.effortFor(best.leeway()))
        continue;
      Demand demand{{goal}, best.leeway()};
      for (const Link* link : path.links) demand.exactlyBy.insert(link->candidates.target);
      offer(goal, directPaths(demand)[goal], demand.leeway);
    }
  }

  HopGraph& graph_;
  const SearchProblem& problem_;
  const SearchOptions& options_;
  Arrival& start_;
  PathJoiner joiner_{problem_};
  std::map<int, std::vector<RatedChain>> chains_;  ///< The choices for each goal.
  Paths shortcuts_;                                ///< The most direct paths that seemed forgiving enough.
};

}  // namespace

std::size_t stateBudget(Effort effort) { return stateBudgets[static_cast<std::size_t>(effort)]; }

Resolution finestResolution(Effort effort) { return resolutions[static_cast<std::size_t>(effort) + 1]; }

SearchResult planRoutes(HopGraph& graph, const SearchProblem& problem, const SearchOptions& options, bool refines) {
  const auto planOver = [&](HopGraph& hops, SearchResult& result) {
    Arrival* start = hops.addStart(problem);
    result = {std::vector<Hops>(problem.sought.size()), {}, false, start == nullptr, 0, {}};
    result.reached.resize(static_cast<std::size_t>(problem.targetCount()));
    return start == nullptr || Planner(hops, problem, options, *start).plan(result, refines);
  };
  SearchResult result;
  if (planOver(graph, result)) return result;
  // A hop with little leeway may work only from the very spot that it was found from. In a graph of the entrance's own,
  // the first paths need no joining.
  HopGraph own(problem);
  planOver(own, result);
  return result;
}

}  // namespace feelsim::solve
