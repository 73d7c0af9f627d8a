// Dashes, drops, springs, ladders and speed on slopes.
#include "world/world_play.hpp"

namespace feelsim::test {
namespace {

const std::string oneWayShelf = R"({"tiles": [".P.", "===", "...", "###"]})";
const std::string ladderRoom = R"({"tiles": ["......", "#H####", ".H....", ".H....", "######"], "start": [1.5, 1]})";

std::string dashFrames(const Play& play) {
  std::vector<std::string> frames;
  frames.reserve(play.outcome.dashes.size());
  for (const DashEvent& dash : play.outcome.dashes) frames.push_back(std::to_string(dash.frame));
  return join(frames, " ");
}

TEST_CASE("down with jump drops through a one-way platform, and through nothing else", "[world]") {
  const std::string frames = "_down+jump -*2 jump -*40";
  const WorldPlay drop(oneWayShelf, frames,
                       GENERATE(as<std::string>(), "", exactArc, "latency=3 ") + "body.dropThrough=true");
  CHECK(drop.jumps().empty());
  CHECK(drop.outcome.metrics.jumps() == 0);
  CHECK(drop.last().position.y == 1);
  CHECK(WorldPlay(oneWayShelf, frames).jumps() == "0:ground");
  CHECK(WorldPlay(R"({"tiles": [".P.", "==#"], "solids": [{"x": 1.7, "y": 0, "width": 1, "height": 1}]})", frames,
                  "body.dropThrough=true")
            .jumps() == "0:ground");
}

TEST_CASE("dashes are counted apart from air jumps, and come back on landing", "[world]") {
  const WorldPlay play(flatWorld, "jump - jump - dash - dash -*60 jump dash", "dashes=1 buffer=0");
  CHECK(play.jumps() == "0:ground 67:ground");
  CHECK(dashFrames(play) == "4 68");
  CHECK(dashFrames(WorldPlay(skyWorld, "dash - dash - dash", "dashes=unlimited")) == "0 2 4");
  CHECK(dashFrames(WorldPlay(skyWorld, "dash", "dashes=0 airJumps=1")).empty());
}

TEST_CASE("a listed dash waits until the body can dash, unless dashes are air jumps", "[world]") {
  const std::string frames = "- dash jump -*3";
  const WorldPlay waits(flatWorld, frames, "dashes=1 queue.actions=dash");
  CHECK(waits.trace() == "0 1*dash 2*^ 3^dash 4 5");
  CHECK(dashFrames(waits) == "3");
  CHECK(WorldPlay(flatWorld, frames, "airJumps=1 queue.actions=dash").trace() == "0 1 2*^ 3 4 5");
}

TEST_CASE("a ground dash keeps its speed for its time, and goes on over an edge", "[world]") {
  const std::string settings = GENERATE(as<std::string>(), "", exactArc) + "dashes=1 body.groundDash=true";
  const WorldPlay play(flatWorld, "dash -*8", settings);
  CHECK(play.last().position.x == about(15 * 0.15));
  CHECK(play.states() == "dash");
  const WorldPlay off(R"({"tiles": ["P...", "#..."]})", "dash -*8", settings);
  CHECK(off.last().position.x == about(0.5 + 15 * 0.15));
  CHECK(off.last().position.y == 1);
  CHECK(WorldPlay(flatWorld, "dash -*9", settings + " body.dashEndScale=0.2 body.groundFriction=0").last().velocity.x ==
        about(3));
}

TEST_CASE("an aimed dash goes as far in each of eight directions", "[world]") {
  const auto [keys, x, y] = GENERATE(table<std::string, int, int>({{"", 1, 0},
                                                                   {"+_left", -1, 0},
                                                                   {"+_up", 0, 1},
                                                                   {"+_down", 0, -1},
                                                                   {"+_up+_left", -1, 1},
                                                                   {"+_up+_right", 1, 1},
                                                                   {"+_down+_left", -1, -1},
                                                                   {"+_down+_right", 1, -1}}));
  const WorldPlay play(skyWorld, "dash" + keys + " -*8", "dashes=1 body.dashAim=held body.maxFallSpeed=1");
  const double length = 15 * 0.15 / std::sqrt(x * x + y * y);
  CHECK(play.last().position.x == about(x * length));
  CHECK(play.last().position.y == about(1000 + y * length));
  CHECK(play.actions().empty());
}

TEST_CASE("an air jump has a cut of its own, and a fall a gravity of its own", "[world]") {
  const std::string settings = exactArc + "body.holdGravity=1 airJumps=1 ";
  CHECK(WorldPlay(skyWorld, "jump -*40", settings + "body.airJumpCut=1").body().apex == about(1000 + 9.6 * 9.6 / 50));
  CHECK(WorldPlay(skyWorld, "jump -*40", settings + "body.releaseCut=0").body().apex < 1000.2);
  CHECK(WorldPlay(flatWorld, "jump -*40", settings + "body.airJumpCut=1").body().apex < 1);
  const WorldPlay heavy(flatWorld, "jump -*90", exactArc + plainJump + "body.fallGravity=4");
  CHECK(heavy.body().apex == about(2.88));
  CHECK(heavy.body().airTime == about(0.48 + 0.24, 0.005));
}

TEST_CASE("a spring throws the body from where it meets it, on the floor, in it or from above", "[world]") {
  const auto [world, from] = GENERATE(table<std::string, double>(
      {{R"({"tiles": ["P.S.....", "########"]})", 1},
       {R"({"tiles": ["P.......", "##S#####"]})", 1},
       {R"({"start": [0, 9], "solids": [{"x": -9, "y": 0, "width": 30, "height": 0.01, "type": "spring"}]})", 0.01}}));
  const WorldPlay play(world, "_right*120", exactArc + "body.springSpeed=25");
  CHECK(play.body().apex == about(from + 12.5));
  CHECK(play.events().find("land") == std::string::npos);
  CHECK(std::count_if(play.outcome.flags.begin(), play.outcome.flags.end(),
                      [](FrameFlags f) { return (f & flag::bounce) != 0; }) == 1);
}

TEST_CASE("a spring leaves no coyote time, and gives back air jumps and dashes", "[world]") {
  CHECK(WorldPlay(R"({"tiles": ["P.S.....", "########"]})", "_right*11 jump -*9").jumps().empty());
  const WorldPlay play(
      R"({"start": [0, 1], "solids": [{"x": -50, "y": 0, "width": 99, "height": 0.5, "type": "spring"}]})",
      "jump dash -*40 jump dash", "airJumps=1 dashes=1");
  CHECK(play.jumps() == "0:air 42:air");
  CHECK(dashFrames(play) == "1 43");
}

TEST_CASE("a ladder is climbed both ways, holds the body, and has a top to stand on", "[world]") {
  const double fps = GENERATE(30.0, 60.0, 144.0);
  const std::string integrator = GENERATE(as<std::string>(), "", exactArc);
  const auto after = [&](const std::string& frames) { return WorldPlay(ladderRoom, frames, integrator, fps); };
  const std::string part = lasting("_up", 1.0 / 3, fps);
  CHECK(after(part + " -*50").last().position.y == about(1 + 5.0 / 3));
  const WorldPlay top = after(lasting("_up", 1, fps) + " -*30");
  CHECK(top.last().position.y == about(4));
  CHECK(top.states() == "climb land idle");
  CHECK(top.actions().empty());
  const WorldPlay back = after(lasting("_up", 1, fps) + ' ' + lasting("_down", 1, fps));
  CHECK(back.last().position.y == about(1));
  CHECK(back.states() == "climb land idle climb land idle");
}

TEST_CASE("a body jumps off a ladder, steps off its side, and finds the hole above it", "[world]") {
  const WorldPlay jump(ladderRoom, "_up*10 _up+jump*3");
  CHECK(jump.jumps() == "10:ground");
  CHECK(jump.states() == "climb jump");
  CHECK(WorldPlay(ladderRoom, "_up*10 _right*11 -*40").last().position.y == 1);
  CHECK(WorldPlay(ladderRoom, "_right*4 _up*70").last().position.y == about(4));
  CHECK(WorldPlay(flatWorld, "up").actions() == "0:up");
}

TEST_CASE("speed can be kept along a slope", "[world]") {
  const std::string hill = R"({"solids": [{"x": 0.3, "y": 0, "width": 40, "height": 30, "type": "slopeUp"}]})";
  const WorldPlay play(hill, "_right*60", GENERATE(as<std::string>(), "", exactArc) + "body.slopeSpeed=along");
  CHECK(play.last().position.x == about(8 * 0.8));
  CHECK(play.last().position.y == about(8 * 0.6));
  CHECK(std::hypot(play.last().velocity.x, play.last().velocity.y) == about(8));
}

TEST_CASE("a slide down a shallow slope is no faster than a fall from the same height", "[world]") {
  const WorldPlay play(
      R"({"start": [-50, 5.1], "solids": [{"x": -100, "y": 0, "width": 100, "height": 10, "type": "slopeUp"}]})",
      "-*120", "body.maxSlope=1 body.airDrag=0");
  for (const BodySample& body : play.outcome.bodies) {
    CHECK(std::hypot(body.velocity.x, body.velocity.y) <= std::sqrt(50 * (5.1 - body.position.y)) + 0.5);
  }
  // Half of g sin cos t², from the moment that it lands.
  CHECK(play.last().position.x == about(-50 - 12.5 * 0.1 / 1.01 * 4, 0.2));
}

TEST_CASE("the celeste-movement preset has the game's speeds", "[world]") {
  const std::string preset = "preset=celeste-movement";
  CHECK(WorldPlay(flatWorld, "_right*30", preset).last().velocity.x == about(90.0 / 8));
  CHECK(WorldPlay(flatWorld, "dash -*8", preset).last().position.x == about(240 * 0.15 / 8));
  // 105 for 0.2 s, then down to 40 at 900 and to rest at 450.
  CHECK(WorldPlay(flatWorld, "jump+_jump _jump*60", exactArc + preset).body().apex ==
        about((21 + (105 * 105 - 1600) / 1800.0 + 1600 / 900.0) / 8));
}

}  // namespace
}  // namespace feelsim::test
