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

/// Two or three ledges over a floor of hazards, top row first.
std::vector<std::string> seededLedges(Random& random) {
  std::vector<std::string> rows(9, "...");
  std::size_t height = 6;
  rows[height] = "###";
  rows[height - 1] = ".P.";
  for (int ledge = 2 + random.between(0, 1); ledge > 0; --ledge) {
    const auto width = static_cast<std::size_t>(random.between(1, 3));
    const std::string gap(static_cast<std::size_t>(2 + random.between(0, 3)) + width, '.');
    for (std::string& row : rows) row += gap;
    height = std::clamp<std::size_t>(height + static_cast<std::size_t>(random.between(0, 3)) - 2, 2, 7);
    rows[height].replace(rows[height].size() - width, width, width, "###="[random.between(0, 3)]);
  }
  rows[height - 1].back() = 'G';
  rows.back().assign(rows.back().size(), 'X');
  return rows;
}

TEST_CASE("a mirrored and shifted room has the same figures", "[solve]") {
  std::deque<Scenario> rooms;
  std::vector<std::string> texts;
  std::vector<solve::RoomRequest> requests;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    std::vector<std::string> rows = seededLedges(random);
    for (int side = 0; side < 2; ++side) {
      Warnings warnings;
      const std::string& json = texts.emplace_back(R"({"world": {"tiles": [")" + join(rows, R"(",")") + R"("]}})");
      requests.push_back({rooms.emplace_back(parseScenario("room.json", json, warnings)).script.get(), {}});
      for (std::string& row : rows)
        row = std::string(3, row.back() == 'X' ? 'X' : '.') + std::string(row.rbegin(), row.rend());
      rows.push_back(rows.back());
    }
  }
  const std::vector<solve::Solution> solutions = solve::solveRooms(requests, {solve::Effort::quick, 2});
  for (std::size_t i = 0; i < solutions.size(); i += 2) {
    CAPTURE(i / 2, texts[i]);
    const solve::Route& route = solutions[i].best()->route.value();
    const solve::Route& mirrored = solutions[i + 1].best()->route.value();
    CHECK(std::abs(route.leeway - mirrored.leeway) <= 1);
    CHECK(route.clearRate == Approx(mirrored.clearRate).margin(0.05));
  }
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
