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
  CHECK(result.out ==
        "[\n"
        R"({"run":"on","frame":0,"key":"jump","fate":"fired","firedAt":1,"kind":"ground","cause":null,"arrivedAt":0,)"
        R"("endedAt":1,"suggestions":[],"untried":[],"onEdge":false,"edges":[],"sentence":"jump pressed on frame 0, )"
        R"(fired on frame 1 from the ground; waited 1 frame (17 ms) in the buffer"},)"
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

}  // namespace
}  // namespace feelsim::test
