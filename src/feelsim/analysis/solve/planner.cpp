#include "feelsim/analysis/solve/planner.hpp"

#include <list>
#include <semaphore>

#include "feelsim/analysis/search/in_parallel.hpp"
#include "feelsim/analysis/solve/hop.hpp"

namespace feelsim::solve {
namespace {

/// The coarsest lockout cell is two hours. No duration is over an hour, so it only tells whether a lockout is running.
constexpr std::array<Resolution, 4> resolutions{
    {{1 / 15.0, 2, 4, 7'200}, {1 / 30.0, 4, 2, 0.5}, {0, 8, 1, 0.25}, {0, 16, 0.5, 0.125}}};
constexpr std::array<std::size_t, 3> stateBudgets{1'000'000, 6'000'000, 40'000'000};
constexpr std::size_t tasksAtOnce = 6;  // Fixed, so that the thread count cannot change the result.

/// Only a few searches may be large at once, so that memory does not grow with the number of cores.
class LargeSearchTicket {
 public:
  LargeSearchTicket() { tickets.acquire(); }
  ~LargeSearchTicket() { tickets.release(); }
  LargeSearchTicket(const LargeSearchTicket&) = delete;
  LargeSearchTicket& operator=(const LargeSearchTicket&) = delete;

 private:
  static inline std::counting_semaphore<3> tickets{3};
};

/// Ranks a route by its narrowest window (`leeway`), and then by the narrowest window after that (`since`), so that the
/// route's end is not needlessly hard. `since` is capped, as it stops mattering far above `leeway`.
struct RouteScore {
  int leeway = widestWindow;
  int since = widestWindow;
  int hops = 0;

  RouteScore after(int window) const {
    return window < leeway ? RouteScore{window, std::min(widestWindow, 2 * window + 6), hops}
                           : RouteScore{leeway, std::min(since, window), hops};
  }
};

/// The body as it comes to rest on a platform, with the last hop of the best route to there.
struct RouteNode {
  int before = nowhere;  ///< The arrival that `hop` starts from.
  std::shared_ptr<const Hop> hop;
  RouteScore score;
  Hop next;  ///< The opening that hops from here share.
  SearchNode node;
};

/// An entry of the open list. It holds candidates to rate, or once they are rated, the hop to take.
struct Task {
  RouteScore score;  ///< An upper bound, until the task is rated.
  double distance = 0;
  HopCandidates candidates;
  std::optional<Hop> hop = {};
};

/// Dijkstra's search over platforms, in which a route is as good as its narrowest timing window. `HopSearch` supplies
/// the edges as they are needed.
class Planner {
 public:
  Planner(const SearchProblem& problem, const SearchOptions& options)
      : problem_(problem), options_(options), simulator_(problem) {
    plan_.routes.resize(problem.goals.size());
    plan_.reached.resize(static_cast<std::size_t>(problem.targetCount()));
    steerings_.resize(plan_.reached.size());
    fewestHops_.resize(plan_.reached.size(), std::numeric_limits<int>::max());
  }

  /// Takes any route with this leeway to be good enough, and then prefers the fewest hops.
  std::vector<Hops> runDirect(int leeway, int mostHops) && {
    countsHops_ = true;
    if (!begin(RouteScore().after(leeway))) return std::move(plan_.routes);
    const auto isInTime = [&](const RouteScore& score) { return score.leeway >= leeway && score.hops <= mostHops; };
    while (!isDone() && !tasks_.empty() && isInTime(tasks_.begin()->second.score)) doTasks();
    return std::move(plan_.routes);
  }

  SearchResult run(bool refines) && {
    if (!begin({})) {
      plan_.sawAll = true;
      return std::move(plan_);
    }
    while (!isDone() && (tasks_.empty() ? refines && refine() : doTasks())) {
    }
    plan_.states = states();
    plan_.sawAll = plan_.sawAll || std::count(plan_.reached.begin(), plan_.reached.end(), false) == 0;
    for (const HopSearch& search : wide_) {
      for (const auto& [patch, feet] : search.footprints()) plan_.footprints.push_back(feet);
    }
    std::sort(plan_.footprints.begin(), plan_.footprints.end(),
              [](Point a, Point b) { return std::pair(a.x, a.y) < std::pair(b.x, b.y); });
    return std::move(plan_);
  }

 private:
  bool isReached(int target) const { return plan_.reached[static_cast<std::size_t>(target)]; }
  const RouteNode& arrival(int place) const { return arrivals_[static_cast<std::size_t>(place)]; }
  bool needsRoutes() const {
    return std::count(plan_.reached.begin() + problem_.firstGoal(), plan_.reached.end(), false) > 0;
  }
  bool isDone() const {
    return !needsRoutes() &&
           (!problem_.goals.empty() || std::count(plan_.reached.begin(), plan_.reached.end(), false) == 0);
  }

  void markReached(int target, SteerMask steerings) {
    plan_.reached[static_cast<std::size_t>(target)] = true;
    steerings_[static_cast<std::size_t>(target)] |= steerings;
  }

  /// Whether no other arrival could be better: the body can stand there, and has room for a run-up either way.
  bool suitsEveryHop(int target, int steer) const {
    if (target >= problem_.firstGoal()) return true;
    const std::vector<Point>& line = problem_.map->platforms()[static_cast<std::size_t>(target)].line;
    return steer == 0 && line.back().x - line.front().x > 2 * problem_.settings.body.runSpeed;
  }

  std::size_t states() const {
    std::size_t count = narrowStates_;
    for (const HopSearch& search : wide_) count += search.cells();
    return count;
  }

  /// Sets up the first arrival and its tasks. A body that starts at rest waits a little, so that its first input can be
  /// early too. Returns false if the body dies before any input can reach it.
  bool begin(RouteScore score) {
    const SearchNode spawn = simulator_.spawn();
    SearchNode later = spawn;
    const bool rests = simulator_.advance(later, {}).goal == nowhere && simulator_.isSettled(later);
    const int idle = problem_.latency + (rests ? widestWindow / 2 : 0);
    later = spawn;
    for (int frame = 0; frame < idle; ++frame) {
      if (simulator_.advance(later, {}).died) return false;
    }
    const Hop opening{spawn, PadSequence(static_cast<std::size_t>(idle)), idle, nowhere};
    arrivals_.push_back({nowhere, nullptr, score, opening, later});
    if (later.place != nowhere) markReached(later.place, everySteering);
    for (HopCandidates& candidates : exploreFrom(0, narrowStates_)) addTask(std::move(candidates));
    return true;
  }

  std::vector<HopCandidates> exploreFrom(int from, std::size_t& states) const {
    HopSearch search(problem_, resolutions.front(), false, steerings_);
    search.addSource(arrival(from).node);
    search.explore(statesFromOnePlatform);
    states += search.cells();
    std::vector<HopCandidates> all = search.takeCandidates();
    for (HopCandidates& candidates : all) candidates.source = from;
    return all;
  }

  double distanceToGoals(int target) const {
    if (target >= problem_.firstGoal()) return -1;
    const std::vector<Point>& line = problem_.map->platforms()[static_cast<std::size_t>(target)].line;
    double least = 1e300;
    for (std::size_t i = 0; i < problem_.goals.size(); ++i) {
      const Box& goal = problem_.goals[i];
      const double across = std::max({0.0, goal.left - line.back().x, line.front().x - goal.right});
      const double up = goal.bottom - (line.front().y + line.back().y) / 2;
      if (!isReached(problem_.firstGoal() + static_cast<int>(i))) least = std::min(least, across * across + up * up);
    }
    return least < 1e300 ? withoutNoise(least) : least;
  }

  bool hasBeenOn(int from, int target) const {
    while (from != nowhere && arrival(from).node.place != target) from = arrival(from).before;
    return from != nowhere;
  }

  void addTask(HopCandidates candidates) {
    // Leaving a platform only to land on it better may widen a window, but no player would.
    if (isReached(candidates.target) && hasBeenOn(candidates.source, candidates.target)) return;
    RouteScore score = arrival(candidates.source).score;
    ++score.hops;
    const std::shared_ptr<const Hop>& last = arrival(candidates.source).hop;
    int& fewest = fewestHops_[static_cast<std::size_t>(candidates.target)];
    fewest = std::min(fewest, last ? fewestHops_[static_cast<std::size_t>(last->target)] + 1 : 1);
    const double distance = distanceToGoals(candidates.target);
    addTask({score, distance, std::move(candidates)});
  }
  void addTask(Task task) {
    const RouteScore& score = task.score;
    const auto rank =
        std::tuple(-score.leeway, countsHops_ ? score.hops : -score.since, task.distance, !task.hop.has_value());
    tasks_.emplace(rank, std::move(task));
  }

  void rate(Task& task) const {
    std::vector<Hop> hops;
    for (const PadSequence& pads : task.candidates.pads) {
      Hop& hop = hops.emplace_back(arrival(task.candidates.source).next);
      hop.pads.insert(hop.pads.end(), pads.begin(), pads.end());
      hop.target = task.candidates.target;
    }
    Simulator simulator(problem_);
    const RatedHop rated =
        needsRoutes() ? bestOf(simulator, hops, task.score.leeway, task.score.since) : RatedHop{hops.front()};
    task.hop = rated.hop;
    task.score = task.score.after(rated.leeway);
    task.candidates.pads.clear();
  }

  /// Takes a task's rated hop. Returns the index of the new arrival, or `nowhere` if the hop ends at a goal.
  int arrive(const Task& task) {
    const auto shared = std::make_shared<const Hop>(*task.hop);
    const Hop& hop = *shared;
    const int steer = task.candidates.steer;
    markReached(hop.target, suitsEveryHop(hop.target, steer) || !needsRoutes() ? everySteering : steeringOf(steer));
    if (hop.target >= problem_.firstGoal()) {
      Hops& route = plan_.routes[static_cast<std::size_t>(hop.target - problem_.firstGoal())];
      route.push_back(shared);
      for (int from = task.candidates.source; from > 0; from = arrival(from).before) route.push_back(arrival(from).hop);
      std::reverse(route.begin(), route.end());
      if (task.score.hops > fewestHops_[static_cast<std::size_t>(hop.target)])
        plan_.detours[task.score.leeway] = std::max(plan_.detours[task.score.leeway], task.score.hops);
      return nowhere;
    }
    const HopReplay trial(simulator_, hop);
    arrivals_.push_back({task.candidates.source, shared, task.score, trial.next(), trial.before(trial.length())});
    return static_cast<int>(arrivals_.size()) - 1;
  }

  /// Works on a batch of tasks. It takes only those of the best rank, so that no later task can beat an arrival.
  bool doTasks() {
    struct Job {
      Task task;
      int arrival = nowhere;
      std::vector<HopCandidates> found = {};
      std::size_t states = 0;
    };
    std::vector<Job> jobs;
    const auto topRank = [&] {
      return std::pair(std::get<0>(tasks_.begin()->first), std::get<1>(tasks_.begin()->first));
    };
    for (const auto best = topRank(); !tasks_.empty() && jobs.size() < tasksAtOnce && topRank() == best;) {
      Task task = std::move(tasks_.extract(tasks_.begin()).mapped());
      if ((steerings_[static_cast<std::size_t>(task.candidates.target)] & steeringOf(task.candidates.steer)) != 0)
        continue;
      const int made = task.hop ? arrive(task) : nowhere;
      if (isDone()) return true;
      if (!task.hop || made != nowhere) jobs.push_back({std::move(task), made});
    }
    inParallel(jobs.size(), options_.threads, [&](std::size_t i) {
      Job& job = jobs[i];
      if (job.arrival == nowhere) return rate(job.task);
      job.found = exploreFrom(job.arrival, job.states);
    });
    for (Job& job : jobs) {
      if (job.arrival == nowhere) addTask(std::move(job.task));
      for (HopCandidates& candidates : job.found) addTask(std::move(candidates));
      narrowStates_ += job.states;
    }
    return true;
  }

  /// Gives a turn to the two coarsest searches that have work left. Returns false if all are done or the budget is
  /// spent.
  bool refine() {
    const auto effort = static_cast<std::size_t>(options_.effort);
    while (wide_.size() < effort + 2) wide_.emplace_back(problem_, resolutions[wide_.size()], true, steerings_);
    std::vector<HopSearch*> working;
    std::size_t wideStates = 0;
    for (HopSearch& search : wide_) {
      wideStates += search.cells();
      if (working.size() < 2 && (!search.isExhausted() || search.sourceCount() < arrivals_.size()))
        working.push_back(&search);
    }
    plan_.gaveUp = working.empty() ? wide_.back().gaveUpWaiting() : wideStates >= stateBudgets[effort];
    plan_.sawAll = working.empty() && !plan_.gaveUp;
    if (plan_.sawAll || plan_.gaveUp) return false;
    if (wideStates > 200'000 && !ticket_) ticket_.emplace();
    if (options_.progress)
      options_.progress(static_cast<double>(wideStates) / static_cast<double>(stateBudgets[effort]));
    std::vector<std::vector<HopCandidates>> found(working.size());
    inParallel(working.size(), options_.threads, [&](std::size_t i) {
      HopSearch& search = *working[i];
      while (search.sourceCount() < arrivals_.size()) search.addSource(arrivals_[search.sourceCount()].node);
      search.explore(std::clamp<std::size_t>(wideStates / 16, 4'000, 100'000));
      found[i] = search.takeCandidates();
    });
    for (std::vector<HopCandidates>& some : found) {
      for (HopCandidates& candidates : some) addTask(std::move(candidates));
    }
    return true;
  }

  const SearchProblem& problem_;
  const SearchOptions& options_;
  Simulator simulator_;
  SearchResult plan_;
  std::vector<SteerMask> steerings_;
  std::vector<int> fewestHops_;  ///< The fewest hops of any way seen to each target.
  std::deque<RouteNode> arrivals_;
  /// The open list, with the most forgiving task first, and then the nearest to a goal.
  std::multimap<std::tuple<int, int, double, bool>, Task> tasks_;
  std::optional<LargeSearchTicket> ticket_;
  std::list<HopSearch> wide_;
  std::size_t narrowStates_ = 0;
  bool countsHops_ = false;
};

}  // namespace

Resolution coarsestResolution() { return resolutions.front(); }

std::size_t stateBudget(Effort effort) { return stateBudgets[static_cast<std::size_t>(effort)]; }

Resolution finestResolution(Effort effort) { return resolutions[static_cast<std::size_t>(effort) + 1]; }

SearchResult planRoutes(const SearchProblem& problem, const SearchOptions& options) {
  return Planner(problem, options).run(true);
}

SearchResult planCoarseRoutes(const SearchProblem& problem, const SearchOptions& options) {
  return Planner(problem, options).run(false);
}

std::vector<Hops> planDirectRoutes(const SearchProblem& problem, const SearchOptions& options,
                                   const SearchResult& plan) {
  if (plan.detours.empty()) return std::vector<Hops>(plan.routes.size());
  // Each leeway takes a search of its own, so only the most forgiving routes get one.
  const auto [leeway, hops] = *plan.detours.begin();
  return Planner(problem, options).runDirect(leeway, hops - 1);
}

}  // namespace feelsim::solve
