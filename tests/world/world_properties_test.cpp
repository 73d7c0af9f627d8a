// What holds in any level, at any speed and rate. The geometry here is worked out apart from the collider's.
#include <cmath>

#include "feelsim/analysis/sweep/method.hpp"
#include "support/random_script.hpp"
#include "world/world_play.hpp"

namespace feelsim::test {
namespace {

constexpr int roomSide = 12;
constexpr double slack = 1e-5;

Role randomFill(Random& random) {
  return random.pick({Role::solid, Role::solid, Role::oneWay, Role::slopeUp, Role::slopeDown});
}

/// Walls all round, and random tiles and shapes inside, clear of the start.
Level randomRoom(Random& random, double tile, bool hazards) {
  const int density = random.pick({5, 20, 40});
  std::vector<Role> tiles;
  for (int y = 0; y < roomSide; ++y) {
    for (int x = 0; x < roomSide; ++x) {
      Role fill = random.chance(density) ? randomFill(random) : Role::empty;
      if (hazards && random.chance(4)) fill = random.pick({Role::hazard, Role::goal});
      if (x >= 4 && x <= 6 && y >= 7 && y <= 8) fill = Role::empty;
      tiles.push_back(x == 0 || y == 0 || x == roomSide - 1 || y == roomSide - 1 ? Role::solid : fill);
    }
  }
  Level level;
  level.setTiles(std::move(tiles), roomSide, tile);
  level.setStart({5.5 * tile, 7 * tile});
  const auto length = [&](int low, int high) { return random.between(low, high) * tile / 10; };
  for (int count = random.pick({0, 0, 3, 10}); count > 0; --count) {
    const Point corner{length(0, 100), length(0, 40)};
    const Box box{corner.x, corner.y, corner.x + length(1, 40), corner.y + length(1, 29)};
    level.add(shapeOf(randomFill(random), box));
  }
  return level;
}

Settings randomBody(Random& random, double tile) {
  Settings settings;
  JumpConfig& jump = settings.controller.rules.jump;
  jump.airJumps = random.pick({0, 2, unlimited});
  jump.wallJumps = random.pick({0, unlimited});
  BodyConfig& body = settings.body;
  body.integrator = random.pick({Integrator::euler, Integrator::exact, Integrator::trapezoid});
  body.width = random.pick({0.1, 0.6, 1.0, 1.7}) * tile;
  body.height = random.pick({0.1, 0.9, 1.0, 2.0}) * tile;
  for (double* speed : {&body.gravity, &body.jumpSpeed, &body.runSpeed, &body.airControl, &body.dashSpeed,
                        &body.wallJumpAway, &body.wallJumpUp}) {
    *speed = std::min(1e5, *speed * tile * random.pick({0.3, 1.0, 1.0, 1.0, 10.0, 1e5}));
  }
  body.maxSlope = random.pick({0.0, 30.0, 45.0, 45.0, 80.0});
  body.cornerCorrection = random.pick({0.0, 0.3, 2.0}) * tile;
  body.normalLaunch = random.pick({0.0, 0.5, 1.0});
  body.apexSpeed = random.pick({0.0, 2.0}) * tile;
  body.maxFallSpeed = random.pick({0.0, 0.0, 10.0}) * tile;
  body.runAcceleration = random.pick({0.0, 40.0}) * tile;
  return settings;
}

Script randomSteering(Random& random, double fps, std::string frames = "-") {
  for (int entry = 0; entry < 25; ++entry) {
    frames += random.pick({" -", " _left", " _left", " _right", " _right", " _down"});
    frames += random.pick({"", "", "", "+jump", "+jump", "+dash"});
    frames += '*' + std::to_string(random.between(1, 20));
  }
  return scriptFrom(frames, fps);
}

/// The shapes of a level against the body's box.
struct Survey {
  const Level& level;
  const BodyConfig& body;

  /// The highest point of a shape's top under a box that is `margin` wider on each side, if there is one.
  std::optional<double> topUnder(const Shape& shape, double x, double margin) const {
    const double left = std::max(shape.left, x - body.width / 2 - margin);
    const double right = std::min(shape.right, x + body.width / 2 + margin);
    if (left > right) return std::nullopt;
    const double slope = (shape.topRight - shape.topLeft) / (shape.right - shape.left);
    return shape.topLeft + slope * ((slope > 0 ? right : left) - shape.left);
  }

  template <class Test>
  bool any(Point at, const Test& test) const {
    bool found = false;
    level.forEachShape({at.x - body.width, at.y - 1e6, at.x + body.width, at.y + 1e6},
                       [&](const Shape& shape) { found = found || test(shape); });
    return found;
  }

  bool inSolid(Point at) const {
    return any(at, [&](const Shape& shape) {
      return shape.kind == Role::solid && topUnder(shape, at.x, -slack).value_or(at.y) > at.y + slack &&
             shape.bottom < at.y + body.height - slack;
    });
  }

