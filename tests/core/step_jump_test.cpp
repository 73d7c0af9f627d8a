// The jump rule alone, called as a game calls it.
#include "feelsim/core/controller.hpp"
#include "support/catch.hpp"

namespace feelsim::test {
namespace {

class Jumper {
 public:
  Jumper(double buffer, double coyote) {
    config_.buffer = Duration::seconds(buffer);
    config_.coyote = Duration::seconds(coyote);
  }

  JumpKind idle(double t, bool grounded) { return stepJump(config_, state_, {{clock_.advance(t), grounded}, false}); }
  JumpKind press(double t, bool grounded) { return stepJump(config_, state_, {{clock_.advance(t), grounded}, true}); }

 private:
  JumpConfig config_;
  JumpState state_;
  RunningClock clock_;
};

JumpKind stepOnGround(const ControllerConfig& config, ControllerState<>& state, Instant now, bool pressed) {
  const Press press;
  ControllerInput<> input;
  input.now = now;
  input.grounded = true;
  input.buttons.presses = &press;
  input.buttons.pressCount = pressed ? 1 : 0;
  return stepController(config, state, input).jump;
}

constexpr bool inAir = false;
constexpr bool onGround = true;

}  // namespace

TEST_CASE("a press in the air fires on landing inside the buffer", "[core]") {
  Jumper jumper(0.15, 0.1);
  CHECK(jumper.press(0, inAir) == JumpKind::none);
  CHECK(jumper.idle(0.05, inAir) == JumpKind::none);
  CHECK(jumper.idle(0.1, onGround) == JumpKind::ground);
}

TEST_CASE("a press older than the buffer does not fire", "[core]") {
  Jumper jumper(0.15, 0.1);
  CHECK(jumper.press(0, inAir) == JumpKind::none);
  CHECK(jumper.idle(0.4, onGround) == JumpKind::none);
}

TEST_CASE("coyote time allows a jump soon after the ledge, and only one", "[core]") {
  Jumper jumper(0.12, 0.12);
  CHECK(jumper.idle(0, onGround) == JumpKind::none);
  SECTION("in time") {
    CHECK(jumper.press(0.05, inAir) == JumpKind::coyote);
    CHECK(jumper.press(0.08, inAir) == JumpKind::none);
  }
  SECTION("too late") { CHECK(jumper.press(0.3, inAir) == JumpKind::none); }
}

TEST_CASE("a latency of two gives one jump, two frames after the press", "[core]") {
  ControllerConfig config;
  config.rules.jump.buffer = config.rules.jump.coyote = Duration::seconds(1);
  config.latency = 2;
  ControllerState<> state;
  CHECK(stepOnGround(config, state, {0, 0}, true) == JumpKind::none);
  CHECK(stepOnGround(config, state, {0.01, 1}, false) == JumpKind::none);
  CHECK(stepOnGround(config, state, {0.02, 2}, false) == JumpKind::ground);
  CHECK(stepOnGround(config, state, {0.03, 3}, false) == JumpKind::none);
}

TEST_CASE("by default a press on the ground fires on its own frame", "[core]") {
  ControllerState<> state;
  CHECK(ControllerConfig{}.latency == 0);
  CHECK(stepOnGround({}, state, {}, true) == JumpKind::ground);
}

}  // namespace feelsim::test
