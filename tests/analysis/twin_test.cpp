// These carry no folder tag, since the fit is too slow for the sanitized build.
#include "feelsim/analysis/twin/twin.hpp"

#include <cmath>

#include "feelsim/report/audit/twin_writer.hpp"
#include "feelsim/script/run/observed.hpp"
#include "support/catch.hpp"

namespace feelsim::test {
namespace {

/// In single precision and pixels, as in most engines, with y up.
struct Mover {
  float x = 0;
  float y = 0;
  float vx = 0;
  float vy = 0;
  float dt = 0;
  int steer = 0;
  bool held = false;
  bool released = false;
  bool grounded = true;

  void approach(float target, float rate) { vx += std::clamp(target - vx, -rate * dt, rate * dt); }
  float run(float speed) const { return speed * static_cast<float>(steer); }
};

/// A game at 60 Hz with no windows, whose make says how speeds change on a frame.
class MadeGame : public Runner {
 public:
  MadeGame(float jumpSpeed, std::function<void(Mover&)> make) : jumpSpeed_(jumpSpeed), make_(std::move(make)) {}

  Outcome run(const Trial& trial) override {
    const Script& script = *trial.script;
    HeldCursor keys(script.heldChanges);
    FrameCursor presses(script.presses);
    Outcome outcome;
    outcome.about = {"", "", 60, {}, Point{12, 20}};
    std::vector<double> xs;
    std::vector<double> ys;
    Mover body{.dt = 1.0F / 60};
    std::optional<float> floor;
    for (Frame frame = 0; frame < script.frameCount(); ++frame) {
      const auto holds = [&](std::string_view name) {
        const auto key = std::find(script.keyNames.begin(), script.keyNames.end(), name);
        return key != script.keyNames.end() && keys.at(frame).has(static_cast<Key>(key - script.keyNames.begin()));
      };
      floor = (script.flags[frame] & flag::grounded) != 0 ? floor.value_or(body.y) : std::optional<float>();
      body.grounded = floor && body.y <= *floor;
      body.steer = (holds("right") ? 1 : 0) - (holds("left") ? 1 : 0);
      body.released = std::exchange(body.held, holds("jump")) && !body.held;
      outcome.flags.push_back(body.grounded ? flag::grounded : FrameFlags{});
      presses.upTo(frame, [&](const ScriptPress& press, std::size_t) {
        if (press.key != jumpKey || !std::exchange(body.grounded, false)) return;
        body.vy = jumpSpeed_;
        outcome.jumps.push_back({frame});
      });
      move(body, floor);
      xs.push_back(body.x);
      ys.push_back(body.y);
    }
    addPositions(outcome, script, xs, ys);
    return outcome;
  }

  float cut = 1;
  bool averagesSpeeds = false;

 private:
  void move(Mover& body, std::optional<float> floor) const {
    if (body.released && body.vy > 0) body.vy *= cut;
    const float before = body.vy;
    make_(body);
    body.x += body.vx * body.dt;
    body.y += (averagesSpeeds ? (before + body.vy) / 2 : body.vy) * body.dt;
    if (!floor || body.y > *floor) return;
    body.y = *floor;
    body.vy = 0;
  }