  bool supported(Point at) const {
    return any(at, [&](const Shape& shape) {
      const std::optional<double> top = topUnder(shape, at.x, slack);
      return shape.kind <= Role::oneWay && top && std::fabs(*top - at.y) < 100 * slack;
    });
  }

  /// For a move too short to have gone round a platform's end and back.
  bool fellThrough(Point from, Point to) const {
    return any(from, [&](const Shape& shape) {
      const double margin = -std::min(body.width / 4, 0.02 * level.tileSize());
      return shape.kind == Role::oneWay && topUnder(shape, from.x, margin) && topUnder(shape, to.x, margin) &&
             from.y >= shape.topLeft && to.y < shape.topLeft - slack;
    });
  }
};

/// The same room seen from behind.
Level mirrored(const Level& level) {
  const double width = roomSide * level.tileSize();
  std::vector<Shape> shapes;
  level.forEachShape({-1e9, -1e9, 1e9, 1e9}, [&](const Shape& shape) {
    shapes.push_back(
        {shape.kind, width - shape.right, width - shape.left, shape.bottom, shape.topRight, shape.topLeft});
  });
  // In the order of tiles, which a mirror turns round.
  std::stable_sort(shapes.begin(), shapes.end(), [](const Shape& a, const Shape& b) {
    return std::pair(a.bottom, a.left) < std::pair(b.bottom, b.left);
  });
  Level mirror;
  for (const Shape& shape : shapes) mirror.add(shape);
  mirror.setStart({width - level.start().x, level.start().y});
  return mirror;
}

TEST_CASE("a mirrored level gives a mirrored path", "[world]") {
  for (std::uint64_t seed = 0; seed < 2'000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Level level = randomRoom(random, 1, false);
    Settings settings = randomBody(random, 1);
    // Bodies of whole tiles at round speeds meet every tie that there is.
    const BodyConfig drawn = std::exchange(settings.body, {});
    settings.body.integrator = drawn.integrator;
    settings.body.cornerCorrection = drawn.cornerCorrection;
    settings.body.width = random.pick({0.6, 1.0, 1.0});
    settings.body.height = random.pick({0.9, 1.0, 1.0, 2.0});
    // It steers at once, since a body is born facing right.
    Script script = randomSteering(random, 60, "_right");
    script.level = std::make_shared<const Level>(level);
    const Play play(script, settings);
    script.level = std::make_shared<const Level>(mirrored(level));
    for (std::string& name : script.keyNames) {
      if (name == "left" || name == "right") name = name == "left" ? "right" : "left";
    }
    const Play mirror(script, settings);
    Frame frame = 0;
    const auto agree = [&] {
      const Point a = play.outcome.bodies[frame].position;
      const Point b = mirror.outcome.bodies[frame].position;
      return std::fabs(a.x + b.x - roomSide) + std::fabs(a.y - b.y) < 1e-4 &&
             play.outcome.flags[frame] == mirror.outcome.flags[frame];
    };
    while (frame < script.frameCount() && agree()) ++frame;
    REQUIRE(frame == script.frameCount());
  }
}

/// What is wrong after this frame, or nothing.
std::string faultOn(const Play& play, Frame frame) {
  const Level& level = *play.trial.script->level;
  const Survey survey{level, play.trial.settings.body};
  const std::vector<BodySample>& bodies = play.outcome.bodies;
  const auto& [at, velocity, state] = bodies[frame];
  const auto inRoom = [&](double value) { return value > 0 && value < roomSide * level.tileSize(); };
  if (!std::isfinite(at.x + at.y + velocity.x + velocity.y)) return "not finite";
  if (!inRoom(at.x) || !inRoom(at.y)) return "outside the room";
  if (survey.inSolid(at)) return "inside a solid";
  const auto has = [&](Frame on, FrameFlags flags) { return (play.outcome.flags[on] & flags) != 0; };
  if (frame < 4 || frame + 1 == bodies.size() || has(frame + 1, flag::reset)) return "";
  if (has(frame + 1, flag::grounded) && !survey.supported(at)) return "grounded without support";
  const Point from = bodies[frame - 1].position;
  const double mostAcross = std::fabs(bodies[frame - 1].velocity.x) + std::fabs(velocity.x) + survey.body.runSpeed;
  const bool shortMove = mostAcross / play.trial.script->fps < level.tileSize() / 4;
  if (shortMove && !has(frame, flag::reset) && survey.fellThrough(from, at)) return "through a one-way platform";
  for (Frame before = frame - 4; before <= frame; ++before) {
    const bool launched = std::any_of(play.outcome.jumps.begin(), play.outcome.jumps.end(),
                                      [&](const JumpEvent& jump) { return jump.frame == before; });
    const BodySample& sample = bodies[before];
    if (sample.position.y != at.y || sample.state == Animation::dash || launched ||
        has(before + 1, flag::grounded | flag::reset) || play.trial.script->fps < 10) {
      return "";
    }
  }
  return "stuck in the air";
}

TEST_CASE("springs, ladders, drops and aimed dashes never put the body inside a solid", "[world]") {
  int climbs = 0;
  for (std::uint64_t seed = 0; seed < 1'500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Level level = randomRoom(random, 1, false);
    for (int count = 0; count < 8; ++count) {
      const Point corner{random.between(2, 20) / 2.0, random.between(2, 16) / 2.0};
      level.add(shapeOf(random.pick({Role::spring, Role::ladder, Role::ladder}),
                        {corner.x, corner.y, corner.x + 1, corner.y + random.between(1, 3)}));
    }
    std::string frames = "-";
    for (int entry = 0; entry < 30; ++entry) {
      frames += random.pick({" -", " _left", " _right"});
      frames += random.pick({"", "+_up", "+_down"});
      frames += random.pick({"", "", "+jump", "+dash"});
      frames += '*' + std::to_string(random.between(1, 20));
    }
    Script script = scriptFrom(frames, random.pick({7.0, 60.0, 144.0}));
    script.level = std::make_shared<const Level>(level);
    Settings settings = randomBody(random, 1);
    settings.controller.rules.dash = {jumpKey, 1, random.chance(50)};
    settings.body.dropThrough = true;
    settings.body.dashAim = DashAim::held;
    settings.body.slopeSpeed = random.pick({SlopeSpeed::horizontal, SlopeSpeed::along});
    const Play play(script, settings);
    const Survey survey{level, settings.body};
    const auto isSound = [&](const BodySample& body) {
      const Point at = body.position;
      climbs += body.state == Animation::climb ? 1 : 0;
      return std::isfinite(body.velocity.x + body.velocity.y) && std::min(at.x, at.y) > 0 &&
             std::max(at.x, at.y) < roomSide && !survey.inSolid(at);
    };
    REQUIRE(std::all_of(play.outcome.bodies.begin(), play.outcome.bodies.end(), isSound));
  }
  CHECK(climbs > 10'000);
}

TEST_CASE("the body stays sound in random rooms", "[world]") {
  std::int64_t jumps = 0;
  for (std::uint64_t seed = 0; seed < 2'000; ++seed) {
    Random random(seed);
    const double tile = random.pick({0.3, 1.0, 1.0, 16.0});
    Script script = randomSteering(random, random.pick({1.0, 7.0, 30.0, 60.0, 60.0, 144.0, 1000.0}));
    script.level = std::make_shared<const Level>(randomRoom(random, tile, random.chance(20)));
    const Play play(std::move(script), randomBody(random, tile));
    jumps += play.outcome.metrics.jump.fired;
    std::string fault;
    Frame frame = 0;
    for (; fault.empty() && frame < play.outcome.bodies.size(); ++frame) fault = faultOn(play, frame);
    const BodySample& sample = play.outcome.bodies[frame - 1];
    CAPTURE(seed, frame - 1, sample.position.x, sample.position.y, sample.velocity.x, sample.velocity.y, tile);
    CAPTURE(fault);
    CHECK(fault.empty());
  }
  CHECK(jumps > 5'000);
}

TEST_CASE("nothing falls through a one-way floor", "[world]") {
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    Random random(seed);
    Script script = randomSteering(random, random.pick({1.0, 7.0, 60.0, 1000.0}));
    Level level = randomRoom(random, 1, false);
    const double floor = random.between(20, 70) / 10.0;
    level.add(shapeOf(Role::oneWay, {0, floor - 0.001, roomSide, floor}));
    script.level = std::make_shared<const Level>(std::move(level));
    const Play play(std::move(script), randomBody(random, 1));
    double lowest = roomSide;
    for (const BodySample& sample : play.outcome.bodies) lowest = std::min(lowest, sample.position.y);
    CAPTURE(seed);
    CHECK(lowest >= floor - slack);
  }
}

TEST_CASE("a sweep of a world equals the plain runner", "[world]") {
  SweepNeeds needs;
  for (const Column& column : columnTable()) {
    // Those come from a search, which the runner does not make.
    if (column.group != ColumnGroup::room) needs.columns.push_back(&column);
  }
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Script script = randomSteering(random, 60);
    script.level = std::make_shared<const Level>(randomRoom(random, 1, true));
    Scenario scenario;
    scenario.script = std::make_shared<const Script>(std::move(script));
    Warnings warnings;
    std::vector<Axis> axes;
    for (const char* axis : {"shift=-2,3", "body.gravity=10,40", "tickRate=off,45", "coyote=0f,6f", "latency=0,2"})
      axes.emplace_back(axis, "test", warnings);
    const Grid grid(axes, false);
    const SweepTarget target(grid, scenario, scenario.runs.front(), {}, warnings);
    const auto cells = [&](const std::unique_ptr<SweepMethod>& method) {
      std::vector<std::optional<double>> values;
      method->measure(0, grid.cells(), [&](const CellResult& cell) {
        for (const Column* column : needs.columns) values.push_back(columnValue(*column, cell.metrics));
      });
      return values;
    };
    RulesRunner rules;
    const bool equal = cells(fastestMethod(target, needs)) == cells(runnerMethod(target, needs, rules));
    CAPTURE(seed);
    CHECK(equal);
  }
}

}  // namespace
}  // namespace feelsim::test
