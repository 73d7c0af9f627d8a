#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

constexpr const char* earlyPress = R"({"timeline": {"grounded": "....#", "jump": "..#.."}})";
constexpr const char* earlyPressTrace = "0 1 2* 3 4^\n";

std::string earlyPressWith(const std::string& members) { return "{" + members + ", " + (earlyPress + 1); }

void addPassing(const TempDir& dir, const std::string& name) {
  dir.write("scenarios/" + name + ".json", earlyPress);
  dir.write("golden/" + name + ".txt", earlyPressTrace);
}

/// What `check` says after `setting` changes the trace of `scenario`.
std::string retuned(const std::string& scenario, const std::string& setting) {
  const TempDir dir;
  dir.write("scenarios/a.json", scenario);
  REQUIRE(dir.run({"check", "--update"}).exitCode == 0);
  const ProgramResult result = dir.run({"check", "--set", setting});
  CHECK(result.exitCode == 1);
  return result.out;
}

}  // namespace

TEST_CASE("check finds one golden file however the scenario is named", "[cli]") {
  const TempDir dir;
  dir.write("scenarios/game/scenarios/a/b.json", earlyPress);
  dir.write("scenarios/game/golden/a/b.txt", earlyPressTrace);
  std::filesystem::create_directory_symlink("scenarios/game", dir.path() / "link");
  const std::string paths =
      GENERATE(as<std::string>(), "", ".", "scenarios/", "scenarios/a", "./scenarios/a/b.json", "scenarios/a/../a/.",
               "\"$PWD/scenarios/a\"", "../../link/scenarios/a/b.json", "scenarios scenarios/a/b.json ./scenarios/a");
  CAPTURE(paths);
  const ProgramResult result = dir.shell("cd scenarios/game && feelsim check " + paths);
  CHECK(result.out == "1 passed, 0 failed\n");
  CHECK(result.err.empty());
  CHECK(result.exitCode == 0);
}

TEST_CASE("check names golden files from the scenarios folder, or else from the path given", "[cli]") {
  const TempDir dir;
  for (const char* name : {"work/scenarios/a/scenarios/b.json", "scenarios/x/scenarios/c/d.json", "work/moves/e/f.JSON",
                           "work/g/h.v2.json"}) {
    dir.write(name, earlyPress);
  }
  CHECK(dir.shell("cd work && feelsim check --update --golden ../out scenarios ../scenarios moves g/h.v2.json")
            .exitCode == 0);
  CHECK(dir.shell("find out -type f | sort").out == "out/a/scenarios/b.txt\nout/c/d.txt\nout/e/f.txt\nout/h.v2.txt\n");
}

TEST_CASE("check searches in byte order, and takes only scenarios", "[cli]") {
  const TempDir dir;
  for (const std::string name : {"b.json", "Z.json", "a/c.json"}) dir.write("scenarios/" + name, earlyPress);
  for (const std::string name :
       {".x.json", ".git/x.json", "x.config.json", "x.schema.json", "schema.json", "x.grid.json", "x.md"}) {
    dir.write("scenarios/" + name, "no scenario");
  }
  std::filesystem::create_directory_symlink("..", dir.path() / "scenarios/a/up");
  CHECK(dir.shell("feelsim check | grep -v '^ '").out ==
        "FAIL scenarios/Z.json\nFAIL scenarios/a/c.json\nFAIL scenarios/b.json\n0 passed, 3 failed\n");
  CHECK_THAT(dir.run({"check", "scenarios/b.json", "scenarios/x.config.json"}).out, endsWith("0 passed, 1 failed\n"));
}

TEST_CASE("A mismatch shows the run, the frame and the press", "[cli]") {
  const std::string out = retuned(earlyPressWith(R"("label": "on")"), "buffer=1f");
  CHECK_THAT(out, startsWith("FAIL scenarios/a.json\n"
                             "  run \"on\": first difference at frame 4\n"
                             "    golden: 0 1 2* 3 4^\n"
                             "    now:    0 1 2* 3 4\n"
                             "                     ~~\n"));
  CHECK_THAT(out, contains("pressed on frame 2, lost") && contains("2f"));
  CHECK_THAT(out, endsWith("--update writes it to golden/a.txt\n0 passed, 1 failed\n"));
}

TEST_CASE("A mismatch describes the press concerned and no other", "[cli]") {
  const std::string three = R"({"timeline": {"grounded": "#........#..#", "jump": "#..#...#....#"},
                                "config": {"coyote": 0, "buffer": "2f"}})";
  CHECK_THAT(retuned(three, "buffer=1f"), contains("pressed on frame 7") && !contains("pressed on frame 3"));
  CHECK_THAT(retuned(three, "airJumps=1"), contains("pressed on frame 3") && !contains("pressed on frame 7"));
  CHECK_THAT(retuned(three, "latency=1"), contains("pressed on frame 0") && !contains("pressed on frame 3"));
  const std::string queued = R"({"timeline": {"busy": "####..", "keys": {"left": "#.....", "up": "..#..."}}})";
  CHECK_THAT(retuned(queued, "queue.window=3f"), contains("pressed on frame 0") && contains("pressed on frame 2"));
}

