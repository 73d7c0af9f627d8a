// `run`, `settings`, `schema` and the help, through the real program.
#include <nlohmann/json.hpp>

#include "feelsim/base/text.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

constexpr const char* lateByTwo = "scenarios/latency/two-frames-late.json";

/// The output of a command that must succeed without a warning.
std::string quietOutput(const ProgramResult& result) {
  CHECK(result.exitCode == 0);
  CHECK(result.err.empty());
  return result.out;
}

std::string traceOfText(const std::string& scenario, std::vector<std::string> options = {}) {
  options.insert(options.begin(), {"run", "-"});
  return quietOutput(runProgram(options, sourceDir(), scenario));
}

/// The indented lines under a heading of a help text, trimmed.
std::vector<std::string> helpSection(const std::string& help, const std::string& heading) {
  std::vector<std::string> entries;
  bool inside = false;
  for (const std::string_view line : split(help, "\n")) {
    if (!line.starts_with(" ")) {
      inside = line == heading;
    } else if (inside && line.starts_with("  ")) {
      entries.emplace_back(trim(line));
    }
  }
  return entries;
}

TEST_CASE("run prints the demo's trace", "[cli][run]") {
  CHECK(quietOutput(runProgram({"run", lateByTwo})) == "0 1 2* 3 4^\n");
}

TEST_CASE("every shipped scenario is described and prints its golden file", "[cli][run]") {
  std::size_t compared = 0;
  for (const auto& path : filesUnder(sourceDir() / "scenarios", ".json")) {
    if (path.string().ends_with(".config.json") || path.string().ends_with(".grid.json")) continue;
    INFO(path.string());
    auto golden = sourceDir() / "golden" / path.lexically_relative(sourceDir() / "scenarios");
    CHECK_THAT(fileText(path), contains(R"("description": ")"));
    if (path.parent_path().filename() == "rooms") continue;
    CHECK(quietOutput(runProgram({"run", path.string()})) == fileText(golden.replace_extension(".txt")));
    ++compared;
  }
  CHECK(compared > 0);
  const std::size_t recordings = filesUnder(sourceDir() / "scenarios", ".csv").size();
  CHECK(compared + recordings == filesUnder(sourceDir() / "golden", ".txt").size());
}

TEST_CASE("the three scenes give their published results", "[cli][run]") {
  const char* command = "feelsim run scenarios/three-scenes/*.json --format report --legend '*按下 ^起跳'";
  CHECK(quietOutput(runShell(command, sourceDir())) == R"(== A 落地前按跳（第 2 帧按，第 6 帧落地） ==
[buffer=0.15] firedAt=6 jumps=1
[buffer=0.15] trace(*按下 ^起跳) 0 1 2* 3 4 5 6^ 7 8 9 10 11 12
[buffer=0.00] firedAt=-1 jumps=0
[buffer=0.00] trace(*按下 ^起跳) 0 1 2* 3 4 5 6 7 8 9 10 11 12
== B 离地后按跳（第 6 帧离地，第 7 帧按） ==
[coyote=0.12] firedAt=7 jumps=1
[coyote=0.12] trace(*按下 ^起跳) 0 1 2 3 4 5 6 7*^ 8 9 10 11 12
[coyote=0.00] firedAt=-1 jumps=0
[coyote=0.00] trace(*按下 ^起跳) 0 1 2 3 4 5 6 7* 8 9 10 11 12
== C 着地按跳（第 2 帧按） ==
[latency=0] firedAt=2 jumps=1
[latency=0] trace(*按下 ^起跳) 0 1 2*^ 3 4 5 6 7 8 9 10 11 12
[latency=2] firedAt=4 jumps=1
[latency=2] trace(*按下 ^起跳) 0 1 2* 3 4^ 5 6 7 8 9 10 11 12
)");
}

TEST_CASE("a report without a title or label is two bare lines", "[cli][run]") {
  CHECK(quietOutput(runProgram({"run", lateByTwo, "--format", "report"})) ==
        "firedAt=4 jumps=1\ntrace(*press ^jump) 0 1 2* 3 4^\n");
}

TEST_CASE("a title or legend cannot act on the terminal", "[cli][run]") {
  CHECK(traceOfText(R"({"title": "a\u001b[2J", "frames": [{}]})", {"--format", "report", "--legend", "b\nc"}) ==
        "== a\\x1b[2J ==\nfiredAt=-1 jumps=0\ntrace(b\\x0ac) 0\n");
}

TEST_CASE("jsonl is an object a frame", "[cli][run]") {
  const std::string out = traceOfText(
      R"({"label": "say \"hi\"", "fps": 4, "frames": [{"jump": true}, {"grounded": true, "press": ["a"]}],
          "config": {"buffer": "1f"}})",
      {"--format", "jsonl"});
  const auto lines = split(trim(out), "\n");
  REQUIRE(lines.size() == 2);
  const auto first = nlohmann::json::parse(lines[0]);
  CHECK(first.at("run") == "say \"hi\"");
  CHECK(first.at("grounded") == false);
  CHECK(first.at("pressed").dump() == R"(["jump"])");
  CHECK(first.at("kind").is_null());
  const auto second = nlohmann::json::parse(lines[1]);
  CHECK(second.at("frame") == 1);
  CHECK(second.at("t") == 0.25);
  CHECK(second.at("kind") == "ground");
  CHECK(second.at("actions").dump() == R"(["a"])");
  CHECK(nlohmann::json::parse(traceOfText("[{}]", {"--format", "jsonl"})).at("run").is_null());
}

