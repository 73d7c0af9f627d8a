#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

std::string explainExample(const std::string& name) {
  return runProgram({"explain", "scenarios/" + name + ".json"}, sourceDir()).out;
}

TEST_CASE("explain says by how much a held button was mistimed", "[cli]") {
  CHECK_THAT(explainExample("commands/charged-shot"),
             contains("not `blast` ([shoot]12f ]shoot[): let go 2 frames before the charge was full"));
  CHECK_THAT(explainExample("commands/tap-or-hold"),
             contains("not `roll` ([b]<10f ]b[): let go 5 frames too late for a tap"));
  CHECK_THAT(explainExample("commands/two-charges"),
             contains("on frame 17, not `sway` ([4]4f [6]4f 5): charged 6 for only 3 frames"));
  CHECK_THAT(explainExample("commands/jump-with-attack"), contains("jump pressed on frame 1, became part of `spin`"));
  CHECK_THAT(explainExample("moves/auto-repeat"),
             contains("left repeated on frame 8, fired at once") &&
                 contains("left pressed on frame 18, fired at once; let go 3 frames too soon to repeat"));
}

TEST_CASE("bad notation for a held button is refused at its place", "[cli]") {
  const auto [input, message] =
      GENERATE(table<std::string, std::string>({{"[b]<12f", "add its release"},
                                                {"[b]12f a", "or on its release with ]b["},
                                                {"[b]0f", "takes no time"},
                                                {"[b] 12f", "leave out the space"},
                                                {"[b+c]3f", "times several buttons"},
                                                {"[left]3f", "write that as a digit"},
                                                {"[jump]3f", "as in jump+punch"},
                                                {"[4]3f [6]3f", "nothing follows the charge"},
                                                {"[4]3f 6 [2]3f 5", "follows another step"},
                                                {"[4]1f [6]1f [4]1f [6]1f [4]1f 5", "limit of 4 charges"}}));
  const ProgramResult result =
      runProgram({"run", "-"}, sourceDir(),
                 R"({"frames": [{}], "config": {"commands": [{"name": "n", "input": ")" + input + "\"}]}}");
  CHECK(result.exitCode == 2);
  CHECK_THAT(result.err, contains("commands[0].input: ") && contains(message));
}

TEST_CASE("a sweep varies how long a button or a direction is held", "[cli]") {
  const auto [name, vary, column, counts] = GENERATE(table<std::string, std::string, std::string, std::string>(
      {{"commands/charged-shot", "commands.blast.hold=10f,11f,13f", "actions.blast", "10f,2\n11f,1\n13f,0\n"},
       {"commands/two-charges", "commands.sway.charge2=3f,5f", "actions.sway", "3f,2\n5f,0\n"},
       {"moves/auto-repeat", "queue.actions.left.repeatAfter=5f,16f", "actions.left", "5f,7\n16f,2\n"}}));
  CHECK_THAT(
      runProgram({"sweep", "scenarios/" + name + ".json", "--vary", vary, "--columns", column, "--format", "csv"},
                 sourceDir())
          .out,
      contains(counts));
}

TEST_CASE("cover pins every length that a held key is timed by", "[cover]") {
  const TempDir dir;
  dir.write("scenarios/game.config.json",
            R"({"queue": {"actions": [{"key": "x", "repeatAfter": "10f", "repeatEvery": "2f"}]},
    "commands": [{"name": "blast", "input": "[b]120f ]b["}, {"name": "sway", "input": "[4]4f [6]4f 5"}]})");
  dir.write("scenarios/one.json", R"({"extends": "game.config.json", "timeline": {"keys": {"x": "#"}}})");
  REQUIRE(dir.run({"check", "--update"}).exitCode == 0);
  const ProgramResult first = dir.run({"cover", "-o", "scenarios"});
  CHECK_THAT(first.out,
             contains("119f missed, 121f missed") && contains("commands.sway.charge2") && contains("x.repeatEvery"));
  CHECK_THAT(first.err, contains("blast does not fire on frame 119"));
  REQUIRE(dir.run({"check", "--update"}).exitCode == 0);
  CHECK_THAT(dir.run({"cover"}).out, contains("15 caught, 0 missed"));
}

TEST_CASE("diff shows a change of auto-repeat, and proves nothing about keys that it does not hold", "[cli]") {
  const TempDir dir;
  const auto write = [&](const char* file, const std::string& every, const std::string& more) {
    dir.write(file, R"({"queue": {"actions": [{"key": "x", "repeatAfter": "3f", "repeatEvery": ")" + every + "\"}]" +
                        more + "}}");
  };
  write("a.config.json", "2f", "");
  write("b.config.json", "3f", "");
  write("c.config.json", "2f", R"(, "capacity": 60)");
  CHECK_THAT(dir.run({"diff", "a.config.json", "b.config.json"}).out, contains("[a] x repeated on frame 5"));
  const ProgramResult bounded =
      dir.run({"diff", "a.config.json", "c.config.json", "--effort", "quick", "--format", "json"});
  CHECK(nlohmann::json::parse(bounded.out)["verdict"] != "same");
}

TEST_CASE("a log with a column for each button and no ground is read", "[cli][recording]") {
  const TempDir dir;
  dir.write("pad.csv", "Left,Button A,B\n1,0,0\n1,1,0\n0,1,1\n");
  const auto run = [&](const std::string& options) { return dir.shell("feelsim run pad.csv --fps 60 " + options); };
  CHECK(run("--map grounded= --keys 'Left,B,jump=Button A'").out == "0*left^left 1*^ 2*b^b\n");
  CHECK_THAT(run("--keys Left,B").err, contains("give --map grounded="));
  CHECK_THAT(run("--map grounded=").err, contains("give --keys A,B"));
  CHECK_THAT(run("--map grounded= --keys Left,C").err, contains(R"(no column "c")") && contains("correct --keys"));
}

}  // namespace
}  // namespace feelsim::test
