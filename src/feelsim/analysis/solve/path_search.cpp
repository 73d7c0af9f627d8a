#include "feelsim/analysis/solve/path_search.hpp"

#include "feelsim/analysis/search/in_parallel.hpp"

namespace feelsim::solve {
namespace {

constexpr std::size_t tasksAtOnce = 6;  // Fixed, so that the thread count cannot change the result.

}  // namespace

int Path::leeway() const {
  int least = widestWindow;
  for (const Link* link : links) least = std::min(least, link->leeway);
  return least;
}

PathSearch::Score PathSearch::Score::after(int window) const {
  return window < leeway ? Score{window, ampleWindowFor(window)} : Score{leeway, std::min(since, window)};
}

PathSearch::PathSearch(HopGraph& graph, const SearchProblem& problem, Arrival& start, unsigned threads)
    : graph_(graph), problem_(problem), threads_(threads), goalsLeft_(problem.sought) {
  begin(start, {});
}

PathSearch::PathSearch(HopGraph& graph, const SearchProblem& problem, Arrival& start, unsigned threads,
                       const Demand& demand)
    : graph_(graph),
      problem_(problem),
      threads_(threads),
      demanded_(demand.leeway),
      exactlyBy_(demand.exactlyBy),
      goalsLeft_(demand.goals) {
  begin(start, Score().after(demand.leeway));
}

void PathSearch::begin(Arrival& start, Score score) {
  reached_.resize(static_cast<std::size_t>(problem_.firstGoal()));
  reached_.resize(static_cast<std::size_t>(problem_.targetCount()), everySteering);
  for (const int goal : goalsLeft_) reached_[static_cast<std::size_t>(goal)] = 0;
  if (start.node.place != nowhere) reached_[static_cast<std::size_t>(start.node.place)] = everySteering;
  labels_.push_back({nowhere, nullptr, score, &start});
  graph_.explore(start);
  addLinksOf(0);
}

bool PathSearch::run() {
  while (!isDone() && !tasks_.empty()) doTasks();
  return isDone();
}

void PathSearch::addLink(HopCandidates candidates) {
  const int from = candidates.source;
  Arrival* source = label(from).arrival;
  add({from, &source->links.emplace_back(Link{source, std::move(candidates)})});
}

std::map<int, Path> PathSearch::paths() const {
  std::map<int, Path> all;
  for (const auto& [goal, last] : atGoals_) {
    Path& path = all[goal] = {{}, last.score.effort};
    for (const Label* at = &last; at->before != nowhere; at = &label(at->before)) path.links.push_back(at->link);
    std::reverse(path.links.begin(), path.links.end());
  }
  return all;
}

bool PathSearch::isDone() const {
  return problem_.sought.empty() ? std::count(reached_.begin(), reached_.end(), 0) == 0 : goalsLeft_.empty();
}

bool PathSearch::isRated(const Task& task) const { return task.link->isRatedFor(label(task.from).score.leeway); }

bool PathSearch::hasBeenOn(int from, int target) const {
  while (from != nowhere && label(from).arrival->node.place != target) from = label(from).before;
  return from != nowhere;
}

bool PathSearch::isNeedless(const Task& task) const {
  const int target = task.link->candidates.target;
  const int steer = task.link->candidates.steer;
  if ((reached_[static_cast<std::size_t>(target)] & steeringOf(steer)) != 0) return true;
  if (demanded_ && leewayOf(task) < leastFor(*demanded_)) return true;
  if (!exactlyBy_.empty() && !exactlyBy_.contains(target)) return true;
  if (!isReached(target)) return false;
  // A second and dearer way onto a platform seldom makes a path more direct, so it is not worth a new exploration.
  if (demanded_ && exactlyBy_.empty() && !graph_.hasArrival(target, steer)) return true;
  // Leaving a platform only to land on it better may widen a window, but no player would.
  return hasBeenOn(task.from, target);
}

/// Whether no other arrival could be better: the body can stand there, and has room for a run-up either way.
bool PathSearch::suitsEveryHop(int target, int steer) const {
  if (target >= problem_.firstGoal() || problem_.sought.empty()) return true;
  const std::vector<Point>& line = problem_.map->platforms()[static_cast<std::size_t>(target)].line;
  return steer == 0 && line.back().x - line.front().x > 2 * problem_.settings.body.runSpeed;
}

/// Returns about how far the nearest goal that is still sought lies from a platform, in units.
double PathSearch::distanceToGoals(int target) const {
  if (target >= problem_.firstGoal() || goalsLeft_.empty()) return 0;
  const Platform& platform = problem_.map->platforms()[static_cast<std::size_t>(target)];
  double least = 1e300;
  for (const int goal : goalsLeft_) {
    const Box& box = problem_.goals[static_cast<std::size_t>(goal - problem_.firstGoal())];
    const double across = std::max({0.0, box.left - platform.line.back().x, platform.line.front().x - box.right});
    least = std::min(least, distanceBetween({0, platform.middle().y}, {across, box.bottom}));
  }
  return withoutNoise(least / problem_.map->unit());
}

int PathSearch::leewayOf(const Task& task) const { return isRated(task) ? task.link->leeway : task.link->hope; }

PathSearch::Score PathSearch::scoreAfter(const Task& task) const {
  const Label& from = label(task.from);
  if (!demanded_) return from.score.after(leewayOf(task));
  const Link& link = *task.link;
  const double gap = from.link != nullptr ? distanceBetween(from.link->hop->end, from.arrival->hop->end) : 0;
  const double length = gap + (link.hop ? link.hop->length : link.draft ? link.draft->length : link.candidates.length);
  Score score = from.score;
  score.effort += effortOf(length / problem_.map->unit(), link.clearRate());
  score.effort += priceOfWindow(leewayOf(task), *demanded_);
  return score;
}

void PathSearch::add(Task task) {
  if (isNeedless(task)) return;
  const Score score = scoreAfter(task);
  const int target = task.link->candidates.target;
  const double distance = distanceToGoals(target);
  const auto rank = demanded_ ? std::tuple(withoutNoise(score.effort + distance), 0, distance, !isRated(task))
                              : std::tuple(-1.0 * score.leeway, -score.since,
                                           target >= problem_.firstGoal() ? -1 : distance, !isRated(task));
  tasks_.emplace(rank, task);
}

void PathSearch::addLinksOf(int from) {
  for (Link& link : label(from).arrival->links) add({from, &link});
}

void PathSearch::rate(const Task& task) const {
  const Score& score = label(task.from).score;
  graph_.rate(*task.link, score.leeway, score.since);
}

/// Takes a rated link. Returns the index of the new label, or `nowhere` if the link ends at a goal.
int PathSearch::take(const Task& task) {
  const Link& link = *task.link;
  const int target = link.candidates.target;
  const int steer = link.candidates.steer;
  reached_[static_cast<std::size_t>(target)] |= suitsEveryHop(target, steer) ? everySteering : steeringOf(steer);
  Label added{task.from, task.link, scoreAfter(task)};
  if (target >= problem_.firstGoal()) {
    std::erase(goalsLeft_, target);
    atGoals_.emplace(target, added);
    return nowhere;
  }
  added.arrival = &graph_.arrivalAfter(link, !exactlyBy_.empty() || link.needsOwnArrival);
  labels_.push_back(added);
  return static_cast<int>(labels_.size()) - 1;
}

/// Works on a batch of tasks. It takes only those of the best rank, so that no later task can beat a label.
void PathSearch::doTasks() {
  struct Job {
    Task task;
    int label = nowhere;  ///< The label to explore from, or `nowhere` to rate the task's link.
  };
  std::vector<Job> jobs;
  const auto topRank = [&] {
    return std::pair(std::get<0>(tasks_.begin()->first), std::get<1>(tasks_.begin()->first));
  };
  // Efforts are seldom equal, so a search for direct paths also rates links whose turn has not quite come.
  const auto best = topRank();
  const auto hasNext = [&] {
    if (tasks_.empty() || jobs.size() == tasksAtOnce) return false;
    return topRank() == best || (demanded_ && jobs.size() < 2 && !isRated(tasks_.begin()->second));
  };
  while (hasNext()) {
    const Task task = tasks_.extract(tasks_.begin()).mapped();
    if (isNeedless(task)) continue;
    if (problem_.sought.empty() && !task.link->hop) graph_.takeAsItIs(*task.link);
    if (!isRated(task)) {
      jobs.push_back({task});
    } else if (const int added = take(task); added != nowhere) {
      jobs.push_back({task, added});
    }
    if (isDone()) return;
  }
  inParallel(jobs.size(), threads_, [&](std::size_t i) {
    if (jobs[i].label == nowhere) return rate(jobs[i].task);
    graph_.explore(*label(jobs[i].label).arrival);
  });
  for (const Job& job : jobs) {
    if (job.label == nowhere) {
      add(job.task);
    } else {
      addLinksOf(job.label);
    }
  }
}

}  // namespace feelsim::solve
