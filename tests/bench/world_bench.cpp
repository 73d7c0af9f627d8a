// A body in a tile level on one thread: its own steps, and whole frames with the rules.
#include <cstdlib>
#include <random>

#include "bench/bench.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/scenario/scenario_reader.hpp"
#include "feelsim/world/body.hpp"

namespace feelsim::bench {
namespace {

constexpr int playFrames = 2'000'000;

/// In a walled room of platforms and slopes, 20 tiles each way.
char roomTile(int x, int y) {
  if (y == 0 || x == 0 || y == 19 || x == 19) return '#';
  if (y == 1 && x >= 12 && x <= 15) return "/##\\"[x - 12];
  if (y % 4 == 3 && x % 10 >= 3 && x % 10 <= 5) return y % 8 == 3 ? '=' : '#';
  return '.';
}

/// Running and jumping about in the first of many rooms, so that the path is the same at any `side`.
std::string writeRoomsScenario(int side) {
  std::string path = scratchPath("rooms-" + std::to_string(side) + ".json");
  AtomicFile file(path);
  file << R"({"world": {"start": [2.5, 1], "tiles": [)";
  for (int y = side; y-- > 0;) {
    std::string row;
    for (int x = 0; x < side; ++x) row.append(roomTile(x % 20, y % 20) == '\\' ? 2 : 1, roomTile(x % 20, y % 20));
    file << "\"" << row << (y > 0 ? "\"," : "\"");
  }
  file << R"(]}, "frames": [)";
  std::mt19937 random(1);
  for (int frame = 0; frame < playFrames; frame += 20) {
    file << (frame > 0 ? "," : "") << R"({"repeat": 20, "jump": )" << (random() % 3 == 0 ? "true" : "false");
    if (random() % 8 != 0) file << (random() % 2 == 0 ? R"(, "keys": ["left"])" : R"(, "keys": ["right"])");
    file << "}\n";
  }
  file << "]}";
  file.commit();
  return path;
}

/// The same play on the body alone, which jumps whenever it stands with the button held. Returns its time in the air.
double stepBody(const Script& script) {
  const Body body({}, *script.level, script.fps, Clock::exact);
  const DirectionKeys keys = directionKeys(script.keyNames);
  BodyState state = body.spawn();
  Scratch scratch = body.scratch();
  HeldCursor buttons(script.heldChanges);
  double airTime = 0;
  for (Frame frame = 0; frame < script.frameCount(); ++frame) {
    const Keys& held = buttons.at(frame);
    BodyInput input{{script.times[frame], frame}, 1 / script.fps};
    input.jumpHeld = held.has(jumpKey);
    if (input.jumpHeld && state.grounded) input.jump = JumpKind::ground;
    input.steer = (held.has(keys.right) ? 1 : 0) - (held.has(keys.left) ? 1 : 0);
    BodyEvents events;
    body.step(state, scratch, input, events);
    airTime += events.airTime;
  }
  return airTime;
}

void benchBodySteps(const std::string& smallPath) {
  Warnings warnings;
  const std::array<Scenario, 2> scenarios{readScenario(smallPath, warnings, {}),
                                          readScenario(writeRoomsScenario(1'000), warnings, {})};
  std::array<double, 2> seconds{1e9, 1e9};
  std::array<double, 2> airTimes{};
  // In turns, so that a slow spell of the machine does not fall on one side of the ratio.
  for (std::size_t turn = 0; turn < 20; ++turn) {
    const std::size_t i = turn % 2;
    seconds[i] = std::min(seconds[i], bestTime(1, [&] { airTimes[i] = stepBody(*scenarios[i].script); }));
  }
  printTime("2,000,000 body steps, 20 x 20 tiles", seconds[0], hashOf(formatNumber(airTimes[0])));
  printTime("the same steps, 1000 x 1000 tiles", seconds[1], hashOf(formatNumber(airTimes[1])));
  printFigure("steps a second, small level", playFrames * 1e-6 / seconds[0], "million (target: at least 10)");
  printFigure("step in the large level / in the small", seconds[1] / seconds[0], "x  (target: at most 1.5)");
}

/// FEELSIM_BASELINE may name another build of the program to compare with.
void benchWholeFrames(const std::string& path) {
  const std::vector<std::string> sweep{"sweep", path, "--jobs", "1", "--vary", "buffer=0f..9f"};
  const char* other = std::getenv("FEELSIM_BASELINE");
  ProgramRun own{1e9};
  ProgramRun baseline{1e9};
  for (int turn = 0; turn < 5; ++turn) {
    own.keepBest(timeProgram(1, sweep));
    if (other != nullptr) baseline.keepBest(timeProgram(1, sweep, other));
  }
  printTime("20,000,000 whole frames, as a sweep", own.seconds, own.hash);
  printFigure("frames a second with the rules", playFrames * 1e-5 / own.seconds, "million");
  if (other == nullptr) return;
  printTime("the same by FEELSIM_BASELINE", baseline.seconds, baseline.hash);
  printFigure("rate / FEELSIM_BASELINE's", baseline.seconds / own.seconds, "x  (target: 1.3 against d5d4ee3)");
}

void benchWorld() {
  const std::string path = writeRoomsScenario(20);
  benchBodySteps(path);
  benchWholeFrames(path);
}

const Benchmark worldBenchmark("world", benchWorld);

}  // namespace
}  // namespace feelsim::bench