TEST_CASE("A mismatch in many runs stays short", "[cli]") {
  std::string runs = R"({"label": "first"})";
  for (int run = 1; run < 50; ++run) runs += R"(, {"label": ")" + std::to_string(run) + "\"}";
  const std::string out = retuned(earlyPressWith(R"("runs": [)" + runs + "]"), "buffer=0");
  CHECK_THAT(out, contains("and 45 more differences\n"));
  CHECK(out.size() < 2'000);
}

TEST_CASE("Only --update writes, and only what has changed", "[cli]") {
  const TempDir dir;
  dir.write("scenarios/a/new.json", earlyPress);
  const ProgramResult missing = dir.run({"check"});
  CHECK(missing.exitCode == 1);
  CHECK_THAT(missing.out, contains("golden/a/new.txt is missing"));
  CHECK_FALSE(dir.exists("golden"));

  addPassing(dir, "same");
  addPassing(dir, "stale");
  dir.write("golden/stale.txt", "0 1 2* 3 4\n");
  std::filesystem::create_hard_link(dir.path() / "golden/same.txt", dir.path() / "witness");
  CHECK(dir.run({"check"}).exitCode == 1);
  CHECK(dir.read("golden/stale.txt") == "0 1 2* 3 4\n");

  const ProgramResult update = dir.run({"check", "--update"});
  CHECK(update.exitCode == 0);
  CHECK_THAT(update.out, contains("created golden/a/new.txt") && contains("frame 4") &&
                             contains("updated golden/stale.txt") && !contains("same"));
  CHECK(dir.read("golden/stale.txt") == earlyPressTrace);
  CHECK(hard_link_count(dir.path() / "witness") == 2);
  CHECK(dir.shell("feelsim run scenarios/a/new.json | diff - golden/a/new.txt").exitCode == 0);
}

TEST_CASE("A failed expect fails, and keeps the golden file", "[cli]") {
  const TempDir dir;
  addPassing(dir, "a");
  dir.write("scenarios/a.json", earlyPressWith(R"("expect": {"firedAt": 4, "meanDelay": [1, 2]})"));
  CHECK(dir.run({"check"}).exitCode == 0);
  const ProgramResult result = dir.run({"check", "--update", "--set", "buffer=0"});
  CHECK(result.exitCode == 1);
  CHECK_THAT(result.out, contains("expected firedAt to be 4, but it is -1") &&
                             contains("expected meanDelay to be 1 to 2, but it has no value") &&
                             contains("golden/a.txt was kept"));
  CHECK(dir.read("golden/a.txt") == earlyPressTrace);

  dir.write("scenarios/a.json", earlyPressWith(R"("expect": {"jumps": 0})"));
  CHECK(dir.run({"check"}).exitCode == 1);
}

TEST_CASE("A bad scenario hides no other", "[cli]") {
  const TempDir dir;
  dir.write("scenarios/bad.json", "{");
  const ProgramResult alone = dir.run({"check"});
  CHECK(alone.exitCode == 2);
  CHECK(alone.out.empty());

  dir.write("scenarios/good.json", earlyPress);
  const ProgramResult both = dir.run({"check", "--update"});
  CHECK(both.exitCode == 2);
  CHECK_THAT(both.err, startsWith("scenarios/bad.json:"));
  CHECK_THAT(both.out, endsWith("1 passed, 1 failed\n"));
  CHECK(dir.shell("ls -A golden").out == "good.txt\n");
}

TEST_CASE("check refuses a missing path and a shared golden file, and fails on nothing", "[cli]") {
  const TempDir dir;
  dir.write("one/a.json", earlyPress);
  dir.write("two/a.json", earlyPress);
  for (const std::string second : {"missing", "two", "-"}) {
    const ProgramResult result = dir.run({"check", "--update", "one", second});
    CHECK(result.exitCode == 2);
    CHECK(result.out.empty());
    CHECK_THAT(result.err, contains(second));
    CHECK_FALSE(dir.exists("golden"));
  }
  dir.write("scenarios/notes.md", "");
  const ProgramResult nothing = dir.run({"check"});
  CHECK(nothing.exitCode == 1);
  CHECK_THAT(nothing.err, startsWith("scenarios: no scenario found"));
}

