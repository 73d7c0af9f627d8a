#include "feelsim/analysis/solve/solve.hpp"

#include <mutex>
#include <numeric>
#include <span>

#include "feelsim/analysis/search/in_parallel.hpp"
#include "feelsim/analysis/solve/route_choice.hpp"
#include "feelsim/analysis/solve/transfer.hpp"
#include "feelsim/script/settings_check.hpp"

namespace feelsim::solve {
namespace {

bool finishes(const Outcome& outcome) {
  const BodyMetrics body = outcome.metrics.body.value_or(BodyMetrics{});
  return body.goalAt >= 0 && body.hazards == 0;
}

/// Adds a tenth of a second to the script, unless the route then fails. A game that is a hair behind its twin needs a
/// few frames more to get to the goal.
void addSpareFrames(const Solution& solution, const GoalResult& pair, Script& script) {
  const Script exact = script;
  for (int spare = 0; spare < script.fps / 10; ++spare) {
    script.times.push_back(script.frameCount() * (1 / script.fps));
    script.flags.push_back(0);
  }
  if (!finishes(RulesRunner().run(solution.trial(pair)))) script = exact;
}

/// Returns where the path first goes round the side of the map or over a wall's top. That is a way through only in a
/// game that lets the player off the map.
std::optional<Point> placeOffMap(const Level& level, const std::vector<BodySample>& bodies) {
  const double tile = level.tileSize();
  for (std::size_t frame = 0; level.rows() > 0 && frame < bodies.size(); ++frame) {
    const Point at = bodies[frame].position;
    const double column = std::floor(at.x / tile);
    if (at.x < -tile / 2 || at.x > (level.columns() + 0.5) * tile) return at;
    if (at.y < level.rows() * tile - skin || column < 0 || column >= level.columns()) continue;
    const auto top = static_cast<std::size_t>(level.rows() - 1) * static_cast<std::size_t>(level.columns());
    if (level.tiles()[top + static_cast<std::size_t>(column)] == Role::solid) return at;
  }
  return std::nullopt;
}

/// Gives the pair this route, if it really gets to the goal.
bool adoptRoute(const Solution& room, GoalResult& pair, Route route) {
  GoalResult tried = pair;
  Script& script = tried.route.emplace(std::move(route)).script;
  if (room.isOfTwin) addSpareFrames(room, tried, script);
  const Outcome outcome = RulesRunner().run(room.trial(tried));
  if (!finishes(outcome)) return false;
  tried.verdict = Verdict::solved;
  tried.leavesMapAt = placeOffMap(*pair.level, outcome.bodies);
  tried.miss.reset();
  pair = std::move(tried);
  return true;
}

struct EntranceResult {
  Reachability reach;
  std::vector<GoalResult> pairs = {};
  std::vector<Platform> platforms = {};
  std::vector<TrapResult> traps = {};
};

void addTrap(std::vector<TrapResult>& traps, TrapResult trap) {
  const auto isSame = [&](const TrapResult& known) { return known.platform == trap.platform; };
  if (std::none_of(traps.begin(), traps.end(), isSame)) traps.push_back(std::move(trap));
}

/// Adds what follows from the routes of one entrance: their edges, the quickest ways and the traps.
void lookAroundRoutes(const SearchProblem& problem, const SearchOptions& options, std::span<GoalResult> pairs,
                      Reachability& reach, std::vector<TrapResult>& traps) {
  Routes routes;
  for (const GoalResult& pair : pairs) routes.push_back(pair.route);
  if (std::none_of(routes.begin(), routes.end(), [](const std::optional<Route>& route) { return route.has_value(); }))
    return;
  const Survey survey = surveyGround(problem, routes, options);
  std::vector<std::optional<Edge>> edges(routes.size());
  if (options.findsEdges) edges = findEdges(problem, routes, options.threads);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    pairs[i].sprint = routes[i] ? survey.sprints[i] : std::nullopt;
    pairs[i].edge = edges[i];
  }
  reach.knowsTraps = survey.knowsTraps;
  for (const auto& [platform, pads] : survey.traps) {
    TrapResult trap{platform, problem.map->platforms()[static_cast<std::size_t>(platform)],
                    scriptOf(problem, pads.empty() ? PadSequence(1) : pads)};
    trap.script.level = problem.level;
    addTrap(traps, std::move(trap));
  }
}

/// Solves one entrance of a room after another, so that they share their hops.
class EntranceSolver {
 public:
  /// Without `seeksGoals`, it looks for all the ground instead.
  EntranceSolver(const Level& level, const Solution& room, bool seeksGoals)
      : level_(level), room_(room), seeksGoals_(seeksGoals) {}

