#include "feelsim/format/scenario/scenario_reader.hpp"
#include "support/catch.hpp"
#include "support/play.hpp"

namespace feelsim::test {
namespace {

Play playHeld(const std::string& frames, const std::string& config) {
  Warnings warnings;
  const Scenario scenario = parseScenario("held.json", R"({"frames": [{}], "config": {)" + config + "}}", warnings);
  return {scriptFrom(frames), resolveSettings(scenario.config)};
}

std::string oneCommand(const std::string& input) {
  return R"("commands": [{"name": "it", "input": ")" + input + "\"}]";
}

const std::string tapOrHold =
    R"("commands": [{"name": "tap", "input": "[b]<4f ]b["}, {"name": "hold", "input": "[b]4f"}])";
const std::string repeating = R"("queue": {"actions": [{"key": "x", "repeatAfter": "4f", "repeatEvery": "2f"}]})";

TEST_CASE("a press of any length is a tap or a hold, and never both", "[sim]") {
  const int frames = GENERATE(range(1, 8));
  const int latency = GENERATE(0, 3);
  const auto on = [&](int frame) { return std::to_string(frame + latency); };
  CHECK(playHeld("_b*" + std::to_string(frames) + " -*9", tapOrHold + R"(, "latency": )" + std::to_string(latency))
            .actions() == on(0) + ":b " + (frames < 4 ? on(frames) + ":tap" : on(4) + ":hold"));
}

TEST_CASE("a hold counts running time from its own press", "[sim]") {
  CHECK(playHeld("_b*2 _b+frozen*9 _b*3", tapOrHold).actions() == "0:b 13:hold");
  CHECK(playHeld("_b*2 _b+paused _b*9 -", tapOrHold).actions() == "0:b");
  CHECK(playHeld("_b*2 _b+reset _b*9 -", tapOrHold).actions() == "0:b");
  CHECK(playHeld("_b*3 b _b*4", tapOrHold).actions() == "0:b 3:b 7:hold");
  CHECK(playHeld("_b*9", R"("commands": [{"name": "one", "input": "[b]2f"}, {"name": "two", "input": "[b]100ms"}])")
            .actions() == "0:b 2:one 6:two");
}

TEST_CASE("a release picks the first charge that it has reached", "[sim]") {
  const std::string levels =
      R"("commands": [{"name": "big", "input": "[b]6f ]b["}, {"name": "small", "input": "[b]3f ]b["}])";
  CHECK(playHeld("_b*2 -", levels).actions() == "0:b");
  CHECK(playHeld("_b*3 -", levels).actions() == "0:b 3:small");
  CHECK(playHeld("_b*6 -", levels).actions() == "0:b 6:big");
}

TEST_CASE("charges in a row must each be full, in turn and in time", "[sim]") {
  const auto fired = [](const std::string& frames) { return playHeld(frames, oneCommand("[4]3f [6]20f 5")).actions(); };
  CHECK(fired("_left*3 _right*20 -") == "23:it");
  CHECK(fired("_left*3 -*15 _right*20 -") == "38:it");
  CHECK(fired("_left*3 _right+_down*10 _right*10 -") == "23:it");
  CHECK(fired("_left*2 _right*20 -").empty());
  CHECK(fired("_left*3 _right*19 -").empty());
  CHECK(fired("_left*3 -*16 _right*20 -").empty());
  CHECK(fired("_right*20 _left*3 -").empty());
  CHECK(fired("_left*3 _right*20 - _right*20 -") == "23:it");
}

TEST_CASE("jump with a button is the command and no jump, in either order", "[sim]") {
  const std::string input = GENERATE("jump+a", "a+jump");
  const auto [frames, action] =
      GENERATE(table<std::string, std::string>({{"grounded+jump+a grounded*4", "0:it"},
                                                {"grounded+jump grounded grounded+a grounded*4", "2:it"},
                                                {"grounded+a grounded+jump grounded*4", "1:it"}}));
  CAPTURE(input, frames);
  const Play play = playHeld(frames, oneCommand(input));
  CHECK(play.actions() == action);
  CHECK(play.outcome.jumps.empty());
  CHECK(play.outcome.metrics.jump.presses == 0);
  CHECK(play.outcome.metrics.action.presses == 1);
}

TEST_CASE("jump waits for the other button only where a command names it", "[sim]") {
  CHECK(playHeld("grounded+jump grounded*4", oneCommand("jump+a")).outcome.jumps.at(0).frame == 2);
  CHECK(playHeld("grounded+a+jump grounded*4", oneCommand("a+b")).outcome.jumps.at(0).frame == 0);
}

TEST_CASE("a key repeats for as long as it stays down", "[sim]") {
  CHECK(playHeld("_x*9 -*3", repeating).actions() == "0:x 4:x 6:x 8:x");
  CHECK(playHeld("_x*8 -*3", repeating).actions() == "0:x 4:x 6:x");
  CHECK(playHeld("_x*5 - _x*5", repeating).actions() == "0:x 4:x 6:x 10:x");
  CHECK(playHeld("_x*7 -*4", repeating + R"(, "latency": 2)").actions() == "2:x 6:x 8:x");
  CHECK(playHeld("_x*2 _x+frozen*5 _x*3", repeating).actions() == "0:x 9:x");
  CHECK(playHeld("_x*2 _x+paused _x*9", repeating).actions() == "0:x");
  CHECK(playHeld("_x*7", R"("queue": {"actions": [{"key": "x", "repeatEvery": "3f"}]})").actions() == "0:x 3:x 6:x");
  CHECK(playHeld("_x*3", R"("queue": {"actions": [{"key": "x", "repeatAfter": "0f"}]})").actions() == "0:x 1:x 2:x");
}

TEST_CASE("a repeat meets a fate as any press does", "[sim]") {
  const Play play = playHeld(
      "_x*7 -*9", R"("queue": {"window": "1f", "actions": [{"key": "x", "busy": "6f", "repeatEvery": "3f"}]})");
  CHECK(play.actions() == "0:x 6:x");
  CHECK(play.outcome.metrics.action.presses == 3);
  CHECK(play.outcome.metrics.action.with(Fate::expired) == 1);
}

}  // namespace
}  // namespace feelsim::test