TEST_CASE("Orphans are listed within what was checked, and left alone", "[cli]") {
  const TempDir dir;
  addPassing(dir, "a/x");
  addPassing(dir, "b/x");
  dir.write("golden/b/gone.txt", "0\n");
  dir.write("golden/README.md", "");
  const ProgramResult all = dir.run({"check", "--update"});
  CHECK(all.out == "ORPHAN golden/b/gone.txt has no scenario\n2 passed, 0 failed\n");
  CHECK(all.exitCode == 0);
  CHECK(dir.exists("golden/b/gone.txt"));
  CHECK(dir.run({"check", "scenarios/a"}).out == "1 passed, 0 failed\n");
  CHECK(dir.run({"check", "scenarios/b/x.json"}).out == "1 passed, 0 failed\n");
  dir.write("rooms/flat.json", R"({"world": {"tiles": ["P.G", "###"]}})");
  CHECK(dir.run({"check", "rooms"}).out == "ORPHAN golden/b/gone.txt has no scenario\n1 passed, 0 failed\n");
}

TEST_CASE("--update follows no link out of the golden folder", "[cli]") {
  const TempDir dir;
  for (const std::string name : {"file", "folder/x", "broken"}) dir.write("scenarios/" + name + ".json", earlyPress);
  dir.write("other/keep.txt", "mine\n");
  REQUIRE(dir.shell("mkdir golden && cd golden && ln -s ../other/keep.txt file.txt && ln -s ../other folder && "
                    "ln -s ../other/new.txt broken.txt")
              .exitCode == 0);
  const ProgramResult result = dir.run({"check", "--update"});
  CHECK(result.exitCode == 2);
  CHECK_THAT(result.err, contains("golden/file.txt: is a link") && contains("golden/folder: is a link") &&
                             contains("golden/broken.txt: is a link"));
  CHECK(dir.shell("ls -A other; cat other/*").out == "keep.txt\nmine\n");
}

TEST_CASE("A failed update leaves the old golden file whole", "[cli]") {
  const TempDir dir;
  addPassing(dir, "a");
  dir.write("scenarios/a.json", R"([{"repeat": 5000}])");
  const ProgramResult result = dir.shell("ulimit -f 1; feelsim check --update");
  CHECK(result.exitCode == 2);
  CHECK_THAT(result.err, startsWith("golden/a.txt: cannot write: "));
  CHECK(dir.shell("ls -A golden; cat golden/a.txt").out == std::string("a.txt\n") + earlyPressTrace);
}

TEST_CASE("--junit reports passes, failures and errors", "[cli]") {
  const TempDir dir;
  addPassing(dir, "a&b");
  dir.write("scenarios/c.json", earlyPress);
  dir.write("scenarios/d.json", "");
  CHECK(dir.run({"check", "--junit", "reports/r.xml"}).exitCode == 2);
  const std::string report = dir.read("reports/r.xml");
  CHECK_THAT(report, contains(R"(<testsuite name="feelsim" tests="3" failures="1" errors="1" time="0">)"));
  CHECK_THAT(report, contains(R"(name="scenarios/a&amp;b.json" time="0"/>)"));
  CHECK_THAT(report, contains(R"(<failure message="the golden file golden/c.txt is missing)"));
  CHECK_THAT(report, contains(R"(<error message="scenarios/d.json:)"));

  for (const char* name : {"scenarios/c.json", "golden/a&b.txt", "reports"}) {
    CHECK(dir.run({"check", "--update", "--junit", name}).out.empty());
  }
  CHECK(dir.read("scenarios/c.json") == earlyPress);
  CHECK_FALSE(dir.exists("golden/c.txt"));
}

TEST_CASE("a closed output stream never lands in a file", "[cli]") {
  const TempDir dir;
  dir.write("scenarios/a.json", "[{}]");
  CHECK(dir.shell("feelsim sweep scenarios/a.json --vary buffer=0,0.1 --plot a.svg >&-").exitCode == 2);
  CHECK(dir.shell("feelsim check --update --junit r.xml --fps 60 2>&-").exitCode == 0);
  CHECK_THAT(dir.read("r.xml"), startsWith("<?xml") && !contains("warning"));
}

TEST_CASE("an update removes the drafts of programs that were killed, and no others", "[cli]") {
  const TempDir dir;
  dir.write("scenarios/a.json", "[{}]");
  dir.write("golden/a.txt", "0\n");
  dir.write("golden/.feelsim-2000000000-0.tmp", "");
  dir.write("golden/.feelsim-notes.tmp", "");
  const ProgramResult result = dir.shell("touch golden/.feelsim-$$-7.tmp; feelsim check --update; ls -A golden");
  CHECK_THAT(result.out, contains("-7.tmp") && contains("-notes.tmp") && !contains("2000000000"));
}

TEST_CASE("a path in brackets is a path", "[cli]") {
  const TempDir dir;
  dir.write("[Tests]/a.json", "[{}]");
  CHECK_THAT(dir.run({"check", "[Tests]", "--update"}).out, contains("UPDATE [Tests]/a.json"));
}

}  // namespace feelsim::test
