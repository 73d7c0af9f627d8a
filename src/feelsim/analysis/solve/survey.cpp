#include "feelsim/analysis/solve/survey.hpp"

#include <set>

#include "feelsim/analysis/search/in_parallel.hpp"

namespace feelsim::solve {
namespace {

/// The batch size is fixed, so that the number of threads cannot change the result.
constexpr std::size_t placesAtOnce = 4;

/// One way of getting to a platform or a goal. It shares the way up to its last hop with others.
struct Visit {
  std::shared_ptr<const Visit> before;
  PadSequence pads;  ///< The inputs of the last hop.
  SearchNode node;
  double length = 0;
};
using VisitPtr = std::shared_ptr<const Visit>;

/// What is known of a platform or a goal.
struct Place {
  VisitPtr quickest;
  std::set<int> leadsTo;
  bool isExplored = false;
  bool isSafe = false;  ///< A goal or a death can be reached from it.
};

/// Dijkstra's search over platforms, by frames. It then makes sure of each place that seems to have no way out.
class Surveyor {
 public:
  Surveyor(const SearchProblem& problem, const SearchOptions& options)
      : problem_(problem),
        options_(options),
        simulator_(problem),
        places_(static_cast<std::size_t>(problem.targetCount()) + 1) {
    for (int goal = problem.firstGoal(); goal < problem.targetCount(); ++goal)
      at(goal).isExplored = at(goal).isSafe = true;
  }

  Survey run(const Routes& routes) && {
    const auto spawn = std::make_shared<const Visit>(Visit{nullptr, {}, simulator_.spawn()});
    const VisitPtr start = follow(spawn, PadSequence(static_cast<std::size_t>(problem_.latency)));
    start_ = start->node.place != nowhere ? start->node.place : problem_.targetCount();
    offer(start_, start);
    exploreAll();
    for (const Hops& hops : chainsOf(routes)) addRoute(spawn, hops);
    exploreAll();
    Survey survey;
    for (const int goal : problem_.sought) {
      const VisitPtr& visit = at(goal).quickest;
      survey.sprints.push_back(visit ? std::optional(Sprint{visit->node.frame, visit->length}) : std::nullopt);
    }
    findTraps(survey);
    return survey;
  }

 private:
  Place& at(int place) { return places_[static_cast<std::size_t>(place)]; }

  VisitPtr follow(const VisitPtr& from, PadSequence pads) {
    Visit visit{from, std::move(pads), from->node, from->length};
    for (const PadState pad : visit.pads) {
      const Point was = visit.node.body().position;
      simulator_.advance(visit.node, pad);
      visit.length += distanceBetween(was, visit.node.body().position);
    }
    return std::make_shared<const Visit>(std::move(visit));
  }

  void offer(int place, VisitPtr visit) {
    Place& known = at(place);
    if (known.quickest && known.quickest->node.frame <= visit->node.frame) return;
    if (!known.isExplored)
      open_.emplace(visit->node.frame, place < problem_.firstGoal() ? problem_.bearingOf(place) : std::pair(0.0, 0.0),
                    place);
    known.quickest = std::move(visit);
  }

  void addRoute(VisitPtr visit, const Hops& hops) {
    int place = start_;
    for (const auto& hop : hops) {
      // A forgiving route waits at the start. Skip that wait: the body is at rest, so the same inputs still work.
      const int waited = std::max(hop->begin - problem_.latency, 0);
      visit = follow(visit, {hop->pads.begin() + (hop == hops.front() ? waited : hop->begin), hop->pads.end()});
      if (hop->target < problem_.firstGoal() && visit->node.place != hop->target) return;
      at(std::exchange(place, hop->target)).leadsTo.insert(hop->target);
      offer(place, visit);
    }
  }

