// The smallest game that embeds the rules. That it also runs at compile time shows they need no heap, I/O or globals.
#include <type_traits>

#include "feelsim/core/controller.hpp"

namespace {

using namespace feelsim;

#ifndef _MSC_VER
static_assert(__cplusplus == 201703L);
#endif
#if defined(__GNUC__) && (defined(__cpp_exceptions) || defined(__cpp_rtti))
#error "this file must be built without exceptions and RTTI"
#endif

static_assert(std::is_trivially_copyable_v<JumpState>);
static_assert(std::is_trivially_copyable_v<ControllerState<>>);
static_assert(sizeof(JumpState) <= 80, "a game that wants only the jump rule pays for no more");

/// Jump is pressed on frame 2, and the ground comes on `landing`.
constexpr int frameOfJump(int landing) {
  JumpState state;
  RunningClock clock;
  for (int frame = 0; frame < 20; ++frame) {
    const JumpInput input{{clock.advance(frame / 60.0), frame >= landing}, frame == 2};
    if (stepJump(JumpConfig{}, state, input) != JumpKind::none) return frame;
  }
  return -1;
}

/// A key is pressed on frame 2.
constexpr int frameOfAction(int latency) {
  ControllerConfig config;
  config.latency = latency;
  ControllerState<> state;
  RunningClock clock;
  const Press press{1, 0};
  for (int frame = 0; frame < 20; ++frame) {
    ControllerInput<> input;
    input.now = clock.advance(frame / 60.0);
    input.buttons.presses = &press;
    input.buttons.pressCount = frame == 2 ? 1 : 0;
    if (stepController(config, state, input).action == press.key) return frame;
  }
  return -1;
}

/// A key with a cooldown of 6 frames is pressed on every frame.
template <std::size_t Cooldowns>
constexpr int timesFired() {
  const ActionConfig dodge{1, {}, {}, Duration::frames(6)};
  ControllerConfig config;
  config.rules.queue.actions = &dodge;
  config.rules.queue.actionCount = 1;
  ControllerState<KeySet<64>, 1, 1, 0, Cooldowns> state;
  RunningClock clock;
  const Press press{1, 0};
  int fired = 0;
  for (int frame = 0; frame < 20; ++frame) {
    ControllerInput<> input;
    input.now = clock.advance(frame / 60.0);
    input.buttons.presses = &press;
    input.buttons.pressCount = 1;
    if (stepController(config, state, input).action == press.key) ++fired;
  }
  return fired;
}

static_assert(timesFired<1>() == 4 && timesFired<0>() == 0);
static_assert(frameOfJump(4) == 4 && frameOfJump(15) == -1);
static_assert(frameOfAction(3) == 5);

}  // namespace

int main() {
  const volatile int four = 4;
  return frameOfJump(four) == 4 && frameOfAction(four) == 6 ? 0 : 1;
}
