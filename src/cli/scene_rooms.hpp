// What `solve`, `check` and `record` share for a room that the game itself decides: its kept route, and progress.
#pragma once

#include "cli/simulation.hpp"
#include "feelsim/report/solve/scene_writer.hpp"

namespace feelsim::cli {

/// Builds the search request for one run of a room. The search first tries the kept route, or failing that the
/// scenario's own frames. Throws `Error`.
route::SceneRequest sceneRequestOf(const LoadedScenario& loaded, std::size_t run, Simulation& simulation);

/// Solves the room in the game, and shows progress on standard error. Throws `Error`, which names the room.
route::SceneSolution solveInGame(const Scenario& room, route::SceneRequest request, Simulation& simulation);

/// Writes the room's route file, and says whether it was "created" or "updated". Throws `Error`.
std::string keepRoute(const Scenario& room, const route::SceneSolution& solution);

}  // namespace feelsim::cli
