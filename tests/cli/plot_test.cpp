#include <sstream>

#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

ProgramResult plotOf(const std::string& scenario, std::vector<std::string> arguments = {}) {
  arguments.insert(arguments.begin(), {"plot", "-"});
  return runProgram(arguments, sourceDir(), scenario);
}

std::size_t timesInPlot(const std::string& plot, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = plot.find(part); at != std::string::npos; at = plot.find(part, at + 1)) ++count;
  return count;
}

void checkPlotHas(const ProgramResult& result, const std::string& part) {
  INFO(result.out << result.err << "should have:\n" << part);
  CHECK(result.exitCode == 0);
  CHECK(timesInPlot(result.out, part) == 1);
}

std::string plotAttribute(const std::string& svg, const std::string& after) {
  const std::size_t at = svg.find(after);
  REQUIRE(at != std::string::npos);
  const std::size_t start = at + after.size();
  return svg.substr(start, svg.find('"', start) - start);
}

TEST_CASE("plot joins a press to its jump through latency and the buffer", "[cli][plot]") {
  const std::string scenario = R"({"timeline": {"grounded": "......####", "jump": ".##......."}})";
  checkPlotHas(plotOf(scenario, {"--set", "latency=2", "--set", "buffer=4f"}),
               "ground ......####\nbuffer ...~~~~~..\njump   .*=.......\n        ::---^\n");
  checkPlotHas(plotOf(scenario, {"--set", "buffer=2f"}), "buffer .~~~......\njump   .*=.......\n        ---x\n");
  checkPlotHas(plotOf(scenario, {"--set", "buffer=9f", "--frames", "3..5"}), "jump   ...\n       ---\n");
}

TEST_CASE("a plotted window stretches over hit-stop and ends at a pause", "[cli][plot]") {
  const auto with = [](const std::string& flag) {
    return plotOf(R"({"timeline": {"jump": "#.......", ")" + flag + R"(": "..##...."}})", {"--set", "buffer=3f"});
  };
  checkPlotHas(with("frozen"), "buffer ~~~~~~..\n");
  checkPlotHas(with("paused"), "buffer ~~......\n");
}

TEST_CASE("a plotted window in seconds is cut short by a hitch, and one in frames is not", "[cli][plot]") {
  const std::string scenario = R"([{"t": 0, "jump": true}, {"t": 0.01}, {"t": 0.5}, {"t": 0.51}, {"t": 0.52}])";
  checkPlotHas(plotOf(scenario, {"--set", "buffer=50ms"}), "buffer ~~...\n");
  checkPlotHas(plotOf(scenario, {"--set", "buffer=3f"}), "buffer ~~~~.\n");
}

TEST_CASE("the coyote band covers just the frames on which a press would fire", "[cli][plot]") {
  const auto pressing = [](const std::string& jump) {
    return plotOf(R"({"timeline": {"grounded": "##......", "jump": ")" + jump + R"("}})",
                  {"--set", "coyote=3f", "--set", "buffer=0"});
  };
  checkPlotHas(pressing("....#..."), "coyote ..~~~...\njump   ....*...\n           ^\n");
  checkPlotHas(pressing(".....#.."), "coyote ..~~~...\njump   .....*..\n            -x\n");
  checkPlotHas(pressing("..#....."), "coyote ..~.....\n");
}

TEST_CASE("presses that wait together are plotted on rows of their own", "[cli][plot]") {
  checkPlotHas(plotOf(R"({"timeline": {"busy": "####....", "keys": {"hit": "#.#....."}}})"),
               "hit    *.*.....\n       ----^\n         ---^\n");
}

TEST_CASE("runs at other tick rates share the scenario's axis", "[cli][plot]") {
  const std::string scenario = R"({"timeline": {"grounded": "....######", "jump": ".........#"},
    "runs": [{"label": "a", "config": {"tickRate": 30}}, {"label": "b", "config": {"tickRate": 120}}]})";
  const ProgramResult result = plotOf(scenario);
  CHECK(timesInPlot(result.out, "ground ....######\n") == 2);
  CHECK(timesInPlot(result.out, "jump   .........*\n                ^\n") == 2);
}

TEST_CASE("a long script is plotted in part, with a pointer to --frames", "[cli][plot]") {
  const std::string scenario =
      R"({"timeline": {"jump": ")" + std::string(100000, '.') + "#" + std::string(99999, '.') + R"("}})";
  const ProgramResult svg = plotOf(scenario, {"-o", "-"});
  checkPlotHas(svg, "frames 99940..100539 of 200,000 are drawn; choose others with --frames A..B");
  CHECK(timesInPlot(svg.err, "--frames") == 1);
  CHECK(svg.out.size() < 20000);
  std::istringstream text(plotOf(scenario).out);
  for (std::string line; std::getline(text, line);) CHECK(line.size() <= 80);
  CHECK(plotOf(scenario, {"--frames", "0..3600"}).exitCode == 2);
}