  EntranceResult solve(std::size_t entrance, const SearchOptions& options);

 private:
  const Level& level_;
  const Solution& room_;
  bool seeksGoals_;
  Settings settings_ = resolveSettings(room_.config);
  PlatformMap map_{level_, settings_.body};
  std::optional<RouteChooser> chooser_;
};

EntranceResult EntranceSolver::solve(std::size_t entrance, const SearchOptions& options) {
  const Entrance& place = room_.reaches[entrance].entrance;
  EntranceResult result{{place}};
  Reachability& reach = result.reach;
  const std::vector<Goal> goals = seeksGoals_ ? goalsFrom(level_, place) : std::vector<Goal>{};
  const SearchProblem problem =
      problemOf(level_, map_, settings_, room_.fps, place, goals.empty() ? goals : goalsOf(level_));
  if (!chooser_) chooser_.emplace(problem);
  reach.fits = !findObstacleAtStart(*problem.level, problem.settings.body);
  RouteChoice choice{Routes(goals.size()), {{}, {}, false, true, 0, {}}};
  if (reach.fits) choice = chooser_->choose(problem, options);
  auto& [routes, plan] = choice;
  reach.platforms = plan.reached;
  reach.platforms.resize(map_.platforms().size());
  reach.isComplete = plan.sawAll;
  reach.states = plan.states;
  for (std::size_t i = 0; i < goals.size(); ++i) {
    std::optional<Route>& route = routes[i];
    GoalResult& pair = result.pairs.emplace_back(GoalResult{
        entrance, reach.entrance.name, goals[i].name, plan.gaveUp || route ? Verdict::gaveUp : Verdict::noRoute,
        problem.goals.size() == 1 ? problem.level
                                  : std::make_shared<const Level>(withEnds(level_, reach.entrance.start, {goals[i]}))});
    if (route) {
      adoptRoute(room_, pair, std::move(*route));
    } else if (reach.fits) {
      pair.miss = nearestMiss(problem, plan, goals[i].box);
      pair.approach = nearestApproach(plan, goals[i].box);
    }
  }
  lookAroundRoutes(problem, options, result.pairs, reach, result.traps);
  result.platforms = map_.platforms();
  return result;
}

void addEntrance(Solution& room, std::size_t entrance, EntranceResult result) {
  room.reaches[entrance] = std::move(result.reach);
  room.platforms = std::move(result.platforms);
  std::move(result.pairs.begin(), result.pairs.end(), std::back_inserter(room.pairs));
  for (TrapResult& trap : result.traps) addTrap(room.traps, std::move(trap));
}

void borrowRoutes(const Level& level, Solution& solution, const Solution& lender, unsigned threads) {
  const Settings settings = resolveSettings(solution.config);
  const PlatformMap map(level, settings.body);
  // A body of another size may have other platforms, and then the hops of a route lead to other places.
  if (map.platforms().size() != lender.platforms.size()) return;
  for (std::size_t entrance = 0, first = 0; entrance < solution.reaches.size(); ++entrance) {
    Reachability& reach = solution.reaches[entrance];
    const std::vector<Goal> goals = goalsFrom(level, reach.entrance);
    const SearchProblem problem = problemOf(level, map, settings, solution.fps, reach.entrance, goalsOf(level));
    const std::span<GoalResult> pairs = std::span(solution.pairs).subspan(first, goals.size());
    std::vector<Hops> lent;
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const std::optional<Route>& route = lender.pairs[first++].route;
      lent.push_back(route && reach.fits ? route->chain : Hops{});
    }
    Routes routes = measureRoutes(problem, transferRoutes(problem, lent, lender.fps), threads);
    bool hasBorrowed = false;
    for (std::size_t i = 0; i < goals.size(); ++i) {
      std::optional<Route>& route = routes[i];
      const std::optional<Route>& own = pairs[i].route;
      if (route && (!own || route->isBetterThan(*own)))
        hasBorrowed |= adoptRoute(solution, pairs[i], std::move(*route));
    }
    if (hasBorrowed) lookAroundRoutes(problem, {solution.effort, threads, {}, true}, pairs, reach, solution.traps);
  }
}

}  // namespace

