#include <algorithm>
#include <array>

#include "feelsim/base/number.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/random_script.hpp"

namespace feelsim::test {
namespace {

/// A playtest log at 60 fps, built from stretches of 40 frames in the air and 40 on the ground.
class PlayLog {
 public:
  /// Presses count from the first frame in the air, so 0 is one frame late and 39 is one frame early.
  PlayLog& fall(const std::vector<int>& presses, const std::vector<int>& jumps = {}) {
    const std::size_t start = rows_.size();
    rows_.resize(start + 40, {0, 0, 0});
    rows_.resize(start + 80, {1, 0, 0});
    for (const int press : presses) rows_[start - 40 + static_cast<std::size_t>(40 + press)][1] = 1;
    for (const int jump : jumps) rows_[start - 40 + static_cast<std::size_t>(40 + jump)][2] = 1;
    return *this;
  }

  std::string csv(bool withJumped = false) const {
    std::string text = withJumped ? "t,grounded,jump,jumped\n" : "t,grounded,jump\n";
    double frame = 0;
    for (const auto& row : rows_) {
      text += formatNumber(frame++ / 60) + ',' + std::to_string(row[0]) + ',' + std::to_string(row[1]);
      text += withJumped ? ',' + std::to_string(row[2]) + '\n' : "\n";
    }
    return text;
  }