  void exploreAll() {
    const std::vector<SteerMask> noneReached(places_.size());
    while (!open_.empty()) {
      std::vector<std::pair<int, VisitPtr>> sources;
      while (!open_.empty() && sources.size() < placesAtOnce) {
        const int place = std::get<2>(open_.extract(open_.begin()).value());
        if (!std::exchange(at(place).isExplored, true)) sources.emplace_back(place, at(place).quickest);
      }
      std::vector<std::map<int, PadSequence>> found(sources.size());
      inParallel(sources.size(), options_.threads, [&](std::size_t i) {
        HopSearch search(problem_, coarsestResolution(), false, noneReached);
        search.addSource(sources[i].second->node);
        search.explore(statesFromOnePlatform);
        found[i] = search.quickestHops();
        at(sources[i].first).isSafe = search.sawDeath();
      });
      for (std::size_t i = 0; i < sources.size(); ++i) {
        for (auto& [target, pads] : found[i]) {
          at(sources[i].first).leadsTo.insert(target);
          offer(target, follow(sources[i].second, std::move(pads)));
        }
      }
    }
  }

  /// Returns the fewest hops from `first` to each place, or zero where there is no way.
  std::vector<int> hopsFrom(int first) {
    std::vector<int> hops(places_.size());
    for (std::deque<int> waiting{first}; !waiting.empty(); waiting.pop_front()) {
      for (const int next : at(waiting.front()).leadsTo) {
        int& own = hops[static_cast<std::size_t>(next)];
        if (own != 0 || next == first) continue;
        own = hops[static_cast<std::size_t>(waiting.front())] + 1;
        waiting.push_back(next);
      }
    }
    return hops;
  }

  void spreadSafety() {
    for (bool changes = true; changes;) {
      changes = false;
      for (Place& place : places_) {
        if (place.isSafe) continue;
        place.isSafe =
            std::any_of(place.leadsTo.begin(), place.leadsTo.end(), [&](int next) { return at(next).isSafe; });
        changes = changes || place.isSafe;
      }
    }
  }

  /// Returns whether a death or a safe place can be reached from `place`, searching as finely as for a route. Returns
  /// nullopt if the search gives up.
  std::optional<bool> hasWayOut(int place) {
    std::vector<SteerMask> unwanted;
    unwanted.reserve(places_.size());
    for (const Place& other : places_) unwanted.push_back(other.isSafe ? 0 : everySteering);
    for (const Resolution resolution : {coarsestResolution(), finestResolution(options_.effort)}) {
      HopSearch search(problem_, resolution, true, unwanted);
      search.addSource(at(place).quickest->node);
      const auto isOut = [&] { return search.sawDeath() || !search.quickestHops().empty(); };
      while (!isOut() && !search.isExhausted() && states_ + search.cells() < stateBudget(options_.effort))
        search.explore(4'000);
      states_ += search.cells();
      if (isOut()) return true;
      if (!search.isExhausted() || search.gaveUpWaiting()) return std::nullopt;
    }
    return false;
  }

  void findTraps(Survey& survey) {
    std::set<int> trapped;
    spreadSafety();
    for (int place = 0; place < problem_.firstGoal() && survey.knowsTraps; ++place) {
      if (!at(place).quickest || at(place).isSafe || trapped.contains(place)) continue;
      const std::optional<bool> isFree = hasWayOut(place);
      survey.knowsTraps = isFree.has_value();
      at(place).isSafe = isFree.value_or(true);
      if (at(place).isSafe) {
        spreadSafety();
        continue;
      }
      // `hasWayOut` has covered all the ground that this place leads to, so that ground is trapped too.
      const std::vector<int> hops = hopsFrom(place);
      for (int other = 0; other < problem_.firstGoal(); ++other) {
        if (other == place || hops[static_cast<std::size_t>(other)] != 0) trapped.insert(other);
      }
    }
    for (const int place : trapped) {
      if (problem_.map->platforms()[static_cast<std::size_t>(place)].isLadder) continue;
      Trap& trap = survey.traps.emplace_back(Trap{place, {}});
      for (const Visit* visit = at(place).quickest.get(); visit != nullptr; visit = visit->before.get())
        trap.pads.insert(trap.pads.begin(), visit->pads.begin(), visit->pads.end());
    }
  }

  const SearchProblem& problem_;
  const SearchOptions& options_;
  Simulator simulator_;
  std::vector<Place> places_;  ///< A place for each target, and a last one for a start in mid-air.
  std::set<std::tuple<int, std::pair<double, double>, int>> open_;
  int start_ = 0;
  std::size_t states_ = 0;
};

}  // namespace

Survey surveyGround(const SearchProblem& problem, const Routes& routes, const SearchOptions& options) {
  return Surveyor(problem, options).run(routes);
}

}  // namespace feelsim::solve
