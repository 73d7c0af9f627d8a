// What earlier releases let users store must keep opening, and keep its meaning. Those releases wrote the golden files
// here. When one of these tests fails, mend the program and leave the files alone.
#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

std::filesystem::path releaseTwo() { return sourceDir() / "tests/frozen/release-2"; }

void checkGoldenFiles(const std::filesystem::path& frozen) {
  const ProgramResult result = runProgram({"check"}, frozen);
  CHECK(result.exitCode == 0);
  CHECK(result.out == std::to_string(filesUnder(frozen / "golden", ".txt").size()) + " passed, 0 failed\n");
}

TEST_CASE("files of format version 1 still mean what they did", "[frozen]") {
  const std::filesystem::path frozen = sourceDir() / "tests/frozen/v1";
  checkGoldenFiles(frozen);
  // The sum keeps anyone from mending a break by updating the files.
  CHECK(runShell("find scenarios golden -type f | LC_ALL=C sort | xargs cat | cksum", frozen).out ==
        fileText(frozen / "cksum"));
}

TEST_CASE("no file of release 2 was edited, renamed or removed", "[frozen]") {
  CHECK(runShell("find . -type f ! -name cksum | LC_ALL=C sort | xargs cksum | cksum", releaseTwo()).out ==
        fileText(releaseTwo() / "cksum"));
}

TEST_CASE("release 2's moves, twin, routes and play log give the same traces", "[frozen]") {
  checkGoldenFiles(releaseTwo());
}

TEST_CASE("a take from release 2's page follows the same path, also under the settings saved with it", "[frozen]") {
  // A take's golden file has only its jumps, since the page saves no `show`.
  const std::string run = "feelsim run a-tour-of-forgiveness-take.json --show kinds,path,states";
  const std::string settings = GENERATE(as<std::string>(), "", " --config a-tour-of-forgiveness.config.json");
  CHECK(runShell(run + settings, releaseTwo() / "scenarios/play").out == fileText(releaseTwo() / "printed/take.txt"));
}

struct FrozenRoom {
  std::string file;
  /// For each level or run, the route that release 2 saved in scenarios/routes, or "" where it found none.
  std::vector<std::string> routes;
};

// Leeway, clear rate and the route's inputs are left free, because a better search changes them.
TEST_CASE("release 2's rooms are read whole, and get the same verdicts", "[frozen]") {
  const FrozenRoom room = GENERATE(values<FrozenRoom>({{"rooms/tower.json", {"tower-route"}},
                                                       {"rooms/wall.json", {"", "wall-airJump-route"}},
                                                       {"rooms/hill.tmx", {"hill-route"}},
                                                       {"rooms/pit.json", {"pit-route"}},
                                                       {"rooms/cave.json", {"Cave-route"}},
                                                       {"rooms/world.ldtk", {"Yard-route", "Cave-route-2"}},
                                                       {"godot/feel/rooms/cliff.json", {"cliff-route"}}}));
  const ProgramResult result = runProgram({"solve", room.file, "--format", "json"}, releaseTwo());
  CAPTURE(room.file, result.err);
  REQUIRE(result.exitCode < 2);
  const auto solutions = nlohmann::json::parse(result.out);
  REQUIRE(solutions.size() == room.routes.size());
  for (std::size_t i = 0; i < solutions.size(); ++i) {
    REQUIRE(solutions[i].at("verdict") == (room.routes[i].empty() ? "noRoute" : "solved"));
    if (room.routes[i].empty()) continue;
    // A route spells out its level, so a tile or a shape that is no longer read shows here.
    const auto saved = nlohmann::json::parse(fileText(releaseTwo() / "scenarios/routes" / (room.routes[i] + ".json")));
    CHECK(solutions[i].at("route").at("world") == saved.at("world"));
  }
}

TEST_CASE("release 2's rooms still meet what they expect", "[frozen]") {
  CHECK_THAT(runProgram({"check", "rooms", "godot/feel/rooms"}, releaseTwo()).out, endsWith("5 passed, 0 failed\n"));
}

// The folder's golden files are the engine's, so tests/adapters/godot4-level.sh checks those.
TEST_CASE("the scenarios of release 2's init --godot run the same on its twin", "[frozen]") {
  const std::string run = "feelsim run $(ls scenarios/*.json | LC_ALL=C sort) --config twin.config.json";
  CHECK(runShell(run, releaseTwo() / "godot/feel").out == fileText(releaseTwo() / "printed/pins-on-twin.txt"));
}

}  // namespace
}  // namespace feelsim::test
