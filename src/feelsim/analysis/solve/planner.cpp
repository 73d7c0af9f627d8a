#include "feelsim/analysis/solve/planner.hpp"

#include <condition_variable>
#include <list>
#include <mutex>

#include "feelsim/analysis/solve/in_parallel.hpp"
#include "feelsim/analysis/solve/polish.hpp"

namespace feelsim::solve {
namespace {

constexpr std::array<Resolution, 4> resolutions{{{1 / 15.0, 2, 4}, {1 / 30.0, 4, 2}, {0, 8, 1}, {0, 16, 0.5}}};
constexpr std::array<std::size_t, 3> stateBudgets{1'000'000, 6'000'000, 40'000'000};
constexpr std::size_t statesFromOneStretch = 2'500;
constexpr std::size_t tasksAtOnce = 6;  // Not the number of threads, which must not change the result.

/// Only a few searches may be large at once, so that memory does not grow with the number of cores.
class LargeSearchTicket {
 public:
  LargeSearchTicket() {
    std::unique_lock lock(gate().mutex);
    gate().freed.wait(lock, [] { return gate().taken < 3; });
    ++gate().taken;
  }
  ~LargeSearchTicket() {
    const std::lock_guard lock(gate().mutex);
    --gate().taken;
    gate().freed.notify_one();
  }
  LargeSearchTicket(const LargeSearchTicket&) = delete;
  LargeSearchTicket& operator=(const LargeSearchTicket&) = delete;

 private:
  struct Gate {
    std::mutex mutex;
    std::condition_variable freed;
    int taken = 0;
  };
  static Gate& gate() {
    static Gate shared;
    return shared;
  }
};

/// The worst window of a route, and the worst after that one, so that its end is not needlessly hard. Far above the
/// first, the second no longer matters.
struct Ease {
  int leeway = widestWindow;
  int since = widestWindow;

  Ease after(int window) const {
    return window < leeway ? Ease{window, std::min(widestWindow, 2 * window + 6)}
                           : Ease{leeway, std::min(since, window)};
  }
  bool operator==(const Ease&) const = default;
};

/// The body as it comes to rest somewhere, by the best route to there.
struct Arrival {
  int before = nowhere;  ///< The arrival that `hop` starts from.
  Hop hop;
  Ease ease;
  Hop next;  ///< The opening that hops from here share.
  Moment moment;
};

/// Ways to rate or, once it has a hop, an arrival to make.
struct Task {
  Ease ease;  ///< At best, until it is rated.
  double distance = 0;
  Ways ways;
  std::optional<Hop> hop = {};
};

class Planner {
 public:
  Planner(const Course& course, const SearchOptions& options) : course_(course), options_(options), stage_(course) {
    plan_.routes.resize(course.goals.size());
    plan_.reached.resize(static_cast<std::size_t>(course.targetCount()));
    steerings_.resize(plan_.reached.size());
  }

  Plan run() && {
    if (!begin()) {
      plan_.sawAll = true;
      return std::move(plan_);
    }
    while (!isDone() && (tasks_.empty() ? refine() : doTasks())) {
    }
    plan_.states = states();
    plan_.sawAll = plan_.sawAll || std::count(plan_.reached.begin(), plan_.reached.end(), false) == 0;
    for (const Explorer& explorer : wide_) {
      for (const auto& [patch, feet] : explorer.footprints()) plan_.footprints.push_back(feet);
    }
    std::sort(plan_.footprints.begin(), plan_.footprints.end(),
              [](Point a, Point b) { return std::pair(a.x, a.y) < std::pair(b.x, b.y); });
    return std::move(plan_);
  }

 private:
  bool isReached(int target) const { return plan_.reached[static_cast<std::size_t>(target)]; }
  const Arrival& arrival(int place) const { return arrivals_[static_cast<std::size_t>(place)]; }
  bool needsRoutes() const {
    return std::count(plan_.reached.begin() + course_.firstGoal(), plan_.reached.end(), false) > 0;
  }
  bool isDone() const {
    return !needsRoutes() &&
           (!course_.goals.empty() || std::count(plan_.reached.begin(), plan_.reached.end(), false) == 0);
  }

