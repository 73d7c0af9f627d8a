// `sweep --suite` and `cover`, on a suite as a newcomer writes it.
#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

/// With a latency of 1, the early press needs a buffer of 4f to 9f, and the late one a coyote time of 3f to 8f.
struct SuiteDir : TempDir {
  SuiteDir() {
    write("game.config.json", R"({"buffer": "6f", "coyote": "5f", "latency": 1})");
    add("early", ".......####", "..#........", 1);
    add("too-early", "...........###", "#.............", 0);
    add("late", "###........", "....#......", 1);
    add("too-late", "###..................", "..........#..........", 0);
    update();
  }

  void add(const std::string& name, const std::string& ground, const std::string& jump, int jumps,
           const std::string& more = "") const {
    write("scenarios/" + name + ".json", R"({"extends": "../game.config.json", )" + more +
                                             R"("timeline": {"grounded": ")" + ground + R"(", "jump": ")" + jump +
                                             R"("}, "expect": {"jumps": )" + std::to_string(jumps) + "}}");
  }

  void update() const { REQUIRE(run({"check", "--update"}).exitCode == 0); }

  /// By "NAME=VALUE", the result of each change.
  std::map<std::string, std::string> results(const std::string& more = "") const {
    std::map<std::string, std::string> found;
    const nlohmann::json report = nlohmann::json::parse(shell("feelsim cover --format json " + more).out);
    for (const auto& value : report["values"]) {
      for (const auto& change : value["changes"])
        found[value["setting"].get<std::string>() + '=' + change["value"].get<std::string>()] = change["result"];
    }
    return found;
  }

  void checkPinsMakeItClean() const {
    REQUIRE(run({"cover", "-o", "scenarios/pins"}).exitCode == 1);
    update();
    const ProgramResult again = run({"cover"});
    CHECK(again.exitCode == 0);
    CHECK_THAT(again.out, contains(" 0 missed"));
  }
};

TEST_CASE("a suite sweep has a row for each cell, and names the region that passes", "[cli][suite]") {
  const SuiteDir dir;
  const std::string kind = GENERATE("expect", "golden");
  const std::string sweep = "feelsim sweep scenarios --suite " + kind;
  const ProgramResult table = dir.shell(sweep + " --vary buffer=0f..12f --vary coyote=0f..10f");
  CHECK(table.exitCode == 0);
  CHECK(table.out.ends_with("\nall pass for buffer 4f to 9f with coyote 3f to 8f\n"));
  const ProgramResult csv = dir.shell(sweep + " --vary buffer=3f,4f --vary coyote=2f,3f --format csv");
  CHECK(csv.out ==
        "buffer,coyote,passed,failed,firstFailure\n3f,2f,2,2,scenarios/early.json\n3f,3f,3,1,scenarios/early.json\n"
        "4f,2f,3,1,scenarios/late.json\n4f,3f,4,0,\n");
  CHECK(csv.err == "all pass for buffer 4f with coyote 3f\n");
  CHECK_THAT(dir.shell(sweep + " --vary buffer=0f..3f").out,
             contains("in none of the 4 cells do all pass; the best has 1 failure"));
  CHECK_THAT(dir.shell(sweep + " --vary buffer=3f..5f --vary coyote=2f..4f --format chart").out,
             contains("failed by buffer and coyote"));
}

TEST_CASE("only golden files notice a jump that comes a frame sooner", "[cli][suite]") {
  const SuiteDir dir;
  CHECK(dir.shell("feelsim sweep scenarios --suite expect --vary latency=0..1").out.ends_with("latency 0 to 1\n"));
  CHECK(dir.shell("feelsim sweep scenarios --suite golden --vary latency=0..1").out.ends_with("latency 1\n"));
  CHECK_THAT(dir.shell("feelsim sweep scenarios --suite expect --vary latency=0..2 --vary buffer=3f..5f").out,
             contains("all pass in "));
}

