// Rooms that were solved in the game itself, as text, as JSON, as scenarios and as pictures.
#pragma once

#include "feelsim/analysis/plot/plot.hpp"
#include "feelsim/base/text_sink.hpp"
#include "feelsim/format/scenario/scenario_writer.hpp"
#include "feelsim/replay/route/solve_scene.hpp"

namespace feelsim {

/// One room and run. Without a goal it has no solution.
struct SolvedScene {
  const Scenario* scenario = nullptr;
  const RunSpec* run = nullptr;
  std::optional<route::SceneSolution> solution = {};

  bool isSolved() const { return solution && solution->route; }
};

/// "cannot get from Yard to Step: 2.5 px too low, at (375, -45.5)".
std::string describeMiss(const route::Miss& miss);

/// How the verdict came about, in sentences without full stops. There are none for a kept route that still wins.
std::vector<std::string> describeScene(const route::SceneSolution& solution);

/// Asks for the goal of a room that has none.
std::string askForGoal(const SceneRoom& room);

/// The solution must have a route.
ScenarioDraft sceneRouteDraft(const Scenario& room, const route::SceneSolution& solution);

void writeScenesText(TextSink& out, const std::vector<SolvedScene>& rooms);
std::string solvedSceneJson(const SolvedScene& room);

/// The solution must have a layout.
Plot plotScene(const std::string& title, const route::SceneSolution& solution);

}  // namespace feelsim
