// `feelsim sweep` through the real program.
#include <algorithm>

#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

/// A folder with two scenarios. In early.json the press is two frames before landing; in ground.json it is on frame 1.
class SweepDir : public TempDir {
 public:
  SweepDir() {
    write("early.json", R"({"timeline": {"grounded": "...##", "jump": ".#..."}})");
    write("ground.json", R"({"timeline": {"grounded": "####", "jump": ".#.."},
                             "runs": [{"label": "now"}, {"label": "late", "config": {"latency": 1}}]})");
  }

  std::string sweep(const std::string& arguments) const {
    const ProgramResult result = shell("feelsim sweep " + arguments);
    INFO(arguments << '\n' << result.err);
    CHECK(result.exitCode == 0);
    return result.out;
  }

  std::string csv(const std::string& arguments) const { return sweep(arguments + " --format csv"); }

  std::string refusal(const std::string& arguments) const {
    const ProgramResult result = shell("feelsim sweep " + arguments);
    INFO(arguments << '\n' << result.err);
    CHECK(result.exitCode == 2);
    CHECK(result.out.empty());
    CHECK(std::count(result.err.begin(), result.err.end(), '\n') == 1);
    return result.err;
  }

  std::string listing() const { return shell("LC_ALL=C ls -A").out; }
};

TEST_CASE("a sweep prints a table, CSV or JSON Lines", "[cli][sweep]") {
  const SweepDir dir;
  CHECK(dir.sweep("early.json --vary buffer=1f,2f") ==
        "buffer  presses  jumps  bufferedJumps  coyoteJumps  eaten  firedAt\n"
        "    1f        1      0              0            0      1       -1\n"
        "    2f        1      1              1            0      0        3\n");
  CHECK(dir.csv("early.json --vary buffer=1f,2f") ==
        "buffer,presses,jumps,bufferedJumps,coyoteJumps,eaten,firedAt\n1f,1,0,0,0,1,-1\n2f,1,1,1,0,0,3\n");
  CHECK(dir.sweep("early.json --vary buffer=1f,0.1 --columns eaten,meanDelay --format jsonl") ==
        "{\"buffer\":\"1f\",\"eaten\":1,\"meanDelay\":null}\n{\"buffer\":0.1,\"eaten\":0,\"meanDelay\":2}\n");
}

TEST_CASE("a range has both its ends, does not drift, and keeps its unit", "[cli][sweep]") {
  const SweepDir dir;
  const auto values = [&](const std::string& axis) {
    return dir.sweep("early.json --format csv --vary " + axis + " | cut -d, -f1 | tr '\\n' ' '");
  };
  CHECK(values("buffer=0..0.3:0.1") == "buffer 0 0.1 0.2 0.3 ");
  CHECK(values("buffer=0ms..0.1s:50ms") == "buffer 0ms 50ms 100ms ");
  CHECK(values("coyote=0f..2f,50ms") == "coyote 0f 1f 2f 50ms ");
  CHECK(values("shift=-1..1") == "shift -1 0 1 ");
  CHECK(values("latency=3..3") == "latency 3 ");
  CHECK(values("tickRate=30..90:30") == "tickRate 30 60 90 ");
}

TEST_CASE("a bad axis is refused with advice", "[cli][sweep]") {
  const SweepDir dir;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"buffer", "there are no values"},
      {"commands=[{name:a,input:b}]", "a comma ends a value of an axis"},
      {"bufer=1f", "did you mean \"buffer\"?"},
      {"latency=3..1", "the range runs backwards"},
      {"latency=0..4:0", "the step is not above zero"},
      {"latency=0..5:2", "steps of 2 do not land on 5; end at 4 or 6"},
      {"latency=0..1:0.5", "whole"},
      {"latency=0...3", "a range has two dots"},
      {"latency=0..x", "\"x\" is not a number"},
      {"buffer=0ms..50ms", "add a step, as in 0ms..50ms:10ms"},
      {"buffer=0f..50ms:1f", "50ms does not have the range's unit"},
  };
  for (const auto& [axis, advice] : cases) {
    CHECK_THAT(dir.refusal("early.json --vary " + axis), startsWith("--vary " + axis + ": ") && contains(advice));
  }
  CHECK_THAT(dir.refusal("early.json --vary latency=0 --vary latency=1"), contains("latency is varied twice"));
}

