// What a game pays for embedding the rules: the time of one step, and the bytes of state.
#include "bench/bench.hpp"
#include "feelsim/core/controller.hpp"

namespace feelsim::bench {
namespace {

/// `step(state, frame, now)` says whether the character jumped. The hash is of the frames on which it did.
template <class State, class Step>
void timeCoreSteps(const std::string& name, const std::vector<PlayFrame>& frames, Step step) {
  std::uint64_t hash = 0;
  const double seconds = bestTime(50, [&] {
    State state;
    RunningClock clock;
    hash = 0;
    for (const PlayFrame& frame : frames) {
      const Instant now = clock.advance(frame.t);
      if (step(state, frame, now)) hash = hash * 31 + now.frame;
    }
  });
  printTime(name + ", one hour", seconds, hash);
  printFigure(name + ", one step", seconds * 1e9 / static_cast<double>(frames.size()), "ns");
  printFigure(name + ", state", sizeof(State), "bytes");
}

void benchCore() {
  const std::vector<PlayFrame> frames = recordedPlay(1);
  // A game loads its settings, so the compiler may not fold them into the step.
  const volatile int zero = 0;
  ControllerConfig config;
  config.latency = zero;
  config.rules.jump.airJumps = zero;
  config.rules.jump.buffer.amount += zero;
  config.rules.jump.coyote.amount += zero;
  config.rules.jump.takeoffGuard.amount += zero;

  timeCoreSteps<JumpState>("stepJump", frames, [&](JumpState& state, const PlayFrame& frame, Instant now) {
    return stepJump(config.rules.jump, state, {{now, frame.grounded}, frame.jump}) != JumpKind::none;
  });
  timeCoreSteps<ControllerState<>>("stepController", frames, [&](auto& state, const PlayFrame& frame, Instant now) {
    const Press press;
    ControllerInput<> input;
    input.now = now;
    input.grounded = frame.grounded;
    input.buttons.held.set(jumpKey, frame.jump);
    input.buttons.presses = &press;
    input.buttons.pressCount = frame.jump ? 1 : 0;
    return stepController(config, state, input).jump != JumpKind::none;
  });
}

const Benchmark coreBenchmark("core", benchCore);

}  // namespace
}  // namespace feelsim::bench