TEST_CASE("plot refuses bad options and touches no file", "[cli][plot]") {
  const TempDir dir;
  dir.write("a.json", R"({"timeline": {"jump": "#..."}})");
  const std::vector<std::pair<std::string, std::string>> cases{{"--frames 2 -o a.svg", "--frames: "},
                                                               {"--frames 3..1 -o a.svg", "--frames: "},
                                                               {"--frames 4..9 -o a.svg", "--frames: "},
                                                               {"--frames x..2 -o a.svg", "--frames: "},
                                                               {"--run b -o a.svg", "--run: "},
                                                               {"--animate", "--animate: "},
                                                               {"-o a.json", "--output: "}};
  for (const auto& [options, where] : cases) {
    const ProgramResult result = dir.shell("feelsim plot a.json " + options);
    INFO(options << ": " << result.err);
    CHECK(result.exitCode == 2);
    CHECK(result.out.empty());
    CHECK(result.err.starts_with(where));
    CHECK_FALSE(dir.exists("a.svg"));
  }
}

TEST_CASE("a scenario's text stays text in a plot", "[cli][plot]") {
  const std::string scenario = R"({"title": "<i>&", "label": "<i>", "timeline": {"jump": "#"}})";
  const ProgramResult svg = plotOf(scenario, {"-o", "-"});
  checkPlotHas(svg, "<title>&lt;i&gt;&amp;</title>");
  CHECK(timesInPlot(svg.out, "<i>") == 0);
}

TEST_CASE("an animated plot lasts as long as its frames", "[cli][plot]") {
  const std::string scenario = R"({"fps": 10, "world": {}, "timeline": {"jump": "####...."}})";
  const ProgramResult svg = plotOf(scenario, {"--animate", "--frames", "2..5", "-o", "-"});
  CHECK(timesInPlot(svg.out, R"(dur="0.4s" repeatCount="indefinite" keyTimes="0;0.25;0.5;0.75")") == 2);
  CHECK(timesInPlot(plotOf(scenario, {"-o", "-"}).out, "animate") == 0);
}

TEST_CASE("a plotted path has a dot a frame and breaks at a reset", "[cli][plot]") {
  const std::string svg = plotOf(R"({"world": {}, "timeline": {"jump": "#####", "reset": "...#."}})", {"-o", "-"}).out;
  CHECK(timesInPlot(svg, "h.01") == 5);
  const std::string path = plotAttribute(svg, "stroke-opacity=\"0.6\"/>\n<path d=\"");
  CHECK(timesInPlot(path, "M") == 2);
  CHECK(timesInPlot(path, "L") == 5);
}

TEST_CASE("a large level is plotted near the path, with its tiles merged", "[cli][plot]") {
  std::string rows = "\"P" + std::string(998, '.') + "G\"";
  for (int row = 0; row < 200; ++row) rows += ", \"" + std::string(1000, '#') + "\"";
  const std::string svg =
      plotOf(R"({"world": {"tiles": [)" + rows + R"(]}, "timeline": {"jump": "##"}})", {"-o", "-"}).out;
  CHECK(timesInPlot(plotAttribute(svg, "url(#level)\">\n<path d=\""), "M") == 1);
  CHECK(timesInPlot(svg, "goal") == 0);
}

TEST_CASE("the picture in the README is current", "[cli][plot][docs]") {
  const std::string command = "feelsim plot scenarios/world/over-the-spikes.json --animate -o ";
  INFO("redraw it: " << command << "docs/plot.svg");
  CHECK(runShell(command + "-", sourceDir()).out == fileText(sourceDir() / "docs/plot.svg"));
}

TEST_CASE("a plot tells jumps, walk-offs and dashes apart, and ends a dead run at its death", "[cli]") {
  const auto drawn = [](const std::string& entries) {
    const std::string scenario =
        R"({"world": {"tiles": ["P....", "#XXXX"]}, "config": {"airJumps": 1}, "frames": [)" + entries + "]}";
    return runProgram({"plot", "-", "-o", "-"}, sourceDir(), scenario).out;
  };
  const std::string walk = drawn(R"({"keys": ["right"], "repeat": 60})");
  CHECK_THAT(walk, contains(">walk-off<") && !contains(">jump<") && !contains(">dash<"));
  const std::string cross = "m-4-4l8 8m0-8l-8 8\" fill=\"#0072b2";
  CHECK(walk.find(cross) == walk.rfind(cross));
  CHECK_THAT(drawn(R"({"jump": true}, {"keys": ["dash"]})"), contains("m-6-5l5 5") && !contains(">walk-off<"));
}

TEST_CASE("a plot marks each repeat, and does not call a button of a command lost", "[cli]") {
  const auto plotOf = [](const char* path) { return runProgram({"plot", path, "-o", "-"}, sourceDir()).out; };
  const auto elements = [](const std::string& svg) { return split(svg, "<").size(); };
  const std::string once =
      runProgram({"plot", "scenarios/moves/auto-repeat.json", "-o", "-", "--set", "queue.actions.left.repeatAfter=1s"},
                 sourceDir())
          .out;
  CHECK(elements(plotOf("scenarios/moves/auto-repeat.json")) > elements(once));
  CHECK_THAT(plotOf("scenarios/commands/jump-with-attack.json"), contains(">spin<") && !contains(">replaced<"));
}

TEST_CASE("a plot names the action that is busy, and the commands", "[cli]") {
  CHECK_THAT(runProgram({"plot", "scenarios/queue/dodge-before-attack.json"}, sourceDir()).out,
             contains("busy   .###.###.#\n        att dod attack\n"));
  CHECK_THAT(runProgram({"plot", "scenarios/commands/fireball.json"}, sourceDir()).out,
             contains("commands ...*..\n            ^\n            fireball\n"));
}

}  // namespace
}  // namespace feelsim::test