TEST_CASE("a table has a row a frame, under the run's label", "[cli][run]") {
  CHECK(traceOfText(R"({"label": "a", "frames": [{"jump": true, "busy": true}, {"grounded": true, "keys": ["up"]}]})",
                    {"--format", "table"}) == R"([a]
frame       t  grounded  flags  pressed  held  kind    actions
    0  0.0000  no        busy   jump     jump  -       -
    1  0.0167  yes       -      up       up    ground  up
)");
}

TEST_CASE("--show adds lines after the scenario's own, once each", "[cli][run]") {
  CHECK(traceOfText(R"({"frames": [{}], "show": ["cursor"]})", {"--show", "kinds,cursor", "--show", "held"}) ==
        "0\ncursor: (0,0); marked: none\nkinds: none\nheld: none\n");
}

TEST_CASE("the cursor may go negative, and a second space clears its cell", "[cli][run]") {
  const char* scenario = R"([{"press": ["space", "space", "left", "up", "space"], "repeat": 5}])";
  CHECK_THAT(traceOfText(scenario, {"--show", "cursor"}), endsWith("cursor: (0,0) (-1,0) (-1,-1); marked: (-1,-1)\n"));
}

TEST_CASE("several files and standard input print in the order given", "[cli][run]") {
  CHECK(quietOutput(runProgram({"run", lateByTwo, "-", lateByTwo}, sourceDir(), R"([{"jump": true}])")) ==
        "0 1 2* 3 4^\n0*\n0 1 2* 3 4^\n");
}

TEST_CASE("a file may have comments, a byte order mark, CRLF and any name", "[cli][run]") {
  const TempDir dir;
  dir.write("-跳 跃.json", "\xEF\xBB\xBF// a tap\r\n[{\"jump\": true /* early */},\r\n{\"grounded\": true}]\r\n");
  CHECK(quietOutput(dir.run({"run", "--", "-跳 跃.json"})) == "0* 1^\n");
}

TEST_CASE("keys that follow the frames still apply to them", "[cli][run]") {
  const std::string frames = R"("frames": [{"jump": true}, {"grounded": true}])";
  CHECK(traceOfText("{" + frames + "}") == "0* 1^\n");
  CHECK(traceOfText("{" + frames + R"(, "fps": 5})") == "0* 1\n");
  CHECK(traceOfText(R"({"fps": 5, )" + frames + "}") == "0* 1\n");
}

