#include <cstdio>
#include <feelsim/core/jump.hpp>

int main() {
  feelsim::JumpConfig config;
  config.buffer = feelsim::Duration::seconds(0.1);
  feelsim::JumpState state;
  feelsim::RunningClock clock;

  for (int frame = 0; frame < 10; ++frame) {
    feelsim::JumpInput input;
    input.situation.now = clock.advance(frame / 60.0);
    input.situation.grounded = frame >= 7;  // From your collision test.
    input.pressed = frame == 3;             // The button went down on this frame.
    if (feelsim::stepJump(config, state, input) != feelsim::JumpKind::none) std::printf("jump on frame %d\n", frame);
  }
}