  void markReached(int target, Steerings steerings) {
    plan_.reached[static_cast<std::size_t>(target)] = true;
    steerings_[static_cast<std::size_t>(target)] |= steerings;
  }

  /// Whether there is so much time to turn there that one arrival is as good as another.
  bool isRoomy(int target) const {
    if (target >= course_.firstGoal()) return true;
    const std::vector<Point>& line = course_.terrain->stretches()[static_cast<std::size_t>(target)].line;
    return line.back().x - line.front().x > 2 * course_.settings.body.runSpeed;
  }

  std::size_t states() const {
    std::size_t count = narrowStates_;
    for (const Explorer& explorer : wide_) count += explorer.cells();
    return count;
  }

  /// A body that starts at rest waits a little, so that its first input can be early too. False if it dies first.
  bool begin() {
    const Moment spawn = stage_.spawn();
    Moment later = spawn;
    const bool rests = stage_.advance(later, {}).goal == nowhere && Stage::isIdle(later);
    const int idle = course_.latency + (rests ? widestWindow / 2 : 0);
    later = spawn;
    for (int frame = 0; frame < idle; ++frame) {
      if (stage_.advance(later, {}).died) return false;
    }
    const Hop opening{spawn, Pads(static_cast<std::size_t>(idle)), idle, nowhere};
    arrivals_.push_back({nowhere, opening, {}, opening, later});
    if (later.place != nowhere) markReached(later.place, everySteering);
    for (Ways& ways : exploreFrom(0, narrowStates_)) addTask(std::move(ways));
    return true;
  }

  std::vector<Ways> exploreFrom(int from, std::size_t& states) const {
    Explorer explorer(course_, resolutions.front(), false, steerings_);
    explorer.addSource(arrival(from).moment);
    explorer.explore(statesFromOneStretch);
    states += explorer.cells();
    std::vector<Ways> all = explorer.takeWays();
    for (Ways& ways : all) ways.source = from;
    return all;
  }

  double distanceToGoals(int target) const {
    if (target >= course_.firstGoal()) return -1;
    const std::vector<Point>& line = course_.terrain->stretches()[static_cast<std::size_t>(target)].line;
    double least = 1e300;
    for (std::size_t i = 0; i < course_.goals.size(); ++i) {
      const Box& goal = course_.goals[i];
      const double across = std::max({0.0, goal.left - line.back().x, line.front().x - goal.right});
      const double up = goal.bottom - line.front().y;
      if (!isReached(course_.firstGoal() + static_cast<int>(i))) least = std::min(least, across * across + up * up);
    }
    return least;
  }

  void addTask(Ways ways) {
    const Ease ease = arrival(ways.source).ease;
    const double distance = distanceToGoals(ways.target);
    addTask({ease, distance, std::move(ways)});
  }
  void addTask(Task task) {
    const auto rank = std::tuple(-task.ease.leeway, -task.ease.since, task.distance, !task.hop.has_value());
    tasks_.emplace(rank, std::move(task));
  }

  void rate(Task& task) const {
    std::vector<Hop> hops;
    for (const Pads& pads : task.ways.pads) {
      Hop& hop = hops.emplace_back(arrival(task.ways.source).next);
      hop.pads.insert(hop.pads.end(), pads.begin(), pads.end());
      hop.target = task.ways.target;
    }
    const RatedHop rated =
        needsRoutes() ? bestOf(Stage(course_), hops, task.ease.leeway, task.ease.since) : RatedHop{hops.front()};
    task.hop = rated.hop;
    task.ease = task.ease.after(rated.leeway);
    task.ways.pads.clear();
  }