TEST_CASE("each source of settings overrides the ones before it", "[cli][run]") {
  const TempDir dir;
  dir.write("game/base.config.json", R"({"latency": 1})");
  dir.write("try.config.json", R"({"latency": 4})");
  const auto firedAt = [&](const std::string& keys, const std::string& options) {
    dir.write("game/s.json", R"({"frames": [{"grounded": true, "jump": true, "repeat": 6}])" + keys + "}");
    const std::string out = dir.shell("feelsim run game/s.json --format report " + options).out;
    return out.substr(out.find('=') + 1, 1);
  };
  const std::string base = R"(, "extends": "base.config.json")";
  const std::string own = base + R"(, "config": {"latency": 2})";
  const std::string perRun = own + R"(, "runs": [{"label": "a", "config": {"latency": 3}}])";
  CHECK(firedAt("", "") == "0");
  CHECK(firedAt(base, "") == "1");
  CHECK(firedAt(own, "") == "2");
  CHECK(firedAt(perRun, "") == "3");
  CHECK(firedAt(perRun, "--config try.config.json") == "4");
  CHECK(firedAt(perRun, "--set latency=5 --config try.config.json") == "5");
  CHECK(firedAt("", "--set latency=5 --set inputLatencyFrames=2f") == "2");
}

TEST_CASE("a preset lies under every other setting, wherever it is named", "[cli][run]") {
  const std::string start = R"({"frames": [{"jump": true}, {"grounded": true}])";
  CHECK(traceOfText(start + "}", {"--preset", "naive"}) == "0* 1\n");
  CHECK(traceOfText(start + "}", {"--set", "buffer=1f", "--preset", "naive"}) == "0* 1^\n");
  CHECK(traceOfText(start + R"(, "config": {"buffer": "1f"}})", {"--preset", "naive"}) == "0* 1^\n");
  CHECK(traceOfText(start + R"(, "config": {"buffer": "1f", "preset": "naive"}})") == "0* 1^\n");
  // Nothing of celeste, which would lose this tap to requireHold, is left.
  CHECK(traceOfText(start + R"(, "fps": 30, "config": {"preset": "celeste"}})", {"--preset", "celeste-classic"}) ==
        "0* 1^\n");
}

TEST_CASE("a run merges objects and replaces arrays", "[cli][run]") {
  CHECK(traceOfText(R"({"frames": [{"press": ["a", "b"], "repeat": 3}],
      "config": {"queue": {"busy": "2f", "order": "priority", "actions": ["a", "b"]}},
      "runs": [{"label": "x", "config": {"queue": {"actions": ["b", "a"]}}}]})") == "[x] 0*a*b^b 1 2^a\n");
}

TEST_CASE("a warning goes to standard error once, and the run goes on", "[cli][run]") {
  const ProgramResult result = runProgram({"run", "scenarios/buffer/early-press.json", "--set", "buffer=0"});
  CHECK(result.exitCode == 0);
  CHECK(result.out == "[forgiving] 0 1 2 3* 4 5 6 7 8 9\n[strict] 0 1 2 3* 4 5 6 7 8 9\n");
  CHECK(result.err ==
        "--set buffer=0: warning: this overrides the buffer that a run of scenarios/buffer/early-press.json sets "
        "for itself, so its label may mislead\n");
}

TEST_CASE("a full disk is an error", "[cli][run]") {
  if (!std::filesystem::exists("/dev/full")) {
    WARN("skipped: there is no /dev/full");
    return;
  }
  const std::string command = GENERATE("echo '[{}]' | feelsim run -", R"(echo '[{"repeat": 100000}]' | feelsim run -)",
                                       "feelsim settings", "feelsim schema", "feelsim --help", "feelsim --version");
  INFO(command);
  const ProgramResult result = runShell(command + " > /dev/full", sourceDir());
  CHECK(result.exitCode == 2);
  CHECK(result.err == "standard output: cannot write: No space left on device; free some space and try again\n");
}

