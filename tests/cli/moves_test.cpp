#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

/// Runs a command on a scenario with these keys and this config.
ProgramResult onMoves(std::vector<std::string> arguments, const std::string& keys, const std::string& config) {
  arguments.insert(arguments.begin() + 1, "-");
  return runProgram(arguments, sourceDir(), R"({"timeline": {"keys": {)" + keys + R"(}}, "config": {)" + config + "}}");
}

std::string actions(const std::string& list) { return R"("queue": {"window": "2f", "actions": [)" + list + "]}"; }

TEST_CASE("a cancel that cannot be meant is refused at its place", "[cli][moves]") {
  const auto [cancel, message] = GENERATE(
      table<std::string, std::string>({{R"({"into": "hti"})", R"(cancel[0]: into is "hti")"},
                                       {R"({"into": "hit", "as": "kick"})", R"(cancel[0]: as is "kick")"},
                                       {R"({"into": "hit", "as": "jump"})", R"(cancel[0]: as is "jump")"},
                                       {R"({"into": "hit", "from": "5f", "to": "50ms"})",
                                        "cancel[0]: the window into \"hit\" ends at 0.05s, before it starts at 5f"},
                                       {R"({"into": "hit", "from": "9f"})", "ends at 8f, with the busy time"},
                                       {R"({"from": "1f"})", "into"}}));
  const ProgramResult result =
      onMoves({"run"}, R"("hit": "#")", actions(R"({"key": "hit", "busy": "8f", "cancel": [)" + cancel + "]}"));
  CHECK(result.exitCode == 2);
  CHECK_THAT(result.err, contains(":1:") && contains(message));
}

TEST_CASE("what nothing can reach gets a warning", "[cli][moves]") {
  const auto warnings = [](const std::string& list) { return onMoves({"run"}, R"("hit": "#")", actions(list)).err; };
  const std::string hit = R"({"key": "hit", "busy": "8f", "cancel": [{"into": "hit", "as": "kick"})";
  CHECK(warnings(hit + R"(, {"into": "dodge"}]}, "kick", "dodge")").empty());
  CHECK(warnings(R"("hit", "spare")").empty());
  CHECK_THAT(warnings(R"({"key": "hit", "cancel": [{"into": "hit", "as": "kick"}]}, "kick")"), contains("is not busy"));
  CHECK_THAT(onMoves({"run"}, R"("dash": "#")", R"("preset": "celeste-movement", )" + actions(R"("dash")")).err,
             contains("cooldown=0.2"));
  CHECK_THAT(onMoves({"sweep", "--columns", "actions.hti"}, R"("hit": "#")", "").err, contains("no run has an action"));
  CHECK_THAT(warnings(hit + R"(]}, "kick", "spin")"),
             contains("actions[2]") && contains(R"(nothing can reach "spin")"));
  CHECK_THAT(warnings(hit + R"(, {"into": "hit", "from": "2f"}]}, "kick")"),
             contains("cancel[1]") && contains("an earlier one"));
  CHECK_THAT(runProgram({"run", "scenarios/buffer/early-press.json", "--preset", "celeste-classic"}).err,
             contains("at 30 a second"));
}

TEST_CASE("explain gives each move's reason, and the value that would have saved the press", "[cli][moves]") {
  const auto [keys, list, reason, value] = GENERATE(table<std::string, std::string, std::string, std::string>(
      {{R"("a": "#.#.........")", R"({"key": "a", "busy": "9f", "cancel": [{"into": "a", "from": "6f"}]})",
        "pressed 4 frames before the cancel window opened", "`queue.actions.a.cancel.a.from` of 4f"},
       {R"("a": "#....#......")", R"({"key": "a", "busy": "9f", "cancel": [{"into": "a", "to": "3f"}]})",
        "pressed 2 frames after the cancel window closed", "`queue.actions.a.cancel.a.to` of 5f"},
       {R"("a": "#....#......")",
        R"({"key": "a", "busy": "11f", "cancel": [{"into": "a", "to": "1f"}, {"into": "a", "from": "9f"}]})",
        "pressed 4 frames before", "`queue.actions.a.cancel.a#2.from` of 7f"},
       {R"("a": "#..#........")", R"({"key": "a", "cooldown": "9f"})", "the cooldown of `a` ended 6 frames later",
        "`queue.actions.a.cooldown` of 5f"},
       {R"("a": "#...")", R"({"key": "a", "when": "ground"})", "`a` fires only on the ground", R"("cause":"when")"},
       {R"("a": "#....#")", R"({"key": "a", "cancel": [{"into": "a", "as": "b", "to": "3f"}]}, "b")",
        "the window for `b` had closed 2 frames earlier", R"("fate":"fired")"}}));
  CHECK_THAT(onMoves({"explain", "--format", "json"}, keys, actions(list)).out, contains(reason) && contains(value));
}

TEST_CASE("explain gives a fate to every dash that the body did not make", "[cli][moves]") {
  const auto [frames, config, sentence] = GENERATE(table<std::string, std::string, std::string>(
      {{R"({"press": ["dash"]})", R"("airJumps": 1)", "lost; on the ground"},
       {R"({"jump": true}, {"press": ["dash"]})", "",
        "no air jump left for it to spend; `dashes` of 1 would have fired it"},
       {R"({"jump": true, "press": ["dash"]})", R"("dashes": 1)", "a jump took that frame"},
       {R"({"jump": true}, {"press": ["dash"], "busy": true})", R"("dashes": 1)", "lost: the character was busy"},
       {R"({"press": ["dash"], "paused": true})", "", "lost: the game was paused"},
       {R"({"press": ["dash"]})", R"("latency": 2)", "still on its way"},
       {R"({"keys": ["right"]}, {}, {"keys": ["right"]})", R"("commands": [{"name": "dash", "input": "656"}])",
        "the body did not dash: on the ground"},
       {R"({"keys": ["right"]}, {}, {"keys": ["right"], "repeat": 30})",
        R"("dashes": 1, "commands": [{"name": "dash", "input": "656"}])",
        "`body.groundDash` of true would have fired it"}}));
  CHECK_THAT(runProgram({"explain", "-"}, sourceDir(),
                        R"({"world": {}, "frames": [)" + frames + R"(], "config": {)" + config + "}}")
                 .out,
             contains(sentence));
}

TEST_CASE("a sweep varies one entry, and counts one action", "[cli][moves]") {
  const std::string hits = R"("a": "#.#.#.#.#.#.")";
  CHECK(onMoves({"sweep", "--vary", "queue.actions.a.cooldown=0f,4f,12f", "--columns", "actions.a,actions.b,actions.c",
                 "--format", "csv"},
                hits, actions(R"("a", "b")"))
            .out == "queue.actions.a.cooldown,actions.a,actions.b,actions.c\n0f,6,0,\n4f,3,0,\n12f,1,0,\n");
  CHECK(onMoves({"sweep", "--vary", "buffer=0,0.1", "--columns", "actions.a", "--format", "csv"}, hits, "").out ==
        "buffer,actions.a\n0,6\n0.1,6\n");
}

TEST_CASE("a jump press may fire as an action", "[cli][moves]") {
  const std::string list =
      actions(R"({"key": "slide", "busy": "5f", "cancel": [{"into": "jump", "as": "leap"}]}, "leap")");
  const std::string keys = R"("slide": "#..", "jump": ".#.")";
  CHECK(onMoves({"run"}, keys, list).out == "0*slide^slide 1*^leap 2\n");
  CHECK_THAT(
      onMoves({"sweep", "--vary", "latency=0", "--columns", "jumps,eaten,actions,actionsLost", "--format", "csv"}, keys,
              list)
          .out,
      endsWith(",0,0,2,0\n"));
}

TEST_CASE("a held button counts as it was at the press, through latency and hit-stop", "[cli][moves]") {
  const std::string scenario =
      R"({"config": {"latency": 1, "commands": [{"name": "parry", "input": "[shield] hit"}], "queue": {"actions": ["hit"]}},
      "frames": [{"keys": ["shield", "hit"], "frozen": true}, {"frozen": true}, {"repeat": 2}, {"keys": ["hit"]}, {"keys": ["shield"]},
                 {"keys": ["shield"], "paused": true}, {"keys": ["shield", "hit"]}, {}]})";
  const ProgramResult result = runProgram({"run", "-"}, sourceDir(), scenario);
  CHECK(result.out == "0*hit 1 2 3^parry 4*hit 5^hit 6 7*hit 8^parry\n");
  CHECK(result.err.empty());
}

TEST_CASE("a driver gets the moves in seconds", "[cli][moves]") {
  const ProgramResult result = onMoves(
      {"run", "--driver", "head -n 1 >&2"}, R"("a": "#")",
      R"("dashes": 2, )" +
          actions(
              R"({"key": "a", "cooldown": "30f", "when": "air", "cancel": [{"into": "jump", "to": "6f", "as": "a"}]})"));
  CHECK_THAT(
      result.err,
      contains(R"("dashes":2)") &&
          contains(R"({"key":"a","cooldown":0.5,"when":"air","cancel":[{"into":"jump","from":0,"to":0.1,"as":"a"}]})"));
}

TEST_CASE("a recording's bounce column is read only when it is mapped", "[cli][moves]") {
  const TempDir dir;
  dir.write("log.csv", "t,grounded,jump,bounce\n0,1,0,0\n0.02,0,1,1\n");
  CHECK(dir.run({"run", "log.csv"}).out == "0 1*^\n");
  CHECK(dir.run({"run", "log.csv", "--map", "bounce=bounce"}).out == "0 1*\n");
}

}  // namespace
}  // namespace feelsim::test
