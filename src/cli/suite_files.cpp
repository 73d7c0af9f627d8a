#include "cli/suite_files.hpp"

#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/file/protected_inputs.hpp"
#include "feelsim/script/input/scene.hpp"

namespace feelsim::cli {

suite::Suite readSuite(const std::vector<std::string>& paths, const std::optional<GoldenFolder>& goldens,
                       Simulation& simulation) {
  suite::Suite tests;
  std::vector<std::string> rooms;
  for (const FoundScenario& found : findScenarios(paths).scenarios) {
    if (goldens && !found.problem.empty()) throw Error("feelsim", found.problem);
    for (Scenario& scenario : simulation.startableRooms(found.path)) {
      const Level* level = scenario.script->level.get();
      const bool lacksGoal = scenario.sceneRoom && (level == nullptr || !level->has(Role::goal));
      if (scenario.isRoom() && (simulation.hasDriver() || lacksGoal)) {
        rooms.push_back(printable(scenario.name));
        continue;
      }
      simulation.requireGameFor(scenario);
      const std::optional<std::string> golden =
          goldens && !scenario.isRoom() ? goldens->read(found.golden) : std::nullopt;
      if (goldens && !scenario.isRoom() && !golden) {
        throw Error(scenario.name, "the golden file " + pathText(goldens->pathOf(found.golden)) +
                                       " is missing; `feelsim check --update` creates it");
      }
      if (golden) protectInput(pathText(goldens->pathOf(found.golden)));
      tests.push_back(suite::testOf(std::move(scenario), golden));
    }
  }
  if (tests.empty()) {
    throw Error(join(paths, ", "), rooms.empty()
                                       ? "no scenario found; add one, or give the folder that has them"
                                       : "there are only rooms that the game decides; give their routes instead");
  }
  if (!rooms.empty())
    simulation.warnings().add(shortListOf(rooms, 3, "and"),
                              "left out, as only `check` judges a room in the game or without a goal");
  return tests;
}

}  // namespace feelsim::cli