  /// Returns the new arrival, or `nowhere` at a goal.
  int arrive(const Task& task) {
    const Hop& hop = *task.hop;
    markReached(hop.target, isRoomy(hop.target) || !needsRoutes() ? everySteering : steeringOf(task.ways.steer));
    if (hop.target >= course_.firstGoal()) {
      std::vector<Hop>& route = plan_.routes[static_cast<std::size_t>(hop.target - course_.firstGoal())];
      route.push_back(hop);
      for (int from = task.ways.source; from > 0; from = arrival(from).before) route.push_back(arrival(from).hop);
      std::reverse(route.begin(), route.end());
      return nowhere;
    }
    const HopTrial trial(stage_, hop);
    const int lead = std::min(trial.length(), widestWindow);
    const Hop next{trial.before(trial.length() - lead), {hop.pads.end() - lead, hop.pads.end()}, lead, nowhere};
    arrivals_.push_back({task.ways.source, hop, task.ease, next, trial.before(trial.length())});
    return static_cast<int>(arrivals_.size()) - 1;
  }

  /// Takes the best tasks only, so that an arrival is final.
  bool doTasks() {
    struct Job {
      Task task;
      int arrival = nowhere;
      std::vector<Ways> found = {};
      std::size_t states = 0;
    };
    std::vector<Job> jobs;
    while (!tasks_.empty() && jobs.size() < tasksAtOnce &&
           (jobs.empty() || tasks_.begin()->second.ease == jobs[0].task.ease)) {
      Task task = std::move(tasks_.extract(tasks_.begin()).mapped());
      if ((steerings_[static_cast<std::size_t>(task.ways.target)] & steeringOf(task.ways.steer)) != 0) continue;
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
      for (Ways& ways : job.found) addTask(std::move(ways));
      narrowStates_ += job.states;
    }
    return true;
  }

  /// Gives the two coarsest searches that have work left a turn. False if there is no going on.
  bool refine() {
    const auto effort = static_cast<std::size_t>(options_.effort);
    while (wide_.size() < effort + 2) wide_.emplace_back(course_, resolutions[wide_.size()], true, steerings_);
    std::vector<Explorer*> working;
    std::size_t wideStates = 0;
    for (Explorer& explorer : wide_) {
      wideStates += explorer.cells();
      if (working.size() < 2 && (!explorer.isExhausted() || explorer.sourceCount() < arrivals_.size()))
        working.push_back(&explorer);
    }
    plan_.sawAll = working.empty();
    plan_.gaveUp = !plan_.sawAll && wideStates >= stateBudgets[effort];
    if (plan_.sawAll || plan_.gaveUp) return false;
    if (wideStates > 200'000 && !ticket_) ticket_.emplace();
    if (options_.progress)
      options_.progress(static_cast<double>(wideStates) / static_cast<double>(stateBudgets[effort]));
    std::vector<std::vector<Ways>> found(working.size());
    inParallel(working.size(), options_.threads, [&](std::size_t i) {
      Explorer& explorer = *working[i];
      while (explorer.sourceCount() < arrivals_.size()) explorer.addSource(arrivals_[explorer.sourceCount()].moment);
      explorer.explore(std::clamp<std::size_t>(wideStates / 16, 4'000, 100'000));
      found[i] = explorer.takeWays();
    });
    for (std::vector<Ways>& some : found) {
      for (Ways& ways : some) addTask(std::move(ways));
    }
    return true;
  }

  const Course& course_;
  const SearchOptions& options_;
  Stage stage_;
  Plan plan_;
  std::vector<Steerings> steerings_;
  std::deque<Arrival> arrivals_;
  /// The most forgiving first, and then the nearest to a goal.
  std::multimap<std::tuple<int, int, double, bool>, Task> tasks_;
  std::optional<LargeSearchTicket> ticket_;
  std::list<Explorer> wide_;
  std::size_t narrowStates_ = 0;
};

}  // namespace

Resolution finestResolution(Effort effort) { return resolutions[static_cast<std::size_t>(effort) + 1]; }

Plan planRoutes(const Course& course, const SearchOptions& options) { return Planner(course, options).run(); }

}  // namespace feelsim::solve