TEST_CASE("rows go by scenario, then run, then axis, the first slowest", "[cli][sweep]") {
  const SweepDir dir;
  CHECK(dir.csv("early.json --vary latency=0,1 --vary buffer=1f,2f --columns eaten") ==
        "latency,buffer,eaten\n0,1f,1\n0,2f,0\n1,1f,0\n1,2f,0\n");
  CHECK(dir.csv("early.json ground.json --vary buffer=0f,2f --columns firedAt") ==
        "scenario,run,buffer,firedAt\nearly.json,,0f,-1\nearly.json,,2f,3\n"
        "ground.json,now,0f,1\nground.json,now,2f,1\nground.json,late,0f,2\nground.json,late,2f,2\n");
}

TEST_CASE("an axis overrides a run's setting and --set", "[cli][sweep]") {
  CHECK(SweepDir().csv("ground.json --set latency=0 --vary latency=2 --columns firedAt") ==
        "run,latency,firedAt\nnow,2,3\nlate,2,3\n");
}

TEST_CASE("--columns picks columns, the trace among them", "[cli][sweep]") {
  const SweepDir dir;
  CHECK(dir.csv("early.json --vary buffer=1f,2f --columns expired,trace") ==
        "buffer,expired,trace\n1f,1,0 1* 2 3 4\n2f,0,0 1* 2 3^ 4\n");
  CHECK_THAT(dir.refusal("early.json --vary buffer=1f --columns eatn"), contains("did you mean \"eaten\"?"));
}

TEST_CASE("--where filters rows and --sort orders them", "[cli][sweep]") {
  const SweepDir dir;
  const std::string grid = "early.json --vary buffer=0f..3f --columns firedAt ";
  CHECK(dir.csv(grid + "--where eaten=0") == "buffer,firedAt\n2f,3\n3f,3\n");
  CHECK(dir.csv(grid + "--where 'eaten<1' --where 'buffer<=40ms'") == "buffer,firedAt\n2f,3\n");
  CHECK(dir.csv(grid + "--where 'eaten>1'") == "buffer,firedAt\n");
  CHECK(dir.csv(grid + "--sort eaten") == "buffer,firedAt\n2f,3\n3f,3\n0f,-1\n1f,-1\n");
  CHECK(dir.csv(grid + "--sort eaten,-buffer") == "buffer,firedAt\n3f,3\n2f,3\n1f,-1\n0f,-1\n");
  CHECK(dir.csv(grid + "--sort -buffer") == "buffer,firedAt\n3f,3\n2f,3\n1f,-1\n0f,-1\n");
  CHECK(dir.csv("ground.json --vary buffer=0f --columns firedAt --where run=late") ==
        "run,buffer,firedAt\nlate,0f,2\n");
  CHECK_THAT(dir.refusal(grid + "--where eaten"), startsWith("--where: \"eaten\" is not a comparison"));
  CHECK_THAT(dir.refusal(grid + "--where eaten=few"), startsWith("--where: \"few\" is not a number"));
  CHECK_THAT(dir.refusal(grid + "--sort trace"), startsWith("--sort: trace is text"));
}

