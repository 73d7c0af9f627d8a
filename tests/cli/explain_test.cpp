#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

TEST_CASE("explain prints one JSON array over all runs", "[cli]") {
  const TempDir folder;
  const ProgramResult result = folder.run({"explain", "-", "--format", "json"}, R"({
    "frames": [{"jump": true}, {"grounded": true}],
    "runs": [{"label": "on"}, {"label": "off", "config": {"buffer": 0}}]})");
  CHECK(result.exitCode == 0);
  CHECK(
      result.out ==
      "[\n"
      R"({"run":"on","frame":0,"key":"jump","fate":"fired","firedAt":1,"kind":"ground","cause":null,"arrivedAt":0,)"
      R"("endedAt":1,"suggestions":[],"untried":[],"onEdge":false,"edges":[],"spare":{"buffer":6},)"
      R"("sentence":"jump pressed on frame 0, fired on frame 1 from the ground; waited 1 frame (17 ms) in the buffer; )"
      R"(6 frames to spare in `buffer`"},)"
      "\n"
      R"({"run":"off","frame":0,"key":"jump","fate":"expired","firedAt":null,"kind":null,"cause":"airborne",)"
      R"("arrivedAt":0,"endedAt":1,"suggestions":[{"setting":"buffer","value":"1f","firedAt":1}],"untried":[],)"
      R"("onEdge":false,"edges":[],"sentence":"jump pressed on frame 0, lost; landed 1 frame (17 ms) later; )"
      R"(`buffer` of 1f would have fired it"})"
      "\n]\n");
}

TEST_CASE("explain says so when there are no presses", "[cli]") {
  const TempDir folder;
  CHECK(folder.run({"explain", "-"}, "[{}]").out == "total: no presses\n");
  CHECK(folder.run({"explain", "-", "--format", "json"}, "[{}]").out == "[]\n");
  CHECK(folder.run({"explain", "-", "--set", "shift=-1"}, R"([{"jump": true}, {}])").out ==
        "total: no presses; `shift` moved 1 press out of the script\n");
}

TEST_CASE("explain prints nothing for bad input", "[cli]") {
  const ProgramResult result = TempDir().run({"explain", "-", "--format", "json"}, R"([{"jmup": true}])");
  CHECK(result.exitCode == 2);
  CHECK(result.out.empty());
  CHECK_THAT(result.err, contains(R"(did you mean "jump"?)"));
}

TEST_CASE("in a world, explain finds a short window that works by firing an earlier press", "[cli]") {
  const std::string scenario = R"({"world": {}, "config": {"buffer": "0f"}, "frames": [{"jump": true}, {"repeat": 26},
    {"jump": true}, {"repeat": 17}, {"jump": true, "repeat": 15}, {"repeat": 9}, {"jump": true}, {"repeat": 69}]})";
  CHECK_THAT(runProgram({"explain", "-"}, sourceDir(), scenario).out, contains("(500 ms) later; `buffer` of 4f would"));
}

TEST_CASE("explain names an action's window as --set and --vary take it", "[cli]") {
  const TempDir dir;
  dir.write("a.json", R"({"timeline": {"keys": {"attack": "#.............", "dodge": "..#..........."}},
    "config": {"queue": {"actions": [{"key": "dodge", "window": "3f"}, {"key": "attack", "busy": "12f"}]}}})");
  CHECK_THAT(dir.shell("feelsim explain a.json").out, contains("`queue.actions.dodge.window` of 10f"));
  CHECK_THAT(dir.shell("feelsim run a.json --set queue.actions.dodge.window=10f").out, contains("12^dodge"));
  CHECK(dir.shell("feelsim sweep a.json --vary queue.actions.attack.busy=5f,6f --columns actions --format csv").out ==
        "queue.actions.attack.busy,actions\n5f,2\n6f,1\n");
  CHECK_THAT(dir.shell("feelsim run a.json --set queue.actions.doge.window=1f").err,
             contains(R"(did you mean "dodge"?)"));
}

TEST_CASE("explain tells of a death, a missed goal and a fall", "[cli]") {
  const auto explained = [](const std::string& floor) {
    const std::string scenario =
        R"({"world": {"tiles": ["P.....G", ")" + floor + R"("]}, "frames": [{"keys": ["right"], "repeat": 40}]})";
    return runProgram({"explain", "-"}, sourceDir(), scenario).out;
  };
  CHECK_THAT(explained("#XXXXX#"), contains("the body hit a hazard on frame") && contains("never reached the goal"));
  CHECK_THAT(explained("#......"), contains("the body fell out of the level on frame"));
  CHECK_THAT(explained("#######"), contains("the body reached the goal on frame 39\n"));
}

TEST_CASE("explain tells of an air jump just before a landing, also where the jump prevents it", "[cli]") {
  for (const std::string script : {R"("timeline": {"grounded": "....###", "jump": "..#...."})",
                                   R"("world": {"start": [0, 0.06]}, "timeline": {"jump": "..#...."})"}) {
    CHECK_THAT(runProgram({"explain", "-", "--set", "airJumps=1"}, sourceDir(), '{' + script + '}').out,
               contains("as an air jump; without it, would have landed 2 frames (33 ms) later"));
  }
}

TEST_CASE("explain tells of a bounce that a lost press came just before", "[cli]") {
  const auto explained = [](int gap) {
    const std::string frames =
        R"([{"jump": true, "repeat": )" + std::to_string(gap) + R"(}, {"bounce": true, "repeat": 9}])";
    return runProgram({"explain", "-"}, sourceDir(), frames).out;
  };
  CHECK_THAT(explained(3), contains("lost; bounced 3 frames (50 ms) later, which is no landing and fires no jump\n"));
  CHECK_THAT(explained(60), contains("lost; in the air\n"));
}

TEST_CASE("explain says when its windows are not the recorded game's", "[cli]") {
  const TempDir dir;
  dir.write("a.csv", "grounded,jump,jumped\n0,1,0\n0,0,0\n1,0,0\n1,0,0\n1,1,1\n");
  CHECK_THAT(dir.shell("feelsim explain a.csv --fps 60").out,
             contains("the game itself did not jump then") &&
                 contains("add --set buffer=0f --set coyote=0f --set latency=0f\n"));
  CHECK_THAT(dir.shell("feelsim explain a.csv --fps 60 --format json").err, contains("these are not the game's rules"));
  CHECK_THAT(dir.shell("feelsim explain a.csv --fps 60 --set buffer=0f").out, !contains("game"));
}

TEST_CASE("explain counts a jump without a press in ticks, as it does the presses", "[cli]") {
  const std::string scenario = R"({"config": {"holdToRepeat": true, "tickRate": 30},
    "timeline": {"grounded": "####......####", "jump": ".#############"}})";
  CHECK_THAT(TempDir().run({"explain", "-"}, scenario).out, contains("the held button jumped on tick 5 "));
}

}  // namespace
}  // namespace feelsim::test
