#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

/// A driver that gives this one reply to a scene of five frames.
std::string sceneDriver(const std::string& members) {
  return "head -n 1 > request.txt; echo " +
         shellQuote(R"({"feelsim":1,"id":1,"about":{"scenes":true,"width":1,"height":2},)" + members + "}");
}

std::string columnsOfScene(const std::string& members) {
  const TempDir folder;
  folder.write("scene.json", R"({"scene": {"path": "a"}, "frames": [{}, {"jump": true}, {}, {"jump": true}, {}]})");
  const ProgramResult result = folder.run({"sweep", "scene.json", "--driver", sceneDriver(members), "--format", "csv",
                                           "--columns", "presses,goalAt,hazards"});
  return result.out.substr(result.out.find('\n') + 1) + result.err;
}

TEST_CASE("a death in a scene is guessed from the path", "[cli]") {
  const std::string walk = R"("jumps":[],"y":[0,0,0,0,0],)";
  CHECK(columnsOfScene(walk + R"("x":[0,1,2,3,4],"goals":[4])") == "2,4,0\n");
  CHECK(columnsOfScene(walk + R"("x":[0,3,6,9,-3.9])") == "2,-1,1\n");
  CHECK(columnsOfScene(walk + R"("x":[0,1,2,3,500])") == "2,-1,0\n");
  CHECK(columnsOfScene(walk + R"("x":[0,1,2,3,4],"visits":[[0,"a"],[3,"a"]])") == "2,-1,1\n");
  CHECK(columnsOfScene(walk + R"("x":[0,1,2,3,4],"visits":[[0,"a"],[3,"b"]])") == "2,-1,0\n");
  CHECK(columnsOfScene(R"("jumps":[],"y":[0,-1,-2,-3,-4],"bottom":-1)") == "2,-1,1\n");
}

TEST_CASE("a press with no player or in a pause is not counted", "[cli]") {
  CHECK(columnsOfScene(R"("jumps":[],"y":[0,0,0,null,null])") == "1,-1,1\n");
  CHECK(columnsOfScene(R"("jumps":[],"y":[0,0,0,0,0],"paused":[1])") == "1,-1,0\n");
}

TEST_CASE("a bad scene says where and why", "[cli]") {
  const TempDir folder;
  const auto complaint = [&](const std::string& scene, const std::string& frames = "{}, {}") {
    return folder.run({"run", "-"}, R"({"scene": )" + scene + R"(, "frames": [)" + frames + "]}").err;
  };
  const auto says = [](const std::string& message, const char* part) {
    return message.find(part) != std::string::npos;
  };
  CHECK(says(complaint(R"({"path": "a"})"), "played by the game itself"));
  CHECK(says(complaint(R"({"path": "a", "gaol": "b"})"), R"(did you mean "goal")"));
  CHECK(says(complaint(R"({"path": "a", "goal": {"node": ".", "property": "b"}})"), R"(either "is" or "atLeast")"));
  CHECK(
      says(complaint(R"({"path": "a", "changes": [{"frame": 0, "property": "b", "value": 1}]})"), "frame 1 or later"));
  CHECK(says(complaint(R"({"path": "a"})", R"({"grounded": true})"), "give the frames only keys"));
}

TEST_CASE("explain saves a lost press as a test that fails until the settings are mended", "[cli]") {
  const TempDir folder;
  folder.write("game.config.json", R"({"buffer": "2f", "coyote": 0})");
  folder.write("play.json", R"({"extends": "game.config.json", "timeline": {
    "grounded": "####..........####", "jump": ".#........#......."}})");
  REQUIRE(folder.run({"explain", "play.json", "--frame", "10", "-o", "scenarios"}).exitCode == 0);
  // It begins on the last frame of ground, since coyote time would save the press too, and ends after the landing.
  CHECK(folder.run({"run", "scenarios/play-jump-10.json"}).out == "0 1 2 3 4 5 6 7* 8 9 10 11 12\n");
  CHECK(folder.run({"check", "--update"}).exitCode == 1);
  folder.write("game.config.json", R"({"buffer": "4f", "coyote": 0})");
  CHECK(folder.run({"check", "--update"}).exitCode == 0);
  CHECK(folder.run({"explain", "play.json", "--frame", "9"}).err ==
        "--frame: there is no press to explain on frame 9; the nearest are on 10 and 1\n");
}

TEST_CASE("record and explain keep a file that they did not write", "[cli]") {
  const TempDir folder;
  folder.write("play.json", R"([{"jump": true}, {"repeat": 20}])");
  folder.write("tests/play-jump-0.json", "[{}]");
  CHECK(folder.run({"explain", "play.json", "-o", "tests"}).exitCode == 2);
  CHECK(folder.read("tests/play-jump-0.json") == "[{}]");
  CHECK(folder.run({"record", "--godot", ".", "-o", "play.json"}).err ==
        "-o: \"play.json\" is not a recording, so it was kept; choose another name\n");
}

TEST_CASE("explain tells of a playtest's log what the game did, not what the rules would", "[cli]") {
  const TempDir folder;
  folder.write("log.csv", "# feelsim playtest log\nt,grounded,jumped,keys\n0,1,0,\n0.1,1,0,jump\n0.2,1,0,\n");
  CHECK(folder.run({"explain", "log.csv"}).out ==
        "jump pressed on frame 1, lost: the game did nothing for it; on the ground\n"
        "total: 1 jump press and 0 jumps\n"
        "note: this is what the playtest's log saw; it was not replayed, so no cause is known\n");
  folder.write("whole.csv", "# feelsim playtest log\nt,grounded,keys,x,y,scene\n0,1,,0,0,a\n0.02,1,jump,0,0,a\n");
  CHECK(folder.run({"explain", "whole.csv"}).err.empty());
}

}  // namespace
}  // namespace feelsim::test