TEST_CASE("--zip steps axes together, and --grid reads them from a file", "[cli][sweep]") {
  const SweepDir dir;
  const std::string zipped = "latency,buffer,eaten\n0,1f,1\n1,2f,0\n";
  CHECK(dir.csv("early.json --zip --vary latency=0,1 --vary buffer=1f,2f --columns eaten") == zipped);
  dir.write("a.grid.json", R"({"vary": ["latency=0,1"], "zip": true})");
  CHECK(dir.csv("early.json --vary buffer=1f,2f --grid a.grid.json --columns eaten") == zipped);
  CHECK_THAT(dir.refusal("early.json --grid a.grid.json --vary buffer=0f..2f"),
             startsWith("--zip: buffer has 3 values, but latency has 2"));
  dir.write("b.grid.json", R"({"vary": ["latency=2..1"]})");
  CHECK_THAT(dir.refusal("early.json --grid b.grid.json"), startsWith("b.grid.json:1:11: "));
  CHECK_THAT(dir.refusal("a.grid.json --vary buffer=1f"), contains("pass it with --grid"));
}

TEST_CASE("shards joined are the bytes of one process", "[cli][sweep]") {
  const SweepDir dir;
  for (const std::string options : {"--format table", "--format csv --where eaten=0", "--format jsonl"}) {
    const std::string sweep = "early.json ground.json --vary buffer=0f..2f " + options;
    const std::string whole = dir.sweep(sweep);
    REQUIRE_THAT(whole, contains("late"));
    // There are nine rows.
    for (const int shards : {2, 4, 11}) {
      std::string joined;
      for (int i = 1; i <= shards; ++i) {
        joined += dir.sweep(sweep + " --shard " + std::to_string(i) + "/" + std::to_string(shards));
      }
      CHECK(joined == whole);
    }
  }
  const std::string grid = "early.json --vary buffer=0f..4f --columns eaten --shard ";
  CHECK(dir.csv(grid + "2/3") == "1f,1\n2f,0\n");
  CHECK_THAT(dir.refusal(grid + "0/3"), startsWith("--shard: there is no shard 0"));
  CHECK_THAT(dir.refusal(grid + "4/3"), startsWith("--shard: there is no shard 4"));
  CHECK_THAT(dir.refusal(grid + "3"), startsWith("--shard: \"3\" is not a shard"));
  CHECK_THAT(dir.refusal(grid + "1/3 --sort eaten"), contains("cannot be sorted or drawn"));
}

TEST_CASE("the bytes do not depend on --jobs", "[cli][sweep]") {
  const SweepDir dir;
  for (const std::string options : {"", "--set airJumps=1", "--sort eaten"}) {
    const std::string grid =
        "early.json --vary latency=0..2 --vary buffer=0ms..99ms:1ms --vary coyote=0f..99f " + options;
    const std::string one = dir.csv(grid + " --jobs 1");
    CHECK(std::count(one.begin(), one.end(), '\n') == 30'001);
    CHECK((dir.csv(grid + " --jobs 2") == one));
    CHECK((dir.csv(grid + " --jobs 7") == one));
  }
  CHECK_THAT(dir.refusal("early.json --vary buffer=1f --jobs 0"), startsWith("--jobs: "));
}

TEST_CASE("a label that looks like a formula stays text in CSV", "[cli][sweep]") {
  const SweepDir dir;
  dir.write("labels.json", R"({"frames": [{}], "runs": [{"label": "=1+1"}, {"label": "+a"}, {"label": "-a"},
                               {"label": "@a"}, {"label": "=\"a\",b"}, {"label": "a=b"}]})");
  CHECK(dir.csv("labels.json --vary shift=-1 --columns firedAt") ==
        "run,shift,firedAt\n'=1+1,-1,-1\n'+a,-1,-1\n'-a,-1,-1\n'@a,-1,-1\n\"'=\"\"a\"\",b\",-1,-1\na=b,-1,-1\n");
}

const std::string hugeSweep = "feelsim sweep early.json --vary buffer=0ms..9000ms:1ms --vary coyote=0ms..9000ms:1ms";

