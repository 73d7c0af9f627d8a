// The slowest of these carry no folder tag, which keeps them out of the sanitized build.
#include <nlohmann/json.hpp>

#include "feelsim/world/roles.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

std::string roomPath(const std::string& name) { return (sourceDir() / "scenarios/rooms" / name).string(); }

TEST_CASE("a saved route is complete in itself, whatever the room's settings", "[solve]") {
  const std::string set = GENERATE("coyote=3f", "latency=4", "tickRate=30", "bindings=standard",
                                   "preset=celeste-movement --set body.jumpHeight=4 --set body.timeToApex=0.4");
  CAPTURE(set);
  const TempDir dir;
  REQUIRE(dir.shell("feelsim solve " + shellQuote(roomPath("tower.json")) + " -o scenarios --set " + set).exitCode ==
          0);
  CHECK(dir.run({"check", "--update"}).exitCode == 0);
  CHECK_THAT(dir.run({"run", "scenarios/tower-route.json", "--show", "path"}).out, contains("=goal("));
  CHECK_THAT(dir.run({"explain", "scenarios/tower-route.json"}).out, !contains(", lost"));
}

TEST_CASE("solve gives the same bytes on any number of threads", "[solve]") {
  const std::string path = GENERATE("tower.json", "");
  const ProgramResult one = runProgram({"solve", roomPath(path), "--format", "json", "-j", "1"});
  CHECK(nlohmann::json::parse(one.out).at(0).at("verdict") == "solved");
  CHECK(runProgram({"solve", roomPath(path), "--format", "json", "-j", "5"}).out == one.out);
}

