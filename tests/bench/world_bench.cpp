// Whole frames of a body in a tile level, rules included, on one thread.
#include <random>

#include "bench/bench.hpp"
#include "feelsim/sim/frame_loop.hpp"
#include "feelsim/sim/number.hpp"
#include "feelsim/sim/script_builder.hpp"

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

double timeSteps(Script& script, int side) {
  script.level = std::make_shared<const Level>(levelOfRooms(side));
  Metrics metrics;
  const double seconds = bestTime(7, [&] { metrics = FrameLoop().run(script, Settings()); });
  const BodyMetrics body = metrics.body.value_or(BodyMetrics{});
  printTime("2,000,000 frames, " + std::to_string(side) + " x " + std::to_string(side) + " tiles", seconds,
            hashOf(formatNumber(body.distance) + " " + formatNumber(body.airTime)));
  return seconds / script.frameCount();
}

void benchWorld() {
  Script script = restlessPlay();
  const double small = timeSteps(script, 20);
  const double large = timeSteps(script, 1'000);
  printFigure("steps a second, small level", 1e-6 / small, "million (target: at least 10)");
  printFigure("step in the large level / in the small", large / small, "x  (target: at most 1.5)");
}

const Benchmark worldBenchmark("world", benchWorld);

}  // namespace
}  // namespace feelsim::bench
