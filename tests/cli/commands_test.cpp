#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

const std::string fireballList = R"([{"name": "fireball", "input": "2 3 6 punch"}])";

std::string withCommands(const std::string& commands, const std::string& frames = "[{}]") {
  return R"({"config": {"commands": )" + commands + R"(}, "frames": )" + frames + "}";
}

std::string quarterCircle(int framesOnDiagonal) {
  return R"([{"keys": ["down"]}, {"keys": ["down", "right"], "repeat": )" + std::to_string(framesOnDiagonal) +
         R"(}, {"keys": ["right", "punch"]}])";
}

TEST_CASE("explain says by how much a motion was too slow", "[cli]") {
  const std::string slow = withCommands(fireballList, quarterCircle(17));
  CHECK_THAT(runProgram({"explain", "-"}, sourceDir(), slow).out,
             contains("not `fireball` (2 3 6 punch): 3 frames too slow for `within` of 15f\n"));
  CHECK_THAT(runProgram({"explain", "-", "--format", "json", "--set", "boundary=exclusive"}, sourceDir(), slow).out,
             contains(R"("command":null,"matched":[],)"
                      R"("nearMisses":[{"command":"fireball","reason":"slow","step":null,"frames":4}])"));
}

TEST_CASE("explain suggests a window for a command that expired", "[cli]") {
  const std::string scenario = withCommands(R"([{"name": "dash", "input": "6 5 6"}])", R"([
    {"keys": ["right"]}, {}, {"keys": ["right"], "busy": true, "repeat": 25}, {}])");
  const std::string out = runProgram({"explain", "-"}, sourceDir(), scenario).out;
  CHECK_THAT(out, startsWith("dash completed on frame 2, lost; matched `dash` (6 5 6);"));
  CHECK_THAT(out, contains("`queue.window` of 25f would have fired it"));
}

TEST_CASE("a shadowed command gets a warning, and a malformed one an error, at its place", "[cli]") {
  const auto run = [](const std::string& commands) {
    return runProgram({"run", "-"}, sourceDir(), withCommands(commands));
  };
  const ProgramResult shadowed =
      run(R"([{"name": "fireball", "input": "236 punch"}, {"name": "super", "input": "236236 punch"}])");
  CHECK(shadowed.exitCode == 0);
  CHECK_THAT(shadowed.err, contains("commands[1]") && contains(R"(warning: "super" can never fire, as "fireball")"));
  const ProgramResult malformed = run(R"([{"name": "fireball", "input": "2 0 6 punch"}])");
  CHECK(malformed.exitCode == 2);
  CHECK(malformed.out.empty());
  CHECK_THAT(malformed.err, contains("commands[0].input") && contains("0 is not a direction"));
  CHECK(run(R"([{"name": "jump", "input": "2 8"}])").exitCode == 2);
  CHECK(run(R"([{"name": "a", "input": "2 8", "within": 15}])").exitCode == 2);
  CHECK(runProgram({"run", "scenarios/commands/fireball.json"}).err.empty());
}

TEST_CASE("a sweep sees commands", "[cli]") {
  CHECK(runProgram({"sweep", "scenarios/commands/double-tap.json", "--vary", "latency=0,2,6", "--columns",
                    "actionPresses,actions", "--format", "csv"})
            .out == "latency,actionPresses,actions\n0,2,2\n2,1,1\n6,0,0\n");
}

TEST_CASE("a recording gives facing as a side or a sign", "[cli]") {
  const TempDir folder;
  folder.write("play.csv", "grounded,facing,keys\n1,Left,down\n1,-1,down left\n1,1,right punch\n");
  CHECK(folder.run({"run", "play.csv", "--fps", "60", "--set", "commands=" + fireballList}).out ==
        "0 1 2*punch^fireball\n");
}

TEST_CASE("a driver gets commands as written, and may answer with their names", "[cli]") {
  const TempDir folder;
  folder.write("driver.sh", R"(read -r line; printf '%s' "$line" > request
    id=${line#*\"id\":}; echo "{\"feelsim\":1,\"id\":${id%%,*},\"jumps\":[],\"actions\":[[0,\"hop\"]]}")");
  const std::string commands = R"([{"name":"hop","input":"2 8","within":"9f"}])";
  CHECK(folder.run({"run", "-", "--driver", "sh driver.sh"}, withCommands(commands, R"([{"facing": "left"}])")).out ==
        "0^hop\n");
  CHECK_THAT(folder.read("request"), contains(R"("commands":)" + commands) && contains(R"("facing":"left")"));
}

TEST_CASE("a body steers by socd", "[cli]") {
  const auto distance = [](const std::string& mode) {
    return runProgram({"sweep", "-", "--vary", "socd=" + mode, "--columns", "distance", "--format", "csv", "--set",
                       "body.runSpeed=60", "--set", "body.groundFriction=1000000"},
                      sourceDir(), R"({"world": {}, "timeline": {"keys": {"left": "####", "right": ".##."}}})")
        .out;
  };
  CHECK(distance("neutral,last,first") == "socd,distance\nneutral,-2\nlast,0\nfirst,-4\n");
}

}  // namespace
}  // namespace feelsim::test