TEST_CASE("a reader that stops early gets no complaint", "[cli][run]") {
  const char* command = "feelsim run - | head -c 5";
  CHECK(quietOutput(runShell(command, sourceDir(), R"([{"repeat": 500000}])")) == "0 1 2");
}

TEST_CASE("colour appears on a terminal, unless NO_COLOR is set", "[cli][run]") {
  const auto onTerminal = [](const std::string& command) {
    return runShell("unset NO_COLOR; TERM=xterm script -qec " + shellQuote(command) + " /dev/null", sourceDir());
  };
  if (onTerminal("test -t 1").exitCode != 0) {
    WARN("skipped: util-linux's `script` is needed for a terminal");
    return;
  }
  const std::string command = std::string("feelsim run ") + lateByTwo;
  CHECK(onTerminal(command).out == "0 1 2\x1b[33m*\x1b[0m 3 4\x1b[1;36m^\x1b[0m\r\n");
  CHECK(onTerminal("NO_COLOR=1 " + command).out == "0 1 2* 3 4^\r\n");
  CHECK(onTerminal(command + " | cat").out == "0 1 2* 3 4^\r\n");
  CHECK(onTerminal(command + " --format jsonl").out.find('\x1b') == std::string::npos);
}

TEST_CASE("every command's help names its page, and has examples that run", "[cli][run]") {
  const auto commands = helpSection(quietOutput(runProgram({"--help"})), "Commands:");
  REQUIRE(commands.size() >= 3);
  for (const std::string& entry : commands) {
    const std::string name = entry.substr(0, entry.find(' '));
    INFO(name);
    const TempDir dir;
    for (const char* folder : {"scenarios", "golden"}) {
      std::filesystem::copy(sourceDir() / folder, dir.path() / folder, std::filesystem::copy_options::recursive);
    }
    const std::string help = quietOutput(runProgram({name, "--help"}));
    const std::size_t page = help.find("docs/");
    REQUIRE(page != std::string::npos);
    CHECK(std::filesystem::exists(sourceDir() / help.substr(page, help.find(".md", page) + 3 - page)));
    const auto examples = helpSection(help, "Examples:");
    CHECK_FALSE(examples.empty());
    for (const std::string& example : examples) {
      // These need a game and a window, and tests/adapters/godot4-record.sh runs them.
      if (name == "record") continue;
      const ProgramResult result = dir.shell(example);
      INFO(example << '\n' << result.err);
      CHECK(result.exitCode == 0);
    }
  }
}

TEST_CASE("--version is the name and three numbers", "[cli][run]") {
  CHECK(runShell(R"(feelsim --version | grep -Ex 'feelsim [0-9]+\.[0-9]+\.[0-9]+')", sourceDir()).exitCode == 0);
}

TEST_CASE("each default that settings lists is one that --set takes, and changes nothing", "[cli][run]") {
  const auto listing = nlohmann::json::parse(quietOutput(runProgram({"settings", "--format", "json"})));
  const std::string text = quietOutput(runProgram({"settings"}));
  const char* scenario = R"([{"jump": true}, {"grounded": true, "press": ["a", "b"], "repeat": 2}, {"jump": true}])";
  const char* inWorld = R"({"world": {}, "show": ["path", "states"],
      "frames": [{"keys": ["right", "jump"], "repeat": 5}, {"keys": ["down"], "repeat": 60}]})";
  REQUIRE(listing.at("settings").size() >= 20);
  for (const auto& setting : listing.at("settings")) {
    const auto name = setting.at("name").get<std::string>();
    INFO(name);
    CHECK_THAT(text, contains(name));
    if (name == "queue.actions") continue;  // Its default is a description.
    const std::vector<std::string> options{"--set", name + "=" + setting.at("default").get<std::string>()};
    if (name.starts_with("body.")) {
      CHECK(traceOfText(inWorld, options) == traceOfText(inWorld));
    } else {
      CHECK(traceOfText(scenario, options) == "0* 1^*a*b^a 2^b 3*^\n");
    }
  }
}

}  // namespace
}  // namespace feelsim::test
