// These take too long without optimisation. So this file is always optimised, and its tests lack their folder's tag,
// which keeps them out of the sanitized build.
#include "feelsim/analysis/solve/solve.hpp"
#include "feelsim/format/scenario/scenario_reader.hpp"
#include "support/catch.hpp"
#include "support/plain_search.hpp"
#include "support/random_settings.hpp"

namespace feelsim::test {
namespace {

solve::Verdict verdictOn(const Scenario& room, const Settings& settings, solve::Effort effort) {
  return solve::solveRooms({{room.script.get(), settings}}, {effort, 2}).front().verdict();
}

TEST_CASE("the solver finishes every seeded room that the plain search does", "[solve]") {
  int finished = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    Warnings warnings;
    Random random(seed);
    const Scenario room = parseScenario("room.json", seededRoom(seed, 20, 10), warnings);
    const std::string drawn = drawSettings(random, room, [](const Setting& setting) {
      // The plain search has no latency line, and plays the keys as they are.
      if (setting.stage != Stage::rules) return 0;
      return setting.type == SettingType::duration ? 40 : 12;
    });
    CAPTURE(seed, drawn);
    const Settings settings = settingsOver(room, drawn);
    if (!plainSearchFinishes(room, settings, 70)) continue;
    ++finished;
    CHECK(verdictOn(room, settings, solve::Effort::normal) == solve::Verdict::solved);
  }
  CHECK(finished >= 10);
}

TEST_CASE("a timer that outlasts the search is no proof that there is no route", "[solve]") {
  Warnings warnings;
  const Scenario room = parseScenario(
      "room.json", R"({"world": {"tiles": ["#G#", "#=#", "#.#", "#.#", "#=#", "#.#", "#P#", "###"]}})", warnings);
  CHECK(verdictOn(room, settingsOver(room, "takeoffGuard=3s"), solve::Effort::quick) == solve::Verdict::solved);
  CHECK(verdictOn(room, settingsOver(room, "takeoffGuard=3000s"), solve::Effort::quick) == solve::Verdict::gaveUp);
}

}  // namespace
}  // namespace feelsim::test