TEST_CASE("a scenario keeps a value of its own, and one without an action stays as it is", "[cli][suite]") {
  const SuiteDir dir;
  dir.add("strict", ".....###", "..#.....", 0, R"("config": {"buffer": "0f"}, )");
  dir.write("scenarios/dodge.json", R"({"timeline": {"keys": {"dodge": "#...#."}}, "expect": {"actions": 2},
    "config": {"queue": {"window": "0f"}}, "extends": "../moves.config.json"})");
  dir.write("moves.config.json", R"({"queue": {"actions": [{"key": "dodge", "cooldown": "2f"}]}})");
  const ProgramResult own = dir.shell("feelsim sweep scenarios --suite expect --vary buffer=0f..20f --vary coyote=5f");
  CHECK_THAT(own.out, contains("all pass for buffer 4f to 9f"));
  CHECK_THAT(own.err, contains("these keep a value of their own: scenarios/strict.json"));
  const std::string cooldown = " --vary queue.actions.dodge.cooldown=0f..9f";
  const ProgramResult lacking = dir.shell("feelsim sweep scenarios --suite expect" + cooldown);
  CHECK_THAT(lacking.out, contains("all pass for queue.actions.dodge.cooldown 0f to 4f"));
  CHECK_THAT(lacking.err, contains("stay as they are: scenarios/early.json"));
  CHECK(dir.shell("feelsim sweep scenarios" + cooldown).exitCode == 0);
  const ProgramResult none = dir.shell("feelsim sweep scenarios --suite expect --vary queue.actions.roll.busy=0f,1f");
  CHECK(none.exitCode == 2);
  CHECK_THAT(none.err, contains("does not list \"roll\""));
}

TEST_CASE("cover names the changes that no test notices, and writes tests that do", "[cli][suite]") {
  const SuiteDir dir;
  const ProgramResult before = dir.run({"cover"});
  CHECK(before.exitCode == 1);
  CHECK(before.out ==
        "in game.config.json  value  all pass  one step away\n"
        "buffer               6f     4f to 9f  5f missed, 7f missed\n"
        "coyote               5f     3f to 8f  4f missed, 6f missed\n"
        "latency              1      1         0 caught, 2 caught\n\n"
        "2 caught, 4 missed\n");
  dir.checkPinsMakeItClean();
  const nlohmann::json pin = nlohmann::json::parse(dir.read("scenarios/pins/buffer.json"));
  CHECK(pin["title"] ==
        "a press 7 frames before landing fires; one 8 frames before landing is lost (with 1 frame of latency)");
  CHECK(pin["extends"] == "../../game.config.json");
  CHECK(!pin.contains("config"));
  for (const char* value : {"buffer=5f", "buffer=7f", "coyote=4f", "coyote=6f"})
    CHECK_THAT(dir.run({"check", "scenarios/pins", "--set", value}).out, contains("expected jumps to be 1"));
}

TEST_CASE("cover tells a proof from a search that found nothing", "[suite]") {
  const SuiteDir dir;
  dir.write("game.config.json",
            R"({"buffer": "6f", "coyote": "5f", "latency": 1, "wallCoyote": "2f", "game": {"speed": 3},
    "queue": {"capacity": 64, "actions": [{"key": "hit", "busy": "6f", "cooldown": "3f"}]}})");
  std::map<std::string, std::string> results = dir.results();
  CHECK(results["wallCoyote=3f"] == "noEffect");
  CHECK(results["queue.actions.hit.cooldown=4f"] == "noEffect");
  CHECK(results["queue.actions.hit.busy=7f"] == "missed");
  CHECK(results["queue.capacity=63"] == "undecided");
  CHECK(!results.contains("game.speed=4"));
}

TEST_CASE("a value that matters only beside a scenario's own, or at its rate, is missed", "[cli][suite]") {
  const SuiteDir dir;
  dir.write("game.config.json",
            R"({"buffer": "6f", "coyote": "5f", "latency": 1, "wallCoyote": "4f", "takeoffGuard": "0f"})");
  CHECK(dir.results()["wallCoyote=3f"] == "noEffect");
  dir.add("walls", "###", "#..", 1, R"("config": {"wallJumps": 1}, )");
  dir.update();
  CHECK(dir.results()["wallCoyote=3f"] == "missed");
  dir.checkPinsMakeItClean();
  CHECK(nlohmann::json::parse(dir.read("scenarios/pins/wallCoyote.json"))["config"] ==
        nlohmann::json{{"wallJumps", 1}});
}

TEST_CASE("cover's tests catch changes of choices, presets and the body", "[cli][suite]") {
  const SuiteDir dir;
  const std::string more = GENERATE(R"("requireHold": false, "boundary": "inclusive", "airJumps": 0, "shift": 0)",
                                    R"("preset": "none", "takeoffGuard": "50ms", "wallJumps": 1)",
                                    R"("body": {"gravity": 60, "runSpeed": 8, "maxFallSpeed": 20, "width": 0.8})");
  CAPTURE(more);
  dir.write("game.config.json", R"({"buffer": "6f", "coyote": "5f", "latency": 1, )" + more + "}");
  dir.checkPinsMakeItClean();
  CHECK_THAT(dir.run({"cover"}).out, !contains("undecided"));
}

