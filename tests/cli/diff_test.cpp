// `diff` of two settings files.
#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

struct DiffDir : TempDir {
  ProgramResult diff(const std::string& a, const std::string& b, const std::string& more = "") const {
    write("old.config.json", a);
    write("new.config.json", b);
    return shell("feelsim diff old.config.json new.config.json " + more);
  }

  nlohmann::json json(const std::string& a, const std::string& b, const std::string& more = "") const {
    return nlohmann::json::parse(diff(a, b, "--format json " + more).out);
  }
};

TEST_CASE("diff prints the shortest input, and saves it with a run for each side", "[cli][diff]") {
  const DiffDir dir;
  const ProgramResult result = dir.diff(R"({"buffer": "2f"})", R"({"buffer": "3f"})", "-o found.json");
  CHECK(result.exitCode == 1);
  CHECK(result.out.starts_with(
      "different: the shortest input that shows it has 4 frames at 60 fps\n  grounded  ...#\n  jump      #...\n"
      "[old] 0* 1 2 3\n[new] 0* 1 2 3^\n[old] jump pressed on frame 0, lost; landed 3 frames (50 ms) later"));
  CHECK(dir.run({"run", "found.json"}).out == "[old] 0* 1 2 3\n[new] 0* 1 2 3^\n");
  CHECK(dir.diff("{}", R"({"latency": 1})", "-o found.json").exitCode == 1);
  dir.write("mine.json", R"({"frames": [{}]})");
  CHECK(dir.diff("{}", R"({"latency": 1})", "-o mine.json").exitCode == 2);
  CHECK(dir.diff("{}", R"({"latency": 1})", "-o old.config.json").exitCode == 2);
}

TEST_CASE("the scenario of a difference shows it, whatever is behind it", "[cli][diff]") {
  const DiffDir dir;
  const auto [a, b, frames] = GENERATE(table<std::string, std::string, int>({
      {R"({"coyote": "5f", "latency": 3})", R"({"coyote": "6f", "latency": 3})", 7},
      {R"({"queue": {"window": "30f"}})", R"({"queue": {"window": "31f"}})", 32},
      {R"({"queue": {"actions": ["a", "b"]}})", R"({"queue": {"actions": ["a", "b"], "order": "priority"}})", 1},
      {R"({"queue": {"actions": ["a"]}})", "{}", 1},
      {R"({"queue": {"capacity": 1}})", R"({"queue": {"capacity": 1, "overflow": "dropNewest"}})", 1},
      {R"({"queue": {"actions": [{"key": "a", "busy": "3f", "cooldown": "9f"}]}})",
       R"({"queue": {"actions": [{"key": "a", "busy": "4f", "cooldown": "9f"}]}})", 4},
      {R"({"shift": 2, "buffer": "1f"})", R"({"shift": 2, "buffer": "2f"})", 5},
      {R"({"shift": -2, "buffer": "1f"})", R"({"shift": -2, "buffer": "2f"})", 3},
      {R"({"shift": 1})", "{}", 1},
      {R"({"bindings": "standard"})", "{}", 1},
      {R"({"commands": [{"name": "dash", "input": "2 6 a"}]})",
       R"({"commands": [{"name": "dash", "input": "2 3 6 a"}]})", 3},
  }));
  CAPTURE(a, b);
  const nlohmann::json found = dir.json(a, b, "--effort quick");
  REQUIRE(found["verdict"] == "different");
  CHECK(found["frames"] <= frames);
  const std::string traces = dir.run({"run", "-"}, found["scenario"].dump()).out;
  const std::size_t middle = traces.find("[new]");
  REQUIRE(middle != std::string::npos);
  CHECK(traces.substr(5, middle - 5) != traces.substr(middle + 5));
}