TEST_CASE("a comparison puts broken rooms first, and draws only those that changed", "[cli][solve]") {
  const TempDir dir;
  dir.write("flat.json", R"({"world": {"tiles": ["P.G", "###"]}})");
  const ProgramResult result = dir.run({"solve", "flat.json", roomPath("gap.json"), roomPath("ledge.json"), "--set",
                                        "body.jumpSpeed=11.4", "--effort", "quick", "--against",
                                        roomPath("before.config.json"), "--format", "json", "--plot", "pictures"});
  CHECK(result.exitCode == 1);
  std::string changes;
  for (const auto& room : nlohmann::json::parse(result.out)) changes += room.at("change").get<std::string>() + ' ';
  CHECK(changes == "broken harder same ");
  CHECK_THAT(dir.read("pictures/ledge.svg"), contains("too high") && contains("out of reach"));
  CHECK_FALSE(dir.exists("pictures/flat.svg"));
}

TEST_CASE("a search that runs out of states is no verdict on the room", "[solve]") {
  const TempDir dir;
  dir.write(
      "wide.json",
      R"({"config": {"airJumps": 9}, "world": {"solids": [{"x": 300, "y": -9, "width": 1, "height": 1, "type": "goal"}]}})");
  const ProgramResult result = dir.run({"solve", "wide.json", "--effort", "quick"});
  CHECK(result.exitCode == 1);
  CHECK_THAT(result.out, contains("gaveUp says nothing") && !contains("noRoute") && !contains("too far"));
}

TEST_CASE("check holds a room to its expect, or else to being solvable, and keeps no golden file", "[solve]") {
  const TempDir dir;
  CHECK(dir.run({"check", "--update", roomPath("")}).exitCode == 0);
  CHECK_FALSE(dir.exists("golden"));
  CHECK_THAT(dir.run({"check", roomPath("gap.json"), "--set", "body.gravity=31"}).out,
             contains("expected leeway to be 12 to 60"));
  CHECK_THAT(dir.run({"check", roomPath("ledge.json"), "--set", "body.jumpSpeed=11"}).out,
             contains("expected solvable to be 1") && contains("too high"));
}

TEST_CASE("a sweep solves a scenario that has frames only when it is asked to", "[cli][solve]") {
  const std::vector<std::string> sweep{"sweep", "scenarios/world/gap.json", "--vary", "shift=0,30", "--format", "csv"};
  CHECK_THAT(runProgram(sweep).out, !contains("leeway"));
  std::vector<std::string> asked = sweep;
  asked.insert(asked.end(), {"--columns", "goalAt,solvable"});
  CHECK(runProgram(asked).out == "shift,goalAt,solvable\n0,106,1\n30,-1,1\n");
}

TEST_CASE("every command that solves says what the solver leaves out", "[cli][solve]") {
  const std::string arguments =
      GENERATE("solve room.json --set jitter=2", "check room.json --set jitter=2", "sweep room.json --vary jitter=0,2");
  const TempDir dir;
  dir.write("room.json",
            R"({"config": {"twin": {"error": 12, "unmatched": "tap"}}, "world": {"tiles": ["P.G", "###"]}})");
  const ProgramResult result = dir.shell("feelsim " + arguments);
  CHECK(result.exitCode == 0);
  CHECK_THAT(result.err, contains("solved without jitter") && contains("off by up to 12% of a jump"));
}

TEST_CASE("a twin that is given replaces the one that a room extends, and is not mixed with it", "[solve]") {
  const TempDir dir;
  dir.write("new.config.json", R"({"airJumps": 1, "twin": {"error": 1}})");
  dir.write("old.config.json", R"({"twin": {"error": 1}})");
  dir.write("wall.json",
            R"({"extends": "new.config.json", "world": {"tiles": ["..G", "..#", "..#", "..#", "P.#", "###"]}})");
  CHECK(dir.run({"solve", "wall.json"}).exitCode == 0);
  CHECK(dir.run({"solve", "wall.json", "--set", "twin.error=2"}).exitCode == 0);
  CHECK(dir.run({"solve", "wall.json", "--config", "old.config.json"}).exitCode == 1);
  CHECK_THAT(dir.run({"solve", "wall.json", "--config", "old.config.json", "--against", "old.config.json"}).out,
             contains("neither side has a route, so the change was not judged"));
}

TEST_CASE("a room's picture has the goals that its route does not lead to", "[solve]") {
  const TempDir dir;
  const auto goalsDrawn = [&](const std::string& row) {
    dir.write("room.json", R"({"world": {"tiles": [")" + row + R"(", "#######"]}})");
    dir.run({"solve", "room.json", "--plot", "room.svg"});
    const std::string svg = dir.read("room.svg");
    const std::size_t fill = svg.find(rowOf(Role::goal).colour);
    const std::size_t path = svg.rfind("<path", fill);
    const std::string outline = svg.substr(path, fill - path);
    return std::count(outline.begin(), outline.end(), 'z');
  };
  CHECK(goalsDrawn("...P..G") == 1);
  CHECK(goalsDrawn("G..P..G") == 2);
}

TEST_CASE("a thing whose guess was turned off is offered its usual role, and a twin its spring's speed", "[solve]") {
  const TempDir dir;
  dir.write("a.tmx", R"(<map width="12" height="5" tilewidth="16" tileheight="16"><objectgroup name="Things">
    <object name="Ground" y="64" width="192" height="16"/><object name="Player" x="16" y="48" width="12" height="16"/>
    <object name="Fruit" x="40" y="8" width="8" height="8"/><object name="Trampoline" x="80" y="56" width="16" height="8"/>
    <object name="Goal" x="160" y="48" width="16" height="16"/></objectgroup></map>)");
  dir.write("twin.config.json", R"({"preset": "plain", "twin": {"error": 1}, "world": {"tileSize": 16},
    "body": {"width": 12, "height": 16, "gravity": 1200, "jumpSpeed": 400, "runSpeed": 150}})");
  const std::string solve = "feelsim solve a.tmx --config twin.config.json --set world.spring=";
  CHECK_THAT(dir.shell(solve + "[]").err, contains("as in --set world.spring=Trampoline"));
  CHECK_THAT(dir.shell(solve + "Trampoline").err, contains("body.springSpeed has a default that is meant for tiles"));
}

TEST_CASE("figures that hang on a setting's last digit are said to be at an edge", "[solve]") {
  const TempDir dir;
  dir.write("step.json", R"({"config": {"body": {"integrator": "exact", "holdGravity": 1, "jumpSpeed": 10.005}},
                             "world": {"tiles": ["....G", "...##", "P..##", "#####"]}})");
  CHECK_THAT(
      dir.run({"solve", "step.json"}).out,
      contains("step.json: a change of 0.1% matters here; with body.jumpSpeed at 9.994995, this route fails.\n"));
  CHECK(nlohmann::json::parse(dir.run({"solve", "step.json", "--format", "json"}).out)[0]["edge"] ==
        nlohmann::json{{"setting", "body.jumpSpeed"}, {"value", 9.994995}, {"leeway", 0}, {"clearRate", 0}});
}

TEST_CASE("a picture is not named as one of Windows's devices", "[cli][solve]") {
  const TempDir dir;
  for (const char* name : {"CON.json", "com1.json", "console.json"})
    dir.write(name, R"({"world": {"tiles": ["PG", "##"]}})");
  CHECK(dir.shell("feelsim solve *.json --plot out >/dev/null && LC_ALL=C ls out").out ==
        "CON_.svg\ncom1_.svg\nconsole.svg\n");
}

TEST_CASE("an old twin stands in place of the new one, whose further settings it lacks", "[cli][solve]") {
  const TempDir dir;
  dir.write("old.config.json", R"({"twin": {"error": 1}})");
  dir.write("twin.config.json", R"({"twin": {"error": 1}, "body": {"fallGravity": 4}})");
  dir.write("room.json",
            R"({"extends": "twin.config.json", "config": {"airJumps": 1}, "world": {"tiles": ["P.G", "###"]}})");
  const ProgramResult result = dir.run({"solve", "room.json", "--against", "old.config.json"});
  CHECK(result.out.starts_with("Changed: body.fallGravity from 1 to 4.\n"));
  CHECK_THAT(result.err, contains("body.width and body.height"));
}

TEST_CASE("solve refuses what it cannot do, and overwrites no room", "[cli][solve]") {
  const std::string arguments =
      GENERATE("solve plain.json", "solve room.json -o room.json", "solve room.json room.json --plot a.svg",
               "solve room.json --plot a.png", "solve room.json --against none.json", "run room.json",
               "explain room.json", "plot room.json --animate", "plot room.json --run none");
  CAPTURE(arguments);
  const TempDir dir;
  const std::string room = R"({"world": {"tiles": ["P.G", "###"]}})";
  dir.write("room.json", room);
  dir.write("plain.json", "[{}]");
  const ProgramResult result = dir.shell("feelsim " + arguments);
  CHECK(result.exitCode == 2);
  CHECK(result.out.empty());
  CHECK(dir.read("room.json") == room);
}

}  // namespace
}  // namespace feelsim::test