TEST_CASE("cover changes what --config gives, and never replaces a file", "[cli][suite]") {
  const SuiteDir dir;
  dir.write("wide.config.json", R"({"buffer": "9f"})");
  std::map<std::string, std::string> results = dir.results("--config wide.config.json");
  CHECK(results["buffer=8f"] == "missed");
  CHECK(results["buffer=10f"] == "caught");
  CHECK(dir.run({"cover", "-o", "new/deep"}).exitCode == 1);
  CHECK(nlohmann::json::parse(dir.read("new/deep/buffer.json"))["extends"] == "../../game.config.json");
  CHECK(dir.shell("feelsim sweep scenarios --suite golden --vary buffer=6f -o golden/late.txt").exitCode == 2);
  dir.write("out/buffer.json", "mine");
  CHECK(dir.run({"cover", "-o", "out"}).exitCode == 1);
  CHECK(dir.run({"cover", "-o", "out"}).exitCode == 1);
  CHECK(dir.read("out/buffer.json") == "mine");
  CHECK(dir.exists("out/buffer-2.json"));
  CHECK(!dir.exists("out/buffer-3.json"));
}

TEST_CASE("cover needs a suite that passes", "[cli][suite]") {
  const SuiteDir dir;
  const ProgramResult failing = dir.run({"cover", "--set", "buffer=0f"});
  CHECK(failing.exitCode == 2);
  CHECK_THAT(failing.err, contains("scenarios/early.json: it fails as it is"));
  dir.add("new", "##", "#.", 1);
  CHECK_THAT(dir.run({"cover"}).err, contains("golden/new.txt is missing"));
}

TEST_CASE("with a driver, cover changes the game's own numbers", "[cli][suite]") {
  const TempDir dir;
  dir.write("scenarios/a.json", R"({"timeline": {"grounded": "####", "jump": "#..."}})");
  // It jumps on frame 1, unless its delay is set to 2.
  const std::string driver = " --driver " + shellQuote(R"(n=0; while read -r line; do n=$((n+1)); at=1
    case $line in *'"delay":2}'*) at=2;; *'[{"t":0,"dt":0.016666666666666666,"grounded":true,"jump":false'*) at=;; esac
    echo '{"feelsim":1,"id":'$n',"jumps":['$at'],"about":{"exports":{"delay":1,"speed":200}}}'; done)");
  REQUIRE(dir.shell("feelsim check --update" + driver).exitCode == 0);
  const ProgramResult result = dir.shell("feelsim cover" + driver);
  CHECK(result.exitCode == 1);
  CHECK_THAT(result.out, contains("0 missed, 2 caught"));
  CHECK_THAT(result.out, contains("196 missed, 204 missed"));
}

TEST_CASE("a new folder is clean under cover", "[cli][suite]") {
  const TempDir dir;
  REQUIRE(dir.run({"init"}).exitCode == 0);
  const ProgramResult result = dir.run({"cover"});
  CHECK(result.exitCode == 0);
  CHECK(result.out.ends_with("5 caught, 0 missed\n"));
}

TEST_CASE("check explains the press that broke an expectation", "[cli][suite]") {
  const SuiteDir dir;
  dir.add("no-double", "###..........", ".#..#........", 1);
  const bool hasGolden = GENERATE(false, true);
  if (hasGolden) dir.update();
  const ProgramResult twice = dir.run({"check", "--set", "latency=0", "scenarios/no-double.json"});
  CHECK_THAT(twice.out, contains("jump pressed on frame 4, fired at once in coyote time"));
  CHECK_THAT(twice.out, !contains("pressed on frame 1"));
  dir.add("both", "##.......##", "#....#.....", 2);
  const ProgramResult lost = dir.run({"check", "--set", "buffer=0f", "--set", "coyote=0f", "scenarios/both.json"});
  CHECK_THAT(lost.out, contains("jump pressed on frame 5, arrived on frame 6 after 1 frame of latency, lost"));
  CHECK_THAT(lost.out, !contains("pressed on frame 0"));
}

}  // namespace

TEST_CASE("cover names a settings file whatever its name ends in", "[cli]") {
  const SuiteDir dir;
  dir.write("feel.cfg", R"({"buffer": "6f"})");
  CHECK(dir.shell("feelsim cover --config feel.cfg").out.find("in feel.cfg ") != std::string::npos);
}
}  // namespace feelsim::test