TEST_CASE("-o is written whole or not at all", "[cli][sweep]") {
  const SweepDir dir;
  CHECK(dir.csv("early.json --vary buffer=2f --columns eaten -o out.csv").empty());
  const std::string before = dir.listing();
  SECTION("bad input") { CHECK_THAT(dir.refusal("early.json --vary buffer=x -o out.csv"), startsWith("--vary")); }
  SECTION("a plot that cannot be written") {
    CHECK_THAT(dir.refusal("early.json --vary buffer=1f -o out.csv --plot gone/a.svg"), startsWith("gone/a.svg: "));
  }
  SECTION("a plot at the same path") {
    CHECK_THAT(dir.refusal("early.json --vary buffer=1f -o a.svg --plot ./a.svg"), startsWith("--plot: "));
  }
  SECTION("a failed write") { CHECK(dir.shell("ulimit -f 8; " + hugeSweep + " -o out.csv").exitCode == 2); }
  SECTION("Ctrl-C") {
    // A shell's background jobs ignore SIGINT, so it is the sender that goes there. It waits for the draft.
    const std::string interrupted =
        "(while kill -0 $$ && [ $(ls -A | wc -l) -le 3 ]; do sleep 0.01; done; kill -INT $$) & exec " + hugeSweep;
    // If these tests are such a job themselves, the signal that they can send is SIGTERM.
    const bool ignored = dir.shell("sh -c 'kill -INT $$'").exitCode == 0;
    std::string line = interrupted + " -o out.csv";
    if (ignored) line.replace(line.find("INT"), 3, "TERM");
    CHECK(dir.shell("sh -c " + shellQuote(line) + "; exit $?").exitCode == (ignored ? 143 : 130));
  }
  CHECK(dir.read("out.csv") == "buffer,eaten\n2f,0\n");
  CHECK(dir.listing() == before);
}

TEST_CASE("a closed pipe ends a sweep quietly, and leaves no plot", "[cli][sweep]") {
  const SweepDir dir;
  const ProgramResult result = dir.shell(hugeSweep + " --columns eaten --format csv --plot a.svg | head -n 2");
  CHECK(result.out == "buffer,coyote,eaten\n0ms,0ms,1\n");
  CHECK(result.err.empty());
  CHECK(dir.listing() == "early.json\nground.json\n");
}

TEST_CASE("too many cells or too much work is refused before it starts", "[cli][sweep]") {
  const SweepDir dir;
  CHECK_THAT(dir.refusal("early.json --vary buffer=0s..1000s:0.000001s"), contains("limit of 100,000,000 cells"));
  const std::string axes = " --vary buffer=0ms..9999ms:1ms --vary coyote=0ms..9999ms:1ms";
  CHECK_THAT(dir.refusal("early.json --vary latency=0,1" + axes), startsWith("--vary: 200,000,000 cells are above"));
  CHECK_THAT(dir.refusal("ground.json" + axes), startsWith("--vary: 200,000,000 cells over all runs"));
  dir.write("long.json", R"({"frames": [{"jump": true, "repeat": 20000}]})");
  CHECK_THAT(dir.refusal("long.json --columns trace" + axes), contains("--force"));
}

TEST_CASE("a chart shows the metric, with the first axis across", "[cli][sweep]") {
  const SweepDir dir;
  CHECK_THAT(dir.sweep("early.json --vary buffer=0f..2f --vary latency=0,1 --format chart"),
             contains("1 ┤██1█··0···0·\n0 ┤██1███1█··0·\n") && endsWith("·· 0   ██ 1\n"));
  CHECK_THAT(dir.sweep("early.json --vary buffer=0f..2f --vary latency=0,1 --format chart --where eaten=0"),
             contains("0 ┤        ··0·\n") && endsWith("blank: no value\n"));
  CHECK_THAT(dir.sweep("ground.json --zip --vary latency=0,1 --vary buffer=0f,1f --format chart --metric firedAt"),
             startsWith("firedAt by latency/buffer\n") && contains("x ground.json [late]\n"));
  CHECK_THAT(dir.refusal("early.json --vary buffer=1f --vary coyote=1f --vary latency=0 --plot a.svg"),
             startsWith("--plot: a chart needs one or two axes, but there are 3"));
  CHECK_THAT(dir.refusal("early.json --vary buffer=1f --plot a.png"), startsWith("--plot: "));
  CHECK(dir.listing() == "early.json\nground.json\n");
}