std::vector<Solution> solveRooms(const std::vector<RoomRequest>& requests, const SearchOptions& options,
                                 const SolutionListener& listener) {
  std::vector<Solution> solutions;
  struct Job {
    std::size_t room;
    std::vector<std::size_t> entrances;
    std::size_t firstResult;  ///< The index in `results` of the room's first entrance.
  };
  std::vector<Job> jobs;
  std::vector<std::pair<std::size_t, std::size_t>> entrances;
  for (const auto& [script, settings] : requests) {
    Solution& room = solutions.emplace_back();
    room.config = routeSettings(settings);
    room.fps = settings.rateFor(script->fps);
    room.effort = options.effort;
    room.isOfTwin = settings.twin.error != 0;
    for (std::vector<std::size_t>& group : entranceGroupsOf(*script->level))
      jobs.push_back({solutions.size() - 1, std::move(group), entrances.size()});
    for (const Entrance& entrance : entrancesOf(*script->level)) {
      entrances.emplace_back(solutions.size() - 1, room.reaches.size());
      room.reaches.push_back({entrance});
    }
  }
  std::vector<std::optional<EntranceResult>> results(entrances.size());
  std::size_t added = 0;
  std::vector<double> done(entrances.size());
  std::mutex telling;
  inParallel(jobs.size(), options.threads, [&](std::size_t i) {
    const Job& job = jobs[i];
    EntranceSolver solver(*requests[job.room].script->level, solutions[job.room], true);
    for (const std::size_t entrance : job.entrances) {
      SearchOptions own = options;
      own.threads = std::max(1U, options.threads / static_cast<unsigned>(jobs.size()));
      own.progress = [&](double share) {
        const std::lock_guard lock(telling);
        done[job.firstResult + entrance] = share;
        if (options.progress)
          options.progress(std::accumulate(done.begin(), done.end(), 0.0) / static_cast<double>(done.size()));
      };
      EntranceResult result = solver.solve(entrance, own);
      own.progress(1);
      const std::lock_guard lock(telling);
      results[job.firstResult + entrance] = std::move(result);
      for (; added < results.size() && results[added]; ++added) {
        const auto [room, place] = entrances[added];
        addEntrance(solutions[room], place, std::move(results[added]).value_or(EntranceResult{}));
        if (listener && place + 1 == solutions[room].reaches.size()) listener(room, solutions[room]);
      }
    }
  });
  return solutions;
}

void exchangeRoutes(const Level& level, Solution& one, Solution& other, unsigned threads) {
  borrowRoutes(level, one, other, threads);
  borrowRoutes(level, other, one, threads);
}

Reachability completeReach(const Level& level, const Solution& solution, std::size_t entrance,
                           const SearchOptions& options) {
  const Reachability& known = solution.reaches[entrance];
  const auto gaveUp = [&](const GoalResult& pair) {
    return pair.entrance == entrance && pair.verdict == Verdict::gaveUp;
  };
  if (known.isComplete || solution.pairs.empty() || std::any_of(solution.pairs.begin(), solution.pairs.end(), gaveUp))
    return known;
  Reachability reach = EntranceSolver(level, solution, false).solve(entrance, options).reach;
  for (std::size_t i = 0; i < reach.platforms.size(); ++i)
    reach.platforms[i] = reach.platforms[i] || known.platforms[i];
  return reach;
}

}  // namespace feelsim::solve
