// What the body does at platforms, slopes, corners, hazards and goals.
#include <cmath>

#include "feelsim/base/number.hpp"
#include "world/world_play.hpp"

namespace feelsim::test {
namespace {

/// A floor, with a ramp of this angle that rises to the right from x = 1.
std::string rampOf(double degrees) {
  const double height = 50 * std::tan(degrees * 3.141592653589793 / 180);
  return R"({"solids": [{"type": "slopeUp", "x": 1, "y": 0, "width": 50, "height": )" + formatNumber(height) + "}]}";
}

TEST_CASE("platforms hold the body, stop its head and stop its side", "[world]") {
  CHECK(WorldPlay(R"({"tiles": ["P", ".", "#", "."]})", "-*60").last().position.y == 2);
  CHECK(WorldPlay(R"({"tiles": ["#", ".", "P", "#"]})", "jump*60").body().apex == about(2.1));
  CHECK(WorldPlay(R"({"tiles": ["#", ".", "P", "#"]})", "jump*60", "body.height=1.5").body().apex == about(1.5));
  CHECK(WorldPlay(R"({"tiles": ["P.#", "###"]})", "_right*60").last().position.x == about(1.7));
  CHECK(WorldPlay(R"({"tiles": ["P.#", "###"]})", "_right*60", "body.width=0.2").last().position.x == about(1.9));
  CHECK(WorldPlay(R"({"tiles": ["P.#", "###"], "tileSize": 2})", "_right*60").last().position.x == about(3.7));
}

TEST_CASE("a body as large as a tile fits through a gap of one", "[world]") {
  const std::string full = "body.width=1 body.height=1";
  CHECK(WorldPlay(R"({"tiles": ["#####", "P...#", "#####"]})", "_right*60", full).last().position.x == about(3.5));
  CHECK(WorldPlay(R"({"tiles": ["#P#", "#.#", "#.#", "###"]})", "_left*120", full).last().position.y == about(1));
}

TEST_CASE("no speed passes through a thin wall or platform", "[world]") {
  const double fps = GENERATE(1.0, 60.0, 1000.0);
  const std::string fast = GENERATE(as<std::string>(), "", exactArc) + "body.runSpeed=1e6 body.gravity=1e6";
  const std::string wall = R"({"solids": [{"x": 9, "y": 0, "width": 0.001, "height": 1}]})";
  const std::string shelf =
      R"({"start": [0, 99], "solids": [{"type": "oneWay", "x": -1, "y": 4.999, "width": 2, "height": 0.001}]})";
  CHECK(WorldPlay(wall, "_right*50", fast, fps).last().position.x == about(8.7));
  CHECK(WorldPlay(shelf, "-*50", fast, fps).last().position.y == about(5));
}

TEST_CASE("a one-way platform stops only a fall from above", "[world]") {
  const std::string shelf = R"({"tiles": ["=", "P", "#"]})";
  const WorldPlay through(shelf, "jump*120");
  CHECK(through.body().apex == about(4.8556, 5e-5));
  CHECK(through.last().position.y == 3);
  CHECK(WorldPlay(shelf, "jump*3 -*120").last().position.y == 1);
  CHECK(WorldPlay(R"({"tiles": ["P=...", "#####"]})", "_right*30").body().distance == about(4));
}

TEST_CASE("the body keeps the ground and its direction over hills and through valleys", "[world]") {
  const double fps = GENERATE(2.0, 30.0, 60.0, 144.0);
  const std::string integrator = GENERATE(as<std::string>(), "", exactArc);
  const int way = GENERATE(-1, 1);
  const std::string hills = R"({"floor": true, "tiles": ["../\\..../#\\...../#\\..../\\..",
                                                          "./##\\/\\/###\\.P./###\\/\\/##\\."]})";
  const WorldPlay play(hills, lasting(way > 0 ? "_right" : "_left", 2, fps), integrator, fps);
  CAPTURE(fps, integrator, way);
  CHECK(play.events() == "end");
  CHECK(play.body().distance == about(16 * way));
  CHECK(play.last().position.y == about(0));
  if (fps >= 30) CHECK(play.body().apex == about(2));
  for (const BodySample& sample : play.outcome.bodies) CHECK(sample.velocity.x == 8 * way);
}

TEST_CASE("a slope is walkable up to maxSlope, and the body stands still on it", "[world]") {
  const double degrees = GENERATE(1.0, 30.0, 45.0, 70.0);
  const WorldPlay play(rampOf(degrees), "_right*60 -*200",
                       "body.groundFriction=1e6 body.maxSlope=" + formatNumber(degrees));
  CHECK(play.last().position.x == about(8));
  CHECK(play.last().position.y == about(7.3 * std::tan(degrees * 3.141592653589793 / 180)));
  CHECK(play.events() == "end");
}

TEST_CASE("a steeper slope cannot be climbed, on foot or by jumping", "[world]") {
  const double degrees = GENERATE(46.0, 60.0, 89.0);
  const std::string integrator = GENERATE(as<std::string>(), "", exactArc);
  CHECK(WorldPlay(rampOf(degrees), "_right*60", integrator).last().position.x == about(0.7));
  std::string hops = "_right";
  for (int hop = 0; hop < 30; ++hop) hops += " jump+_right*20 _right";
  const WorldPlay play(rampOf(degrees), hops + " _right*120", integrator);
  CHECK(play.body().apex <= WorldPlay(flatWorld, "jump*60", integrator).body().apex + 1e-6);
  CHECK(play.last().position.y == about(0));
}

TEST_CASE("a body wedged under a steep slope can jump out", "[world]") {
  const std::string pit = GENERATE(as<std::string>(), R"(["P.", "\\/"])", R"(["P#", "\\#"])", R"(["#P", "#/"])");
  const std::string integrator = GENERATE(as<std::string>(), "", exactArc);
  const WorldPlay play(R"({"tiles": )" + pit + "}", "-*60 _left*5 _right*5 jump", integrator + "body.maxSlope=30");
  CHECK(play.jumps() == "70:ground");
  CHECK(play.events() == "land takeoff end");
}

TEST_CASE("normalLaunch leans a jump away from the slope", "[world]") {
  const auto launch = [](const std::string& share) {
    const std::string still = "body.gravity=0 body.airDrag=0 body.groundFriction=1e6 body.normalLaunch=";
    return WorldPlay(rampOf(30), "_right*30 - jump", still + share).last().velocity;
  };
  CHECK(launch("0").x == 0);
  CHECK(launch("1").x == about(-6));
  CHECK(launch("1").y == about(6 * std::sqrt(3.0)));
  CHECK(launch("0.5").x == about(-12 * std::sin(3.141592653589793 / 12)));
}

TEST_CASE("corner correction steps round a ceiling's edge that is near enough", "[world]") {
  const int side = GENERATE(-1, 1);
  const std::string ledge =
      R"({"solids": [{"y": 2, "width": 3, "height": 1, "x": )" + formatNumber(side > 0 ? 0.2 : -3.2) + "}]}";
  CHECK(WorldPlay(ledge, "jump*40").body().apex == about(1.1));
  CHECK(WorldPlay(ledge, "jump*40", "body.cornerCorrection=0.09").body().apex == about(1.1));
  const WorldPlay corrected(ledge, "jump*40", "body.cornerCorrection=0.25");
  CHECK(corrected.body().apex == about(3.8556, 5e-5));
  CHECK(corrected.body().distance == about(-0.1 * side));
}

TEST_CASE("a hazard is a reset on the next frame", "[world]") {
  // The box's side enters the hazard at x = 1.7, a little into frame 9.
  const WorldPlay play(R"({"start": [0.45, 1], "tiles": ["..X", "###"]})", "_right*9 jump+_right -*5", "latency=0");
  CHECK(play.first(PathEventKind::hazard).frame == 9);
  CHECK(play.body().hazards == 1);
  CHECK((play.outcome.flags[10] & flag::reset) != 0);
  CHECK(play.at(10).position.x == 0.45);
  CHECK(play.at(10).position.y == 1);
  CHECK(play.at(10).velocity.y == 0);
  const WorldPlay falling(R"({"tiles": ["P", "X"]})", "jump -*3");
  CHECK(falling.fates() == "dropped@1");
  CHECK(WorldPlay(flatWorld, "jump+_right*9 reset").last().position.x == 0);
}

TEST_CASE("the goal is the first frame that touches it, at any speed, unless something is in the way", "[world]") {
  const std::string open = R"({"start": [0.45, 1], "tiles": ["..G..", "#####"]})";
  CHECK(WorldPlay(open, "_right*20").body().goalAt == 9);
  CHECK(WorldPlay(open, "_right*20").events() == "goal end");
  CHECK(WorldPlay(open, "_right*9").body().goalAt == -1);
  CHECK(WorldPlay(open, "_right", "body.runSpeed=1e5").body().goalAt == 0);
  CHECK(WorldPlay(R"({"tiles": ["P#G", "###"]})", "_right", "body.runSpeed=1e5").body().goalAt == -1);
  CHECK(WorldPlay(R"({"tiles": ["PXG", "###"]})", "_right", "body.runSpeed=1e5").body().goalAt == -1);
}

TEST_CASE("a goal or hazard counts for a body that stands still in it", "[world]") {
  const auto standingIn = [](const std::string& type) {
    return WorldPlay(R"({"solids": [{"x": 0, "y": 0, "width": 1, "height": 1, "type": ")" + type + R"("}]})", "-*3");
  };
  CHECK(standingIn("goal").body().goalAt == 0);
  CHECK(standingIn("hazard").body().hazards == 3);
}

TEST_CASE("a step that ends exactly on an edge stays on it, at any start time", "[world]") {
  // From x = 1.5 to the edge at 4.3 is 21 steps, so the rules see ground on frames 0 to 21.
  for (const char* start : {"@0", "@0.7", "@0.8", "@3600.1"}) {
    const test::WorldPlay play(R"({"tiles": [".P...", "####."]})", std::string("_right+") + start + "*30");
    CHECK(play.grounded(21));
    CHECK_FALSE(play.grounded(22));
  }
}

TEST_CASE("corner correction holds whenever steering into the corner starts", "[world]") {
  const std::string ledge = R"({"solids": [{"x": 0.2, "y": 1.5, "width": 2, "height": 5}]})";
  const std::string integrator = GENERATE("euler", "exact");
  const std::string settings = "body.cornerCorrection=0.25 body.integrator=" + integrator;
  const double freeHeight = WorldPlay(flatWorld, "jump*60", settings).body().apex;
  for (int before = 1; before < 6; ++before) {
    const std::string frames = "jump*" + std::to_string(before) + " _jump+_right*50";
    CHECK(WorldPlay(ledge, frames, settings).body().apex == about(freeHeight));
  }
}

TEST_CASE("a body as wide as its shaft slides on either wall", "[world]") {
  const std::string shaft = R"({"tiles": ["#P#", "#.#", "#.#", "#.#", "###"]})";
  for (const char* frames : {"_left*30", "_right*30", "_left*15 _right*15"}) {
    CHECK(WorldPlay(shaft, frames, "body.width=1").states() == "wallSlide");
  }
}

}  // namespace
}  // namespace feelsim::test