TEST_CASE("--plot draws beside the rows, and says when it thinned an axis", "[cli][sweep]") {
  const SweepDir dir;
  const std::string grid = "early.json --vary buffer=0ms..1000ms:1ms";
  CHECK(dir.csv(grid + " --plot a.svg") == dir.csv(grid));
  CHECK_THAT(dir.read("a.svg"), contains(">buffer: 251 of 1,001 values drawn<") && endsWith("</svg>\n"));
}

TEST_CASE("the manual's picture is what the program draws", "[cli][sweep]") {
  const TempDir dir;
  const std::string command =
      "feelsim sweep scenarios/tuning/near-misses.json --grid scenarios/tuning/windows.grid.json";
  INFO("redraw it: " << command << " --plot docs/sweep.svg");
  REQUIRE(runShell(command + " --plot " + shellQuote((dir.path() / "a.svg").string()), sourceDir()).exitCode == 0);
  CHECK(dir.read("a.svg") == fileText(sourceDir() / "docs/sweep.svg"));
}

TEST_CASE("a sweep refuses a cell whose values clash only together", "[cli]") {
  const TempDir dir;
  dir.write("a.json", R"({"world": {"tiles": ["#.#", ".P.", "###"]}, "frames": [{"jump": true}]})");
  for (const std::string options :
       {"--set body.jumpHeight=3 --vary body.timeToApex=0.5,0.2 --vary body.sustainTime=0,0.3",
        "--vary body.width=0.5..1.5:0.5 --vary body.height=0.5..1.5:0.5"}) {
    const ProgramResult result = dir.shell("feelsim sweep a.json " + options);
    CHECK(result.exitCode == 2);
    CHECK(result.out.empty());
    CHECK_THAT(result.err, startsWith("--vary body."));
  }
}

TEST_CASE("a sweep takes a folder", "[cli]") {
  const TempDir dir;
  dir.write("all/b.json", R"([{"jump": true}])");
  dir.write("all/deeper/a.json", "[{}]");
  dir.write("all/x.config.json", "{}");
  CHECK(dir.shell("feelsim sweep all --columns presses --format csv").out ==
        "scenario,presses\nall/b.json,1\nall/deeper/a.json,0\n");
}

TEST_CASE("a chart keeps never off its scale, spaces values by value, and marks the current one", "[cli]") {
  const TempDir dir;
  dir.write("a.json",
            R"({"title": "Early", "timeline": {"grounded": "....#", "jump": "#...."}, "config": {"buffer": "4f"}})");
  const std::string chart =
      dir.shell("feelsim sweep a.json --vary buffer=16f,0f,4f --metric firedAt --format chart --plot a.svg").out;
  CHECK_THAT(chart, contains("never ┤  o\n") && contains("4 ┤      o............o\n") &&
                        contains("o Early\n  now: buffer 4f\n"));
  CHECK_THAT(dir.read("a.svg"), contains(">never<") && contains(">now<") && !contains(">-1<"));
}

TEST_CASE("a sweep in Godot prints nothing if the game fails, and refuses a room", "[cli][sweep]") {
  const TempDir dir;
  dir.write("project.godot", "config_version=5\n");
  dir.write("hop.json", R"([{"grounded": true, "jump": true}])");
  dir.write("room.json", fileText(sourceDir() / "scenarios/rooms/gap.json"));
  const auto [file, complaint] = GENERATE(std::pair("hop.json", "does not run"), std::pair("room.json", "no script"));
  const ProgramResult result =
      dir.shell(std::string("GODOT=./missing feelsim sweep --godot . --vary game.speed=1,2 ") + file);
  CHECK(result.exitCode == 2);
  CHECK(result.out.empty());
  CHECK_THAT(result.err, contains(complaint));
}

}  // namespace
}  // namespace feelsim::test
