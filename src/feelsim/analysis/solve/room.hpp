// A room as the solver takes it: its entrances and goals, and the settings that a route can be played under.
#pragma once

#include "feelsim/analysis/solve/simulator.hpp"
#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim::solve {

struct Entrance {
  std::string name;
  Point start;
};

struct Goal {
  std::string name;
  Box box;
  bool isDoorway = false;
};

std::vector<Entrance> entrancesOf(const Level& level);

/// Groups the entrances that can share their hops, as indices into `entrancesOf`. Those with their goals on one side go
/// together, from the lowest up. So a mirrored room, or the other half of a symmetric one, is searched alike.
std::vector<std::vector<std::size_t>> entranceGroupsOf(const Level& level);

/// Returns the level's goals and doorways.
std::vector<Goal> goalsOf(const Level& level);

/// Returns the level's goals and doorways, except for the doorway that is this entrance.
std::vector<Goal> goalsFrom(const Level& level, const Entrance& entrance);

/// The level with this start and no other goals than these, exactly as it reads back once it is written out.
Level withEnds(const Level& level, Point start, const std::vector<Goal>& goals);

/// Builds the search problem for one entrance. `map` must be made from the unchanged level, so that every entrance has
/// the same platforms. `goals` may include the entrance's own doorway.
SearchProblem problemOf(const Level& level, const PlatformMap& map, const Settings& settings, double fps,
                        const Entrance& entrance, const std::vector<Goal>& goals);

/// Returns the settings that a route is played under. A route presses the actions' own keys, on time and at the rate of
/// the rules, so commands, jitter and the settings that change a script are left out.
Assignments routeSettings(const Settings& settings);

/// Warns of jitter and a dash command, which a route leaves out, and of what a twin does not match.
void warnOfUnsolvedSettings(const Settings& settings, const std::string& room, Warnings& warnings);

}  // namespace feelsim::solve
