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

/// An entrance is no goal of its own.
std::vector<Goal> goalsFrom(const Level& level, const Entrance& entrance);

/// The level with this start and no other goals than these, exactly as it reads back once it is written out.
Level withEnds(const Level& level, Point start, const std::vector<Goal>& goals);

/// `map` must be that of the level as it is, so that every entrance has the same platforms.
SearchProblem problemOf(const Level& level, const PlatformMap& map, const Settings& settings, double fps,
                        const Entrance& entrance, const std::vector<Goal>& goals);

/// A route presses the actions' own keys, on time, at the rate of the rules. These are the settings that are left.
Assignments routeSettings(const Settings& settings);

/// Says what those leave out that would change the play.
void warnOfUnsolvedSettings(const Settings& settings, const std::string& room, Warnings& warnings);

}  // namespace feelsim::solve
