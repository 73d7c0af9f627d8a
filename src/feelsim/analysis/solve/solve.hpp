// Can a room be finished, and how forgiving is it?
#pragma once

#include "feelsim/analysis/solve/edge.hpp"
#include "feelsim/analysis/solve/miss.hpp"
#include "feelsim/analysis/solve/room.hpp"
#include "feelsim/analysis/solve/route.hpp"
#include "feelsim/analysis/solve/survey.hpp"
#include "feelsim/script/run/runner.hpp"
#include "feelsim/script/scenario.hpp"

namespace feelsim::solve {

/// Only `solved` is proof, since a search that finds no route may have missed one.
enum class Verdict { solved, gaveUp, noRoute, noGoal };
std::string_view nameOf(Verdict verdict);

/// How a route went in the real game.
struct GameReplay {
  /// The first frame on which the twin and the game are more than a tenth of the body's height apart.
  struct Divergence {
    Frame frame = 0;
    Point inTwin;
    Point inGame;
  };

  bool finishes = false;
  bool dies = false;
  std::optional<Divergence> divergence = {};
};

/// The verdict on getting from one entrance to one goal, with the route or the nearest miss.
struct GoalResult {
  std::size_t entrance = 0;
  std::string from;
  std::string to;
  Verdict verdict = Verdict::noRoute;
  std::shared_ptr<const Level> level;  ///< The level with only this entrance and this goal.
  std::optional<Route> route = {};     ///< Set only once a replay has reached the goal.
  std::optional<NearestMiss> miss = {};
  std::optional<Point> approach = {};
  std::optional<GameReplay> confirmation = {};
  std::optional<Sprint> sprint = {};
  std::optional<Edge> edge = {};
  std::optional<Point> leavesMapAt = {};  ///< Where the route first goes round the outside of the level's tiles.
};

/// Ground that can be reached, and from which neither a goal nor a death can.
struct TrapResult {
  int platform = 0;
  Platform ground;
  Script script;  ///< The route into it, with its level.
};

/// What can be got to from one entrance.
struct Reachability {
  Entrance entrance;
  bool fits = true;  ///< Whether the body starts clear of every solid.
  std::vector<bool> platforms = {};
  bool isComplete = false;  ///< Whether the unreached platforms were searched for in vain, and not just skipped.
  std::size_t states = 0;
  bool knowsTraps = false;  ///< Traps are looked for only from an entrance that has a route.
};

/// Everything that was found out about one room under one set of settings.
struct Solution {
  Assignments config;  ///< The settings that the routes are played under.
  double fps = 60;
  Effort effort = Effort::normal;
  std::vector<Platform> platforms;
  std::vector<Reachability> reaches;
  std::vector<GoalResult> pairs;
  std::vector<TrapResult> traps;
  bool isOfTwin = false;

  /// Whether `traps` is complete. It is not if the room has no route, or if a search for a way out gave up.
  bool knowsTraps() const;

  /// Returns the names of the goals that have no route from any entrance, or nullopt if the search gave up on a goal.
  std::optional<std::vector<std::string>> goalsMissed() const;

  /// The frames of the quickest route to any goal.
  std::optional<int> fastest() const;

  /// The most forgiving pair; null without a goal.
  const GoalResult* best() const;
  Verdict verdict() const { return best() != nullptr ? best()->verdict : Verdict::noGoal; }

  /// The pair's route, ready to run.
  Trial trial(const GoalResult& pair) const;
};

/// One room under one run's settings. The script must have a level.
struct RoomRequest {
  const Script* script = nullptr;
  Settings settings;
};

/// Is called for each room as soon as that room and all before it are solved.
using SolutionListener = std::function<void(std::size_t request, const Solution& solution)>;

/// Solves the rooms in parallel. `options.progress` is told the share of all the work that is done. It and `listener`
/// are called by one thread at a time.
std::vector<Solution> solveRooms(const std::vector<RoomRequest>& requests, const SearchOptions& options,
                                 const SolutionListener& listener = {});

/// Lets two solutions of one level, under different settings, try each other's routes. Each keeps those that beat its
/// own.
void exchangeRoutes(const Level& level, Solution& one, Solution& other, unsigned threads);

void addRoomMetrics(Metrics& metrics, const Scenario& scenario, const Solution& solution);

/// Returns all the ground that an entrance leads to. Searches again if the first search stopped early, at its goals.
Reachability completeReach(const Level& level, const Solution& solution, std::size_t entrance,
                           const SearchOptions& options);

/// Plays each route on `game`, which must take worlds, with `values` for its variables.
void confirmRoutes(Solution& solution, Runner& game, const GameValues& values);

/// Whether the game was given the best route, and did not finish it.
bool isRefuted(const Solution& solution);

}  // namespace feelsim::solve
