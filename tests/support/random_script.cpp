#include "support/random_script.hpp"

namespace feelsim::test {
namespace {

/// A state that lasts a while, as contacts and held buttons do.
struct Stretch {
  int startPercent = 0;
  int endPercent = 0;
  bool on = false;

  bool next(Random& random) {
    if (random.chance(on ? endPercent : startPercent)) on = !on;
    return on;
  }
};

Duration randomDuration(Random& random) {
  switch (random.between(0, 3)) {
    case 0: return {};
    case 1: return Duration::frames(static_cast<std::uint32_t>(random.between(0, 10)));
    case 2: return Duration::seconds(random.between(1, 10) / 60.0);  // On a frame's edge, where faults hide.
    default: return Duration::seconds(random.between(1, 250) / 1000.0);
  }
}

JumpConfig randomJumpConfig(Random& random) {
  JumpConfig jump;
  jump.buffer = randomDuration(random);
  jump.coyote = randomDuration(random);
  jump.wallCoyote = randomDuration(random);
  if (random.chance(25)) jump.takeoffGuard = randomDuration(random);
  jump.airJumps = random.pick({0, 0, 0, 1, 2, unlimited});
  jump.wallJumps = random.pick({0, 0, 1, unlimited});
  jump.requireHold = random.chance(25);
  return jump;
}

QueueConfig randomQueueConfig(Random& random) {
  QueueConfig queue;
  queue.window = randomDuration(random);
  queue.busy = randomDuration(random);
  queue.consume = random.pick({QueueConsume::first, QueueConsume::all});
  queue.overflow = random.pick({QueueOverflow::dropOldest, QueueOverflow::dropNewest});
  queue.capacity = random.pick({1, 2, 64});
  return queue;
}

}  // namespace

int Random::between(int low, int high) {
  // SplitMix64, which mixes well even from seeds 1, 2, 3.
  state_ += 0x9E3779B97F4A7C15ULL;
  std::uint64_t bits = (state_ ^ (state_ >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
  const int count = high - low + 1;
  return low + static_cast<int>((bits ^ (bits >> 31U)) % static_cast<std::uint64_t>(count));
}

std::vector<FrameEntry> randomFrames(Random& random, const ScriptShape& shape) {
  const bool uneven = shape.unevenFrames && random.chance(30);
  const int interruptPercent = shape.interruptions ? 2 : 0;
  std::vector<std::pair<FrameFlags, Stretch>> lanes{{flag::grounded, {10, 20}},
                                                    {flag::wall, {5, 30}},
                                                    {flag::busy, {4, 25}},
                                                    {flag::paused, {interruptPercent, 50}},
                                                    {flag::frozen, {interruptPercent, 30}},
                                                    {flag::reset, {interruptPercent, 100}}};
  std::vector<Stretch> buttons(shape.actions ? 4 : 1, {10, 35});
  std::vector<FrameEntry> frames;
  int sixtieths = 0;
  for (int i = 0; i < shape.frames; ++i) {
    FrameEntry& frame = frames.emplace_back();
    frame.time = sixtieths / 60.0;
    sixtieths += uneven ? random.pick({0, 1, 1, 1, 2, 5}) : 1;
    for (auto& [bit, stretch] : lanes) {
      if (stretch.next(random)) frame.flags |= bit;
    }
    for (std::size_t key = 0; key < buttons.size(); ++key) {
      if (buttons[key].next(random)) frame.held.push_back(static_cast<Key>(key));
    }
    while (random.chance(8)) {
      frame.presses.push_back(static_cast<Key>(random.between(0, static_cast<int>(buttons.size()) - 1)));
    }
  }
  return frames;
}

Script scriptOf(const std::vector<FrameEntry>& frames, double fps) {
  ScriptBuilder builder;
  for (const char* name : {"left", "right", "attack"}) builder.key(name);
  for (const FrameEntry& frame : frames) builder.add(frame);
  return builder.finish(fps);
}

Settings randomSettings(Random& random) {
  Settings settings;
  RulesConfig& rules = settings.controller.rules;
  rules.jump = randomJumpConfig(random);
  rules.queue = randomQueueConfig(random);
  rules.timing.boundary = random.pick({Boundary::inclusive, Boundary::exclusive});
  rules.timing.clock = random.pick({Clock::exact, Clock::exact, Clock::rawDouble});
  settings.controller.latency = random.pick({0, 0, 1, 2, 7});
  if (random.chance(40)) {
    settings.actions = {{"attack", randomDuration(random), randomDuration(random)}, {"left", {}, {}}};
    rules.queue.order = random.pick({QueueOrder::fifo, QueueOrder::priority});
  }
  return settings;
}

}  // namespace feelsim::test
