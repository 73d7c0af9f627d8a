// `feelsim solve` against a plain frame-by-frame search.
#include <fstream>

#include "bench.hpp"
#include "feelsim/analysis/solve/solve.hpp"
#include "feelsim/format/scenario/scenario_reader.hpp"
#include "support/doorway_shaft.hpp"
#include "support/plain_search.hpp"

namespace feelsim::bench {
namespace {

std::string saveRoom(const std::string& json) {
  std::string path = scratchPath("room.json");
  std::ofstream(path) << json;
  return path;
}

/// Ledges of four tiles, with gaps of four to seven between them.
std::string ledgesRoom(int ledges) {
  std::string floor;
  for (int ledge = 0; ledge < ledges; ++ledge)
    floor += "####" + std::string(4 + static_cast<std::size_t>(ledge % 4), '.');
  return R"({"world": {"tiles": ["P)" + std::string(floor.size() + 2, '.') + R"(G", ")" + floor + R"(####"]}})";
}

/// A floor of 300 tiles, with goals evenly along it.
std::string goalsRoom(std::size_t goals) {
  std::string row = 'P' + std::string(300, '.');
  for (std::size_t goal = 1; goal <= goals; ++goal) row[goal * 300 / goals] = 'G';
  return R"({"world": {"tiles": [")" + row + R"(", ")" + std::string(row.size(), '#') + R"("]}})";
}

double timeOfShaft(const std::string& onlyEntrance) {
  const Script shaft = test::doorwayShaft(6, onlyEntrance);
  return bestTime(3, [&] { solve::solveRooms({{&shaft, resolveSettings({})}}, {solve::Effort::normal, 1, {}, true}); });
}

void benchSolve() {
  double plain = 0;
  ProgramRun solver;
  int rooms = 0;
  for (std::uint64_t seed = 0; rooms < 12; ++seed) {
    Warnings warnings;
    const std::string json = test::seededRoom(seed);
    const Scenario room = parseScenario("room", json, warnings);
    bool finishes = false;
    const double seconds =
        bestTime(1, [&] { finishes = test::plainSearchFinishes(room, resolveSettings(room.config)); });
    if (!finishes) continue;
    const ProgramRun run = timeProgram(3, {"solve", saveRoom(json), "--format", "json"});
    plain += seconds;
    solver = {solver.seconds + run.seconds, 0, solver.hash ^ run.hash};
    ++rooms;
  }
  printTime("12 solvable rooms of 40 x 22, plain search", plain, 0);
  printTime("the same by solve, with leeway", solver.seconds, solver.hash);
  printFigure("rate / the plain search's", plain / solver.seconds, "x  (target: at least 10)");
  const ProgramRun brief = timeProgram(3, {"solve", saveRoom(ledgesRoom(20))});
  const ProgramRun lengthy = timeProgram(3, {"solve", saveRoom(ledgesRoom(200))});
  printTime("200 ledges", lengthy.seconds, lengthy.hash);
  printFigure("200 ledges / 20", lengthy.seconds / brief.seconds, "x  (target: at most 15)");
  const ProgramRun few = timeProgram(3, {"solve", saveRoom(goalsRoom(10))});
  const ProgramRun many = timeProgram(3, {"solve", saveRoom(goalsRoom(100))});
  printTime("100 goals", many.seconds, many.hash);
  printFigure("100 goals / 10", many.seconds / few.seconds, "x  (target: at most 15)");
  const double doorways = timeOfShaft("");
  printTime("12 doorways, each to each, on one thread", doorways, 0);
  printFigure("12 entrances / 1", doorways / timeOfShaft("left 0"), "x  (target: less than 12)");
}

const Benchmark solveBenchmark("solve", benchSolve);

}  // namespace
}  // namespace feelsim::bench
