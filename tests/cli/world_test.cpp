// The commands on scenarios that have a world.
#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

constexpr const char* gapScenario = "scenarios/world/gap.json";

std::string worldRefusal(const std::string& scenario, const std::vector<std::string>& arguments = {"run", "-"}) {
  const ProgramResult result = runProgram(arguments, sourceDir(), scenario);
  CHECK(result.exitCode == 2);
  CHECK(result.out.empty());
  return result.err;
}

std::string oneFrameIn(const std::string& world, const std::string& config = "{}") {
  return R"({"frames": [{}], "config": )" + config + ",\n\"world\": " + world + "}";
}

TEST_CASE("a bad level is refused with its row and column", "[cli]") {
  const auto refusal = [](const std::string& world) { return worldRefusal(oneFrameIn(world)); };
  CHECK_THAT(refusal(R"({"tiles": ["P..", "##"]})"),
             contains(":2:28: world.tiles[1]: the rows are ragged at row 2, column 3"));
  CHECK_THAT(refusal(R"({"tiles": ["P..", "#?#"]})"), contains(R"(unknown tile "?" at row 2, column 2)"));
  CHECK_THAT(refusal(R"({"tiles": ["P.P"]})"), contains("a second P at row 1, column 3"));
  CHECK_THAT(refusal(R"({"tiles": ["..."]})"), contains("put a P"));
  CHECK_THAT(refusal(R"({"tiles": ["...", ".#."], "start": [1.5, 0.5]})"),
             contains("starts inside the solid at x 1, y 0, from its start at row 2, column 2"));
  CHECK_THAT(refusal(R"({"start": [0, -1]})"), contains("starts inside the floor"));
}

TEST_CASE("a body that does not fit its start is refused, also in one cell of a sweep", "[cli]") {
  const std::string nook = R"({"tiles": [".#", ".P", "##"]})";
  CHECK_THAT(worldRefusal(oneFrameIn(nook, R"({"body": {"height": 2}})")), contains("at row 2, column 2"));
  CHECK_THAT(worldRefusal(oneFrameIn(nook), {"sweep", "-", "--vary", "body.height=0.5,2,1"}),
             contains("starts inside"));
}

TEST_CASE("a script in a world may not set the contacts", "[cli]") {
  const std::string script = GENERATE(as<std::string>(), R"("frames": [{}, {"grounded": true}])",
                                      R"("frames": [{"wall": "left"}])", R"("timeline": {"grounded": ".#"})");
  CHECK_THAT(worldRefusal("{" + script + R"(, "world": {}})"), contains("grounded and wall come from the body"));
}

TEST_CASE("a jump is given in one way, and whole", "[cli]") {
  const auto refusal = [](const std::string& body) {
    return worldRefusal(oneFrameIn("{}", R"({"body": )" + body + "}"));
  };
  CHECK_THAT(refusal(R"({"jumpHeight": 3})"), contains("only work together"));
  CHECK_THAT(refusal(R"({"jumpHeight": 3, "timeToApex": 0.4, "gravity": 9})"), contains("already decide body.gravity"));
  CHECK_THAT(refusal(R"({"jumpHeight": 3, "timeToApex": 0.4, "sustainTime": 0.5})"), contains("feels no gravity"));
}

TEST_CASE("the body's lines need a world, and tune refuses one", "[cli]") {
  CHECK_THAT(worldRefusal("[{}]", {"run", "-", "--show", "path"}), contains("is about a body"));
  CHECK_THAT(worldRefusal(oneFrameIn("{}"), {"tune", "-"}), contains("use feelsim sweep"));
}

TEST_CASE("check fails when a retuned value takes the gap's leeway", "[cli]") {
  CHECK(runProgram({"check", "scenarios/world"}).exitCode == 0);
  const ProgramResult result = runProgram({"check", "scenarios/world/five-frames-to-spare.json", "--set", "coyote=4f"});
  CHECK(result.exitCode == 1);
  CHECK_THAT(result.out, contains(R"(run "5 late": expected goalAt to be 0 to 117, but it is -1)"));
  CHECK_THAT(result.out, contains("`coyote` of 5f would have fired it"));
}

TEST_CASE("explain reads the ground from the body", "[cli]") {
  CHECK_THAT(runProgram({"explain", gapScenario, "--set", "shift=3"}).out,
             contains("fired at once in coyote time; last on the ground 3 frames (50 ms) earlier"));
  // From 0.2 up, the eighth step of the fall lands, and the rules see that on the next frame.
  const std::string drop = R"({"world": {"start": [0, 0.2]}, "frames": [{"jump": true}, {"repeat": 20}]})";
  CHECK_THAT(runProgram({"explain", "-"}, sourceDir(), drop).out,
             contains("lost; landed 8 frames (133 ms) later; `buffer` of 8f would have fired it"));
}

}  // namespace
}  // namespace feelsim::test