TEST_CASE("a proof holds at one rate, and names what it leaves out", "[cli][diff]") {
  const DiffDir dir;
  CHECK(dir.json(R"({"buffer": "7f"})", R"({"buffer": "120ms"})")["verdict"] == "same");
  CHECK(dir.json(R"({"buffer": "7f"})", R"({"buffer": "120ms"})", "--fps 144")["frames"] == 9);
  // With an air jump for every press, only the kind of a jump depends on coyote time.
  const nlohmann::json searched =
      dir.json(R"({"airJumps": "unlimited", "coyote": "2f"})", R"({"airJumps": "unlimited", "coyote": "9f"})");
  CHECK(searched["verdict"] == "same");
  CHECK(searched["searched"]["states"] > 10);
  const ProgramResult body = dir.diff("{}", R"({"body": {"gravity": 9}})");
  CHECK(body.exitCode == 0);
  CHECK_THAT(body.out, contains("These differ too, and were not searched: body.gravity."));
}

TEST_CASE("a search that runs out says how far it got", "[diff]") {
  const DiffDir dir;
  const std::string queue = R"({"queue": {"window": "2f", "actions": ["a"], "capacity": )";
  const nlohmann::json found = dir.json(queue + "64}}", queue + "63}}", "--effort quick");
  CHECK(found["verdict"] == "sameWithin");
  CHECK_THAT(found["bound"].get<std::string>(), contains("presses waiting at once"));
  CHECK(found["scenario"].is_null());
}

TEST_CASE("diff says what is wrong with its files", "[cli][diff]") {
  const DiffDir dir;
  CHECK_THAT(dir.diff("{}", R"({"bufer": "2f"})").err, contains(R"(new.config.json:1:2)"));
  CHECK_THAT(dir.diff("{}", R"({"queue": {"order": "priority"}})").err, contains("priority order needs queue.actions"));
  CHECK_THAT(dir.run({"diff", "old.config.json"}).err,
             contains("give two settings files, or one with --driver or --godot"));
}

TEST_CASE("times that are frames or milliseconds keep their trace, and get a warning and no advice", "[cli][diff]") {
  const TempDir dir;
  const auto [times, advice] = GENERATE(table<std::array<int, 3>, std::string>(
      {{{0, 1, 2}, "if t counts frames, leave it out, as each entry is one frame"},
       {{0, 5, 30}, R"("repeat": 5)"},
       {{0, 16, 33}, "apart; if t is in milliseconds, write 0.017 for 17"}}));
  dir.write("a.json", R"([{"t": )" + std::to_string(times[0]) + R"(, "grounded": true}, {"t": )" +
                          std::to_string(times[1]) + R"(, "jump": true}, {"t": )" + std::to_string(times[2]) +
                          R"(, "grounded": true}])");
  const ProgramResult result = dir.run({"run", "a.json"});
  CHECK(result.out == "0 1* 2\n");
  CHECK_THAT(result.err, contains(advice));
  CHECK_THAT(dir.run({"explain", "a.json"}).out, !contains("would have fired"));
  CHECK(dir.run({"run", "-"}, R"([{"repeat": 3}, {"t": 2, "jump": true}, {"repeat": 3}])").err.empty());
  CHECK(dir.run({"run", "-"}, R"({"fps": 1, "frames": [{"t": 0}, {"t": 1}, {"t": 2}]})").err.empty());
}

TEST_CASE("explain says how much a press that fired had to spare", "[cli][diff]") {
  const TempDir dir;
  dir.write("a.json", R"({"timeline": {"grounded": "...#.......#....", "jump": "#............#.."}})");
  const std::string text = dir.run({"explain", "a.json", "--set", "buffer=120ms", "--set", "coyote=2f"}).out;
  CHECK_THAT(text, contains("in the buffer; 4 frames to spare in `buffer`"));
  CHECK_THAT(text, contains("earlier; no frame to spare in `coyote`"));
  const ProgramResult json =
      dir.run({"explain", "a.json", "--format", "json", "--set", "buffer=5f", "--set", "boundary=exclusive"});
  CHECK(nlohmann::json::parse(json.out)[0]["spare"]["buffer"] == 1);
}

}  // namespace
}  // namespace feelsim::test
