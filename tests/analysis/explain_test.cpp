#include "feelsim/analysis/explain/explain.hpp"

#include "support/catch.hpp"
#include "support/play.hpp"

namespace feelsim::test {
namespace {

std::string toldOf(const Play& play, PressId id = 0) {
  RulesRunner runner;
  return describePress(play.trial, play.outcome, id, runner);
}

std::string told(std::string_view frames, std::string_view settings, PressId id = 0) {
  return toldOf(Play(frames, settings), id);
}

std::string causesOf(std::string_view frames, std::string_view settings) {
  const Play play(frames, settings);
  RulesRunner runner;
  std::string causes;
  explainPresses(play.trial, play.outcome, runner, [&](const Explanation& press) {
    causes.append(causes.empty() ? "" : " ").append(press.facts.cause ? nameOf(*press.facts.cause) : "-");
  });
  return causes;
}

TEST_CASE("A press that fired is told with its means and its wait", "[analysis]") {
  CHECK(told("jump+grounded", "") == "jump pressed on frame 0, fired at once from the ground");
  CHECK(told("jump -*3 grounded", "") ==
        "jump pressed on frame 0, fired on frame 4 from the ground; waited 4 frames (67 ms) in the buffer; 3 frames to "
        "spare in `buffer`");
  CHECK(told("grounded - jump", "") ==
        "jump pressed on frame 2, fired at once in coyote time; last on the ground 2 frames (33 ms) earlier; 4 frames "
        "to spare in `coyote`");
  CHECK(told("wall jump", "wallJumps=1 wallCoyote=1f") ==
        "jump pressed on frame 1, fired at once as a wall jump; last at a wall 1 frame (17 ms) earlier; no frame to "
        "spare in `wallCoyote`");
  CHECK(told("jump", "airJumps=1") == "jump pressed on frame 0, fired at once as an air jump");
  CHECK(told("left+busy -", "") ==
        "left pressed on frame 0, fired on frame 1; waited 1 frame (17 ms) in the queue; 18 frames to spare in "
        "`queue.window`");
}

TEST_CASE("An expired press is told with what it missed", "[analysis]") {
  CHECK(told("-*2 jump -*3 grounded", "buffer=0") ==
        "jump pressed on frame 2, lost; landed 4 frames (67 ms) later; `buffer` of 4f would have fired it");
  CHECK(told("grounded - jump - grounded", "buffer=0 coyote=0 boundary=exclusive") ==
        "jump pressed on frame 2, lost; last on the ground 2 frames (33 ms) earlier; landed 2 frames (33 ms) later; "
        "`buffer` of 3f or `coyote` of 3f would have fired it");
  CHECK(told("jump+grounded+busy*3 grounded", "buffer=1f") ==
        "jump pressed on frame 0, lost; free to act 3 frames (50 ms) later; `buffer` of 3f would have fired it");
  CHECK(told("jump+grounded grounded jump+grounded -", "buffer=0 takeoffGuard=5f", 1) ==
        "jump pressed on frame 2, lost; `takeoffGuard` hid the ground on frame 2, 2 frames (33 ms) after a jump; "
        "`takeoffGuard` of 1f would have fired it");
  CHECK(told("jump jump -", "buffer=0 airJumps=1", 1) ==
        "jump pressed on frame 1, lost; already jumped on frame 0; no air jump left; "
        "`airJumps` of 2 would have fired it");
  CHECK(told("jump+wall jump+wall -", "buffer=0 wallJumps=1", 1) ==
        "jump pressed on frame 1, lost; already jumped on frame 0; at a wall with no wall jump left; "
        "`wallJumps` of 2 would have fired it");
  CHECK(told("jump+wall -", "buffer=0") ==
        "jump pressed on frame 0, lost; in the air; at a wall, but `wallJumps` is 0");
  CHECK(told("wall - jump -", "buffer=0 wallJumps=1") ==
        "jump pressed on frame 2, lost; in the air; last at a wall 2 frames (33 ms) earlier; "
        "`wallCoyote` of 2f would have fired it");
  CHECK(told("left+right -", "queue.window=0f", 1) ==
        "right pressed on frame 0, lost; 1 other press fired first; `queue.window` of 1f would have fired it");
}

TEST_CASE("Every other way to lose a press has its words", "[analysis]") {
  CHECK(told("jump jump grounded", "") ==
        "jump pressed on frame 0, lost: the next press replaced it on frame 1; landed 2 frames (33 ms) later");
  CHECK(told("jump - grounded", "requireHold=true") ==
        "jump pressed on frame 0, lost: the button was up on frame 1; landed 2 frames (33 ms) later; "
        "`requireHold` of false would have fired it");
  CHECK(told("jump+paused grounded", "") == "jump pressed on frame 0, lost: the game was paused");
  CHECK(told("jump paused grounded", "") == "jump pressed on frame 0, lost: a pause dropped it on frame 1; in the air");
  CHECK(told("jump+grounded grounded reset", "latency=3") ==
        "jump pressed on frame 0, lost: a reset dropped it on frame 2, before it arrived; "
        "`latency` of 1f would have fired it");
  CHECK(told("left+right -", "queue.capacity=1") ==
        "left pressed on frame 0, lost: the queue was full on frame 0; `queue.capacity` of 2 would have fired it");
  CHECK(told("left+left -", "queue.consume=all", 1) ==
        "left pressed on frame 0, lost: an earlier press of the same key fired on frame 0 and cleared it; "
        "`queue.consume` of first would have fired it");
  CHECK(told("left+busy", "") ==
        "left pressed on frame 0, still waiting when the script ended; the character stayed busy");
  CHECK(told("jump", "latency=1") == "jump pressed on frame 0, still on its way when the script ended");
  std::string mashing;
  for (int i = 0; i < 1025; ++i) mashing += "jump+frozen ";
  CHECK(told(mashing + "-", "", 1024) ==
        "jump pressed on frame 1024 in hit-stop, lost: 1,024 presses were already on their way");
}

TEST_CASE("Each loss names its cause", "[analysis]") {
  CHECK(causesOf("jump - jump+busy - jump+grounded jump+grounded -", "buffer=0 takeoffGuard=3f") ==
        "airborne busy - takeoffGuard");
  CHECK(causesOf("jump jump - jump paused jump reset jump", "requireHold=true") ==
        "nextPress requireHold pause reset scriptEnded");
  CHECK(causesOf("up+left+left+right -", "queue.capacity=3 queue.consume=all queue.window=0f") ==
        "queueFull - consumed otherActions");
}

TEST_CASE("Ages are running frames from arrival", "[analysis]") {
  CHECK(told("frozen jump+frozen - frozen*3 - grounded", "buffer=0") ==
        "jump pressed on frame 1 in hit-stop, arrived on frame 2, lost; landed 2 running frames (33 ms) after it "
        "arrived; `buffer` of 2f would have fired it");
  CHECK(told("jump -*3 grounded", "buffer=0 latency=2") ==
        "jump pressed on frame 0, arrived on frame 2 after 2 frames of latency, lost; landed 2 frames (33 ms) after "
        "it arrived; `buffer` of 2f would have fired it");
  CHECK(told("jump - - grounded", "buffer=0 shift=1 tickRate=120") ==
        "jump pressed on tick 2 (shifted 1 frame later), lost; landed 4 ticks (33 ms) later; "
        "`buffer` of 4f would have fired it");
}

TEST_CASE("An action's own window is the one suggested", "[analysis]") {
  Settings settings;
  settings.actions = {{{"up", {}, {}}, {"left", Duration::frames(1), {}}}};
  CHECK(toldOf(Play(scriptFrom("left+busy*3 -"), settings)) ==
        "left pressed on frame 0, lost; free to act 3 frames (50 ms) later; "
        "`queue.actions.left.window` of 3f would have fired it");
}

TEST_CASE("An edge is pointed out only where it decided the press", "[analysis]") {
  const auto edgeOf = [](const std::string& setting) {
    return endsWith("; exactly on the edge of `" + setting + "`, where floating point could go either way");
  };
  for (const std::string boundary : {" boundary=inclusive", " boundary=exclusive"}) {
    CHECK_THAT(told("jump -*2 grounded", "buffer=50ms" + boundary), edgeOf("buffer"));
    CHECK_THAT(told("grounded -*5 jump", "coyote=0.1" + boundary), edgeOf("coyote"));
    CHECK_THAT(told("wall -*2 jump", "wallJumps=1 wallCoyote=50ms" + boundary), edgeOf("wallCoyote"));
    CHECK_THAT(told("left+busy*3 -", "queue.window=50ms" + boundary), edgeOf("queue.window"));
  }
  CHECK_THAT(told("jump -*2 grounded", "buffer=3f"), !contains("edge"));
  CHECK_THAT(told("jump -*2 grounded", "buffer=50.001ms"), !contains("edge"));
  CHECK_THAT(told("jump -*5 grounded", "buffer=50ms boundary=exclusive"), !contains("edge"));
}

}  // namespace
}  // namespace feelsim::test