  float jumpSpeed_;
  std::function<void(Mover&)> make_;
};

twin::Twin twinOf(MadeGame& game) {
  audit::Options plan;
  plan.effort = audit::Effort::quick;
  plan.keys = {"roll"};
  return twin::makeTwin(game, {}, audit::auditController(game, {}, plan));
}

std::string textOf(const twin::Twin& twin) {
  StringSink out;
  writeTwinText(out, twin);
  return out.text + twinConfigFile(twin);
}

TEST_CASE("a twin finds a cut jump and an instant run in the game's own numbers", "[twin]") {
  MadeGame game(420, [](Mover& body) {
    body.vy -= 1100 * body.dt;
    body.vx = body.run(150);
  });
  game.cut = 0.4F;
  game.averagesSpeeds = GENERATE(false, true);
  const twin::Twin twin = twinOf(game);
  INFO(textOf(twin));
  const BodyConfig& body = twin.settings.body;
  CHECK(twin.error() < 0.005);
  CHECK(body.integrator == (game.averagesSpeeds ? Integrator::exact : Integrator::euler));
  CHECK(std::vector{body.gravity, body.jumpSpeed, body.releaseCut, body.runSpeed, body.width, body.height} ==
        std::vector<double>{1100, 420, 0.4, 150, 12, 20});
  CHECK(std::vector{body.releaseGravity, body.fallGravity, body.maxFallSpeed, body.runAcceleration} ==
        std::vector<double>{1, 1, 0, 0});
}

TEST_CASE("a twin moves across by its new speed and up by its mean speed, with the gravity of the tick's start",
          "[twin]") {
  MadeGame game(GENERATE(420.0F, 533.0F), [](Mover& body) {
    body.vy = std::max(body.vy - (body.vy < 0 ? 2600.0F : 1300.0F) * body.dt, -700.0F);
    body.approach(body.run(180), body.grounded ? 1400 : 900);
  });
  game.cut = 0.45F;
  game.averagesSpeeds = true;
  const twin::Twin twin = twinOf(game);
  INFO(textOf(twin));
  CHECK(twin.error() < 0.005);
  CHECK(twin.settings.body.integrator == Integrator::trapezoid);
  CHECK(std::vector{twin.settings.body.gravity, twin.settings.body.fallGravity} == std::vector<double>{1300, 2});
}

TEST_CASE("a twin skips steering on the tick of a jump, if its game does", "[twin]") {
  const bool stops = GENERATE(false, true);
  MadeGame game(300, [&](Mover& body) {
    if (body.vy != 300) body.vx = body.run(150);
    if (body.vy == 300 && stops) body.vx = 0;
    body.vy -= 1500 * body.dt;
  });
  const twin::Twin twin = twinOf(game);
  INFO(textOf(twin));
  CHECK(twin.error() < 0.005);
  CHECK(twin.settings.body.takeoffSteering == (stops ? TakeoffSteering::stops : TakeoffSteering::coasts));
}

TEST_CASE("a twin finds that gravity comes before the jump and its cut", "[twin]") {
  MadeGame game(360, [](Mover& body) {
    if (body.vy != 360 || body.y > 0) body.vy -= 1000 * body.dt;
    if (body.released && body.vy > 0) body.vy *= 0.4F;
    body.vx = body.run(150);
  });
  const twin::Twin twin = twinOf(game);
  INFO(textOf(twin));
  const BodyConfig& body = twin.settings.body;
  CHECK(body.gravityFirst);
  CHECK(std::vector{body.gravity, body.jumpSpeed, body.releaseCut} == std::vector<double>{1000, 360, 0.4});
}

TEST_CASE("a twin finds raised gravity, a top falling speed and four accelerations", "[twin]") {
  MadeGame game(510, [](Mover& body) {
    const float weight = body.vy <= 0 ? 1.8F : body.held ? 1 : 3;
    body.vy = std::max(body.vy - 1300 * weight * body.dt, -640.0F);
    if (body.grounded) body.approach(body.run(220), body.steer != 0 ? 1500 : 2400);
    if (!body.grounded) body.approach(body.run(220), body.steer != 0 ? 800 : 300);
  });
  const twin::Twin twin = twinOf(game);
  INFO(textOf(twin));
  const BodyConfig& body = twin.settings.body;
  CHECK(twin.error() < 0.005);
  CHECK(std::vector{body.gravity, body.jumpSpeed, body.releaseGravity, body.fallGravity, body.maxFallSpeed} ==
        std::vector<double>{1300, 510, 3, 1.8, 640});
  CHECK(std::vector{body.runAcceleration, body.runDeceleration, body.airControl, body.airDeceleration} ==
        std::vector<double>{1500, 2400, 800, 300});
}

TEST_CASE("a twin finds a steady run that brakes before it turns, whatever the jump", "[twin]") {
  MadeGame game(GENERATE(480.0F, 540.0F, 570.0F, 600.0F), [](Mover& body) {
    body.vy -= 1960 * body.dt;
    const bool brakes = body.steer == 0 || body.run(1) * body.vx < 0;
    body.approach(brakes ? 0 : body.run(150), brakes ? 2400 : 600);
  });
  game.cut = 0;
  const twin::Twin twin = twinOf(game);
  INFO(textOf(twin));
  CHECK(twin.isClose());
  CHECK(std::vector{twin.settings.body.runSpeed, twin.settings.body.runAcceleration} == std::vector<double>{150, 600});
}

TEST_CASE("a twin follows a jump whose rise ends right on a frame, where rounding picks the gravity", "[twin]") {
  const float seconds = GENERATE(0.3F, 0.4F, 0.5F);
  const float speed = 300 / seconds;
  MadeGame game(speed, [&](Mover& body) {
    const float weight = body.vy < 0 ? 1.5F : body.vy > 0 && !body.held ? 2.5F : 1;
    body.vy -= speed / seconds * weight * body.dt;
    body.vx = body.vx / (1 + 20 * body.dt) + body.run(10'000) * body.dt;
  });
  const twin::Twin twin = twinOf(game);
  INFO(textOf(twin));
  CHECK(twin.isClose());
}

TEST_CASE("a twin finds a light top to the jump, and a fall that begins early", "[twin]") {
  const bool hangs = GENERATE(false, true);
  MadeGame game(600, [&](Mover& body) {
    if (hangs) body.vy -= (std::fabs(body.vy) < 100 && body.y > 1 ? 850.0F : 1700.0F) * body.dt;
    if (!hangs) body.vy -= (body.vy < 240 ? 3400.0F : 1700.0F) * body.dt;
    body.vx += (body.run(200) - body.vx) * 0.2F;
  });
  game.cut = 0.5;
  const twin::Twin twin = twinOf(game);
  INFO(textOf(twin));
  CHECK(twin.isClose());
}

TEST_CASE("a movement that the body cannot imitate is named", "[twin]") {
  SECTION("a jump that grows with the run") {
    MadeGame game(400, [](Mover& body) {
      if (body.vy == 400) body.vy += std::fabs(body.vx) / 2;
      body.vy -= 1100 * body.dt;
      body.approach(body.run(200), 900);
    });
    const twin::Twin twin = twinOf(game);
    CHECK_FALSE(twin.isClose());
    CHECK(twin.settings.twin.unmatched == Movement::steering);
    CHECK(textOf(twin).find("This is no twin") != std::string::npos);
    CHECK(textOf(twin).find("It cannot match a jump from a short run") != std::string::npos);
  }
  SECTION("a game that does not run") {
    MadeGame game(400, [](Mover& body) { body.vy -= 1100 * body.dt; });
    const twin::Twin twin = twinOf(game);
    CHECK_FALSE(twin.isClose());
    CHECK(textOf(twin).find("Never measured: running") != std::string::npos);
    CHECK(textOf(twin).find("ladders and the action roll.") != std::string::npos);
    CHECK(textOf(twin).find("runSpeed") == std::string::npos);
  }
}

}  // namespace
}  // namespace feelsim::test
