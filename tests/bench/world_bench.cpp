// A body in a tile level on one thread: its own steps, and whole frames with the rules.
#include <random>

#include "bench/bench.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/script/input/script_builder.hpp"
#include "feelsim/script/run/frame_loop.hpp"

namespace feelsim::bench {
namespace {

/// A walled square in which a room of platforms and slopes repeats every 20 tiles.
Level levelOfRooms(int side) {
  std::vector<Fill> tiles;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      Fill fill = Fill::empty;
      if (y % 20 == 1 && x % 20 >= 12 && x % 20 <= 14) fill = x % 20 == 12 ? Fill::slopeUp : Fill::solid;
      if (y % 20 == 1 && x % 20 == 15) fill = Fill::slopeDown;
      if (y % 4 == 3 && x % 10 >= 3 && x % 10 <= 5) fill = y % 8 == 3 ? Fill::oneWay : Fill::solid;
      tiles.push_back(y == 0 || x == 0 || y == side - 1 || x == side - 1 ? Fill::solid : fill);
    }
  }
  Level level;
  level.setTiles(std::move(tiles), side, 1);
  level.setStart({2.5, 1});
  return level;
}

/// Two million frames of running and jumping about.
Script restlessPlay() {
  std::mt19937 random(1);
  ScriptBuilder builder;
  const std::array<Key, 2> sides{builder.key("left"), builder.key("right")};
  while (builder.frameCount() < 2'000'000) {
    FrameEntry entry;
    entry.repeat = 20;
    entry.jump = random() % 3 == 0;
    if (random() % 8 != 0) entry.held.push_back(sides[random() % 2]);
    builder.add(entry);
  }
  return builder.finish(60);
}

/// Seconds a frame.
double timeWholeFrames(Script script, const Level& level) {
  script.level = std::make_shared<const Level>(level);
  Metrics metrics;
  const double seconds = bestTime(7, [&] { metrics = runFrames(script, Settings()); });
  printTime("2,000,000 frames with the rules", seconds,
            hashOf(formatNumber(metrics.body.value_or(BodyMetrics{}).airTime)));
  return seconds / script.frameCount();
}

/// The same play on the body alone, which jumps whenever it stands with the button held. Returns its time in the air.
double stepBody(const Script& script, const Level& level) {
  const Body body({}, level, script.fps, Clock::exact);
  BodyState state = body.spawn();
  HeldCursor buttons(script.heldChanges);
  double airTime = 0;
  for (Frame frame = 0; frame < script.frameCount(); ++frame) {
    const Keys& held = buttons.at(frame);
    BodyInput input{{script.times[frame], frame}, 1 / script.fps};
    input.jumpHeld = held.has(jumpKey);
    if (input.jumpHeld && state.grounded) input.jump = JumpKind::ground;
    input.steer = (held.has(2) ? 1 : 0) - (held.has(1) ? 1 : 0);
    BodyEvents events;
    body.step(state, input, events);
    airTime += events.airTime;
  }
  return airTime;
}

void benchWorld() {
  const Script script = restlessPlay();
  const std::array<Level, 2> levels{levelOfRooms(20), levelOfRooms(1'000)};
  std::array<double, 2> seconds{1e9, 1e9};
  std::array<double, 2> airTimes{};
  // In turns, so that a slow spell of the machine does not fall on one side of the ratio.
  for (std::size_t turn = 0; turn < 20; ++turn) {
    const std::size_t i = turn % 2;
    seconds[i] = std::min(seconds[i], bestTime(1, [&] { airTimes[i] = stepBody(script, levels[i]); }));
  }
  printTime("2,000,000 body steps, 20 x 20 tiles", seconds[0], hashOf(formatNumber(airTimes[0])));
  printTime("2,000,000 body steps, 1000 x 1000 tiles", seconds[1], hashOf(formatNumber(airTimes[1])));
  const double frame = timeWholeFrames(script, levels[0]);
  printFigure("steps a second, small level", script.frameCount() * 1e-6 / seconds[0], "million (target: at least 10)");
  printFigure("step in the large level / in the small", seconds[1] / seconds[0], "x  (target: at most 1.5)");
  printFigure("frames a second with the rules, small level", 1e-6 / frame, "million");
}

const Benchmark worldBenchmark("world", benchWorld);

}  // namespace
}  // namespace feelsim::bench