 private:
  std::vector<std::array<int, 3>> rows_{40, {1, 0, 0}};
};

/// Early by 1 to 5 frames and late by 1 to 3, with one stray press in each 20.
PlayLog sloppyPlay() {
  PlayLog log;
  for (int i = 0; i < 19; ++i) log.fall({39 - i % 5}).fall({i % 3});
  return log.fall({28}).fall({9});
}

std::string tuned(const std::string& csv, std::vector<std::string> arguments = {}) {
  const TempDir dir;
  arguments.insert(arguments.begin(), {"tune", dir.write("play.csv", csv), "--format", "json"});
  const ProgramResult result = dir.run(arguments);
  INFO(result.err);
  REQUIRE(result.exitCode == 0);
  return result.out;
}

TEST_CASE("tune finds the smallest windows that rescue the share", "[cli][tune]") {
  const std::string csv = sloppyPlay().csv();
  const std::string json = tuned(csv);
  CHECK_THAT(json, contains(R"("buffer":{"ms":84,"frames":5,"nearMisses":20,"rescued":19,"rescuedByFrames":19,)"));
  CHECK_THAT(json, contains(R"("coyote":{"ms":50,"frames":3,"nearMisses":20,"rescued":19,"rescuedByFrames":19,)"));
  CHECK_THAT(json,
             contains(R"("histogram":[{"upToMs":17,"count":7},{"upToMs":34,"count":6},{"upToMs":50,"count":6},)"));
  CHECK_THAT(json, contains(R"("confident":true,"warnings":[])"));
  for (const char* share : {"95", "95%", "0.95"}) {
    CHECK_THAT(tuned(csv, {"--rescue", share}), contains(R"("rescue":0.95,)") && contains(R"("ms":84,)"));
  }
  CHECK_THAT(tuned(csv, {"--rescue", "100"}), contains(R"("buffer":{"ms":200,"frames":12,)"));
  CHECK_THAT(tuned(csv, {"--near", "6f"}), contains(R"("early":19,"late":19,"retried":0,"midAir":2,)"));
}

TEST_CASE("tune works with the settings given", "[cli][tune]") {
  const std::string csv = sloppyPlay().csv();
  CHECK_THAT(tuned(csv, {"--set", "boundary=exclusive"}), contains(R"("coyote":{"ms":51,"frames":4,)"));
  CHECK_THAT(tuned(csv, {"--set", "latency=2"}), contains(R"("coyote":{"ms":84,"frames":5,)"));
  CHECK_THAT(tuned(csv, {"--set", "airJumps=1"}), contains(R"("accepted":40,)"));
  CHECK_THAT(tuned(csv, {"--set", "coyote=3f"}), contains(R"("early":20,"late":1,)"));
}

TEST_CASE("the settings that tune saves rescue the presses", "[cli][tune]") {
  const TempDir dir;
  dir.write("play.csv", sloppyPlay().csv());
  REQUIRE(dir.run({"tune", "play.csv", "--set", "latency=1", "-o", "tuned.config.json"}).exitCode == 0);
  // The latency lands four early presses, and 95% of the other 16 is all of them.
  CHECK(dir.read("tuned.config.json") == "{\n  \"buffer\": \"184ms\",\n  \"coyote\": \"67ms\",\n  \"latency\": 1\n}\n");
  const std::string trace = dir.run({"run", "play.csv", "--config", "tuned.config.json"}).out;
  CHECK(std::count(trace.begin(), trace.end(), '^') == 39);
}

TEST_CASE("a press after a jump is no coyote miss, however long the crouch", "[cli][tune]") {
  const int crouch = GENERATE(1, 4, 8);
  const std::string json = tuned(PlayLog().fall({-crouch, 3}).fall({3}).csv());
  CHECK_THAT(json, contains(R"("early":0,"late":1,"retried":0,"midAir":1,)"));
  CHECK((json.find("secondJumps") != std::string::npos) == (crouch > 1));
}

TEST_CASE("tune counts retried presses apart", "[cli][tune]") {
  CHECK_THAT(tuned(PlayLog().fall({35, 43}).csv()), contains(R"("early":0,"late":0,"retried":1,)"));
  CHECK_THAT(tuned(PlayLog().fall({30, 38}).csv()), contains(R"("retried":1,)") && contains(R"("buffer":{"ms":34,)"));
  CHECK_THAT(tuned(PlayLog().fall({1, 9}).csv()), contains(R"("retried":1,)") && contains(R"("coyote":{"ms":34,)"));
}

TEST_CASE("tune recovers a game's windows and latency from its jumps", "[cli][tune]") {
  Random random(static_cast<std::uint64_t>(GENERATE(1, 2, 3, 4)));
  const int buffer = random.between(0, 7);
  const int coyote = random.between(0, 7);
  const int latency = random.between(0, 4);
  PlayLog log;
  int jumps = 0;
  for (int i = 0; i < 200; ++i) {
    const int arrival = random.chance(50) ? random.between(-1, 9) : random.between(30, 42);
    std::vector<int> jump;
    if (arrival < coyote) jump.push_back(arrival);
    if (arrival >= 40 - buffer) jump.push_back(std::max(arrival, 40));
    jumps += static_cast<int>(jump.size());
    log.fall({arrival - latency}, jump);
  }
  const auto exactly = [](const std::string& name, int frames) {
    const std::string text = std::to_string(frames) + "f\"";
    return contains('"' + name + R"(":{"least":")" + text + R"(,"most":")" + text);
  };
  const std::string json = tuned(log.csv(true));
  CHECK_THAT(json, exactly("buffer", buffer) && exactly("coyote", coyote) && exactly("latency", latency));
  CHECK_THAT(json, contains(R"("disagreements":0,)") && contains("\"accepted\":" + std::to_string(jumps) + ','));
}

TEST_CASE("tune gives the range that matches, and the frames that disagree", "[cli][tune]") {
  const TempDir dir;
  dir.write("play.csv", PlayLog().fall({38}, {40}).fall({34}).fall({1}, {1}).fall({50}).fall({}, {60}).csv(true));
  const std::string text = dir.run({"tune", "play.csv"}).out;
  CHECK_THAT(text, contains("buffer   2f to 5f match equally\n") && contains("coyote   2f or more"));
  CHECK_THAT(text, contains("play.csv frame 330: only the rules jumped\n") &&
                       contains("play.csv frame 420: only the game jumped\n"));
  CHECK_THAT(text, contains("2 jumped, 2 lost") && contains("match this game poorly"));
}

TEST_CASE("tune keeps a window whose limit the log does not show, and saves the rest in one unit", "[cli][tune]") {
  const TempDir dir;
  const auto savedFrom = [&](const PlayLog& log) {
    dir.write("play.csv", log.csv(true));
    return dir.run({"tune", "play.csv", "-o", "-"}).out;
  };
  // Every early press was saved, while the game's coyote time is seen to end after 2 frames.
  const std::string generous = savedFrom(PlayLog().fall({}).fall({35}, {40}).fall({1}, {1}).fall({2}));
  CHECK_THAT(generous,
             contains("buffer  keep the game's own") && contains(R"("coyote": "3f")") && !contains(R"("buffer")"));
  // Here there is no buffer, and so nothing to say which unit that would have.
  const std::string none = savedFrom(PlayLog().fall({}).fall({39}).fall({1}, {1}).fall({2}));
  CHECK_THAT(none, contains(R"("buffer": "1f")") && contains(R"("coyote": "3f")"));
}

TEST_CASE("tune finds the wall jumps that a log shows, unless the game is said to have none", "[cli][tune]") {
  const TempDir dir;
  // Every 60 frames the player touches a wall, and presses jump two frames after it. Only every other press jumps.
  std::string log = "t,grounded,wall,jump,jumped\n";
  for (int frame = 0; frame < 480; ++frame) {
    const bool presses = frame % 60 == 52;
    log += formatNumber(frame / 60.0);
    for (const bool isOn : {frame % 120 < 5, frame % 60 == 50, presses, presses && frame % 120 < 60})
      log += isOn ? ",1" : ",0";
    log += '\n';
  }
  dir.write("play.csv", log);
  const std::string text = dir.run({"tune", "play.csv"}).out;
  CHECK_THAT(text,
             contains("wallJumps   1\n") && contains("wallCoyote  2f") && contains("4 of its 4 jumps, and add none"));
  CHECK_THAT(dir.run({"tune", "play.csv", "--set", "wallJumps=0"}).out, contains("match this game poorly"));
}

TEST_CASE("tune says when not to trust it", "[cli][tune]") {
  const auto doubts = [](const std::string& code) {
    return contains(R"("confident":false,"warnings":[{"code":")" + code);
  };
  PlayLog airJumps = sloppyPlay();
  PlayLog loggedLate;
  PlayLog mashing;
  for (int i = 0; i < 30; ++i) {
    airJumps.fall({-1, 20});
    loggedLate.fall({0});
    mashing.fall({25 + i % 15});
  }
  CHECK_THAT(tuned(PlayLog().fall({38}).csv()), doubts("smallSample"));
  CHECK_THAT(tuned(PlayLog().csv()), doubts("smallSample"));
  CHECK_THAT(tuned(airJumps.csv()), doubts("airJumps"));
  CHECK_THAT(tuned(loggedLate.csv()), doubts("loggedAfterMove"));
  CHECK_THAT(tuned(mashing.csv()), doubts("nearLimit"));
}

TEST_CASE("tune pools its recordings", "[cli][tune]") {
  const TempDir dir;
  dir.write("a.csv", PlayLog().fall({38}).csv());
  dir.write("b.csv", PlayLog().fall({36}).csv());
  CHECK_THAT(dir.run({"tune", "a.csv", "b.csv"}).out, contains("67ms rescues 2 of 2 early presses"));
}

TEST_CASE("tune refuses bad options, and touches no file", "[cli][tune]") {
  const TempDir dir;
  dir.write("play.csv", sloppyPlay().csv());
  for (const std::string options : {"--rescue 0 -o x.json", "--rescue 101 -o x.json", "--rescue most -o x.json",
                                    "--near 250 -o x.json", "--near 0 -o x.json", "-o play.csv", "-o no/x.json"}) {
    INFO(options);
    const ProgramResult result = dir.shell("feelsim tune play.csv " + options);
    CHECK(result.exitCode == 2);
    CHECK(result.out.empty());
    CHECK_FALSE(dir.exists("x.json"));
  }
  CHECK(dir.read("play.csv") == sloppyPlay().csv());
}

TEST_CASE("-o never costs an input, a scenario or a saved setting", "[cli][tune]") {
  const TempDir dir;
  const std::vector<std::pair<std::string, std::string>> files{{"play.csv", "t,grounded,jump\n0,0,1\n0.05,1,0\n"},
                                                               {"scene.json", "[{}]"},
                                                               {"game.config.json", R"({"airJumps": 1})"}};
  for (const auto& [name, text] : files) dir.write(name, text);
  for (const char* line :
       {"sweep play.csv -o ./play.csv", "sweep play.csv --config game.config.json -o game.config.json",
        "tune play.csv -o play.csv", "tune play.csv -o scene.json", "tune play.csv -o game.config.json"}) {
    CAPTURE(line);
    const ProgramResult result = dir.shell(std::string("feelsim ") + line);
    CHECK(result.exitCode == 2);
    CHECK_THAT(result.err, startsWith("-o: "));
    for (const auto& [name, text] : files) CHECK(dir.read(name) == text);
  }
  CHECK(dir.shell("feelsim tune play.csv --config game.config.json -o game.config.json").exitCode == 0);
  CHECK_THAT(dir.read("game.config.json"), contains(R"("airJumps": 1)") && contains("buffer"));
}

TEST_CASE("a jumped column that is never true is no evidence", "[cli][tune]") {
  const ProgramResult result =
      runProgram({"tune", "-", "--format", "json"}, sourceDir(), "t,grounded,jump,jumped\n0,0,1,0\n0.05,1,0,0\n");
  CHECK_THAT(result.out, contains("noGameJumps") && !contains(R"("confident":true)"));
}

TEST_CASE("a saved file keeps a jump that a hitch made longer than its frames", "[cli][tune]") {
  const TempDir dir;
  dir.write("play.csv",
            "t,grounded,jump,jumped\n0,1,0,0\n0.016,1,0,0\n0.033,0,0,0\n0.09,0,0,0\n0.106,0,1,1\n0.123,0,0,0\n");
  CHECK_THAT(dir.shell("feelsim tune play.csv --set coyote=3f -o t.config.json").out,
             contains("coyote  90ms; in frames, 3f"));
  CHECK_THAT(dir.shell("feelsim run play.csv --config t.config.json").out, contains("4*^"));
}

TEST_CASE("tune finds an action's window, and saves it beside the rest of the queue", "[cli][tune]") {
  std::string csv = "grounded,busy,keys\n";
  for (int stun = 0; stun < 100; ++stun) {
    for (int frame = 0; frame < 60; ++frame) {
      csv.append(frame < 40 ? "1,1," : "1,0,").append(frame == 39 - stun % 5 ? "dodge\n" : "\n");
    }
  }
  const TempDir dir;
  dir.write("play.csv", csv);
  dir.write("game.config.json",
            R"({"queue": {"capacity": 2, "actions": [{"key": "dodge", "window": "2f", "busy": "3f"}, "kick"]}})");
  const ProgramResult result =
      dir.shell("feelsim tune play.csv --fps 60 --config game.config.json -o game.config.json --plot t.svg");
  CHECK_THAT(result.out, contains("dodge  84ms; in frames, 5f\n") && !contains("Warnings"));
  CHECK_THAT(
      dir.read("game.config.json"),
      contains(R"("queue": {"capacity":2,"actions":[{"key":"dodge","window":"5f","busy":"3f"},{"key":"kick"}]})"));
  CHECK_THAT(dir.read("t.svg"), contains("dodge: early presses") && contains("now 2f") && contains("advised 5f"));
}

}  // namespace
}  // namespace feelsim::test
