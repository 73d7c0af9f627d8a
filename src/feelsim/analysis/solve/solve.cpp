#include "feelsim/analysis/solve/solve.hpp"

#include <mutex>
#include <numeric>

#include "feelsim/analysis/search/in_parallel.hpp"
#include "feelsim/script/settings_check.hpp"

namespace feelsim::solve {
namespace {

bool reachesGoal(const Solution& solution, const GoalResult& pair) {
  const BodyMetrics body = RulesRunner().run(solution.trial(pair)).metrics.body.value_or(BodyMetrics{});
  return body.goalAt >= 0 && body.hazards == 0;
}

/// A game that is a hair behind its twin needs a few frames more to get to the goal.
void addSpareFrames(const Solution& solution, const GoalResult& pair, Script& script) {
  const Script exact = script;
  for (int spare = 0; spare < script.fps / 10; ++spare) {
    script.times.push_back(script.frameCount() * (1 / script.fps));
    script.flags.push_back(0);
  }
  if (!reachesGoal(solution, pair)) script = exact;
}

struct EntranceResult {
  Reachability reach;
  std::vector<GoalResult> pairs = {};
  std::vector<Platform> platforms = {};
};

EntranceResult solveEntrance(const Level& level, const Solution& room, std::size_t entrance,
                             const std::vector<Goal>& goals, const SearchOptions& options) {
  EntranceResult result{{room.reaches[entrance].entrance}};
  Reachability& reach = result.reach;
  SearchProblem problem{std::make_shared<const Level>(withEnds(level, reach.entrance.start, goals)),
                        resolveSettings(room.config),
                        room.fps,
                        0,
                        nullptr,
                        {},
                        {}};
  problem.latency = std::exchange(problem.settings.controller.latency, 0);
  // Of the level as it is, so that every entrance has the same platforms.
  const PlatformMap map(level, problem.settings.body);
  problem.map = &map;
  for (const Goal& goal : goals) {
    problem.goals.push_back(goal.box);
    problem.isExit.push_back(goal.isDoorway);
  }
  reach.fits = !findObstacleAtStart(*problem.level, problem.settings.body);
  SearchResult plan{std::vector<std::vector<Hop>>(goals.size()), {}, false, true, 0, {}};
  if (reach.fits) plan = planRoutes(problem, options);
  reach.platforms = plan.reached;
  reach.platforms.resize(map.platforms().size());
  reach.isComplete = plan.sawAll;
  reach.states = plan.states;
  for (std::size_t i = 0; i < goals.size(); ++i) {
    GoalResult& pair = result.pairs.emplace_back(GoalResult{
        entrance, reach.entrance.name, goals[i].name, plan.gaveUp ? Verdict::gaveUp : Verdict::noRoute,
        goals.size() == 1 ? problem.level
                          : std::make_shared<const Level>(withEnds(level, reach.entrance.start, {goals[i]}))});
    if (!plan.routes[i].empty()) {
      pair.route = measureRoute(problem, plan.routes[i], options.threads);
      if (room.isOfTwin) addSpareFrames(room, pair, pair.route->script);
      pair.verdict = reachesGoal(room, pair) ? Verdict::solved : Verdict::gaveUp;
      if (pair.verdict != Verdict::solved) pair.route.reset();
    } else if (reach.fits) {
      pair.miss = nearestMiss(problem, plan, goals[i].box);
      pair.approach = nearestApproach(plan, goals[i].box);
    }
  }
  result.platforms = map.platforms();
  return result;
}

}  // namespace

std::string_view nameOf(Verdict verdict) {
  constexpr std::array<std::string_view, 4> names{"solved", "gaveUp", "noRoute", "noGoal"};
  return names[static_cast<std::size_t>(verdict)];
}

const GoalResult* Solution::best() const {
  const auto rank = [](const GoalResult& pair) {
    return std::pair(pair.verdict, pair.route ? -pair.route->leeway : 0);
  };
  const auto found = std::min_element(pairs.begin(), pairs.end(),
                                      [&](const GoalResult& a, const GoalResult& b) { return rank(a) < rank(b); });
  return found == pairs.end() ? nullptr : &*found;
}

void addRoomMetrics(Metrics& metrics, const Scenario& scenario, const Solution& solution) {
  RoomMetrics room;
  const GoalResult* best = solution.best();
  if (solution.verdict() == Verdict::noRoute) room.solvable = 0;
  if (best != nullptr && best->route) room = {1, best->route->leeway, best->route->clearRate};
  metrics.room = std::make_shared<const RoomMetrics>(room);
  metrics.hasFrames = !scenario.isRoom();
}

Trial Solution::trial(const GoalResult& pair) const {
  Script script = pair.route->script;
  script.level = pair.level;
  return {std::make_shared<const Script>(std::move(script)), resolveSettings(config)};
}

std::vector<Solution> solveRooms(const std::vector<RoomRequest>& requests, const SearchOptions& options) {
  std::vector<Solution> solutions;
  std::vector<std::pair<std::size_t, std::size_t>> jobs;
  for (const auto& [script, settings] : requests) {
    Solution& room = solutions.emplace_back();
    room.config = routeSettings(settings);
    room.fps = settings.rateFor(script->fps);
    room.effort = options.effort;
    room.isOfTwin = settings.twin.error != 0;
    for (const Entrance& entrance : entrancesOf(*script->level)) {
      jobs.emplace_back(solutions.size() - 1, room.reaches.size());
      room.reaches.push_back({entrance});
    }
  }
  std::vector<EntranceResult> results(jobs.size());
  std::vector<double> done(jobs.size());
  std::mutex telling;
  inParallel(jobs.size(), options.threads, [&](std::size_t i) {
    SearchOptions own = options;
    own.threads = std::max(1U, options.threads / static_cast<unsigned>(jobs.size()));
    own.progress = [&](double share) {
      const std::lock_guard lock(telling);
      done[i] = share;
      if (options.progress)
        options.progress(std::accumulate(done.begin(), done.end(), 0.0) / static_cast<double>(done.size()));
    };
    const auto [room, entrance] = jobs[i];
    const Level& level = *requests[room].script->level;
    results[i] = solveEntrance(level, solutions[room], entrance,
                               goalsFrom(level, solutions[room].reaches[entrance].entrance), own);
    own.progress(1);
  });
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    Solution& room = solutions[jobs[i].first];
    room.reaches[jobs[i].second] = std::move(results[i].reach);
    room.platforms = std::move(results[i].platforms);
    std::move(results[i].pairs.begin(), results[i].pairs.end(), std::back_inserter(room.pairs));
  }
  return solutions;
}

Reachability completeReach(const Level& level, const Solution& solution, std::size_t entrance,
                           const SearchOptions& options) {
  const Reachability& known = solution.reaches[entrance];
  const auto gaveUp = [&](const GoalResult& pair) {
    return pair.entrance == entrance && pair.verdict == Verdict::gaveUp;
  };
  if (known.isComplete || solution.pairs.empty() || std::any_of(solution.pairs.begin(), solution.pairs.end(), gaveUp))
    return known;
  Reachability reach = solveEntrance(level, solution, entrance, {}, options).reach;
  for (std::size_t i = 0; i < reach.platforms.size(); ++i)
    reach.platforms[i] = reach.platforms[i] || known.platforms[i];
  return reach;
}

}  // namespace feelsim::solve
