// Rooms that were solved in the game itself, as text, as JSON, as scenarios and as pictures.
#pragma once

#include "feelsim/analysis/plot/plot.hpp"
#include "feelsim/base/text_sink.hpp"
#include "feelsim/format/scenario/scenario_writer.hpp"
#include "feelsim/replay/route/solve_scene.hpp"

namespace feelsim {

/// One room and run. A room without a goal has no solution.
struct SolvedScene {
  const Scenario* scenario = nullptr;
  const RunSpec* run = nullptr;
  std::optional<route::SceneSolution> solution = {};

  bool isSolved() const { return solution && solution->route; }
};

/// Returns a phrase such as "cannot get from Yard to Step: 2.5 px too low, at (375, -45.5)".
std::string describeMiss(const route::Miss& miss);

/// Says how the verdict came about, in sentences without full stops. A kept route that still wins needs none, unless
/// its leeway is a single frame.
std::vector<std::string> describeScene(const route::SceneSolution& solution);

/// Returns the message that asks the user to fill in a room's missing goal.
std::string askForGoal(const SceneRoom& room);

/// Returns the solution's route as a scenario to save. The solution must have a route.
ScenarioDraft sceneRouteDraft(const Scenario& room, const route::SceneSolution& solution);

void writeScenesText(TextSink& out, const std::vector<SolvedScene>& rooms);
std::string solvedSceneJson(const SolvedScene& room);

/// Draws the level with the route or the nearest miss. The solution must have a layout.
Plot plotScene(const std::string& title, const route::SceneSolution& solution);

}  // namespace feelsim
