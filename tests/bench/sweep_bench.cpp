// `feelsim sweep` on an hour of play, against a plain loop over every frame of every cell on one thread.
#include <cmath>

#include "bench/bench.hpp"

namespace feelsim::bench {
namespace {

struct PlainFrame {
  std::int64_t microseconds = 0;
  bool grounded = false;
  bool jump = false;
};

/// The buffer, coyote time and latency as tightly as they can be written. Returns the jumps.
[[gnu::noinline]] int plainLoopJumps(const std::vector<PlainFrame>& frames, std::size_t latency, std::int64_t buffer,
                                     std::int64_t coyote) {
  constexpr std::int64_t never = -1'000'000'000;
  std::int64_t pressedAt = never;
  std::int64_t groundAt = never;
  int jumps = 0;
  for (std::size_t i = latency; i < frames.size(); ++i) {
    const std::int64_t now = frames[i].microseconds;
    if (frames[i].grounded) groundAt = now;
    if (frames[i - latency].jump) pressedAt = now;
    if (now - pressedAt <= buffer && now - groundAt <= coyote) {
      ++jumps;
      pressedAt = never;
      groundAt = never;
    }
  }
  return jumps;
}

/// Its time is for one cell.
ProgramRun timeBaseline(const std::vector<PlayFrame>& play) {
  std::vector<PlainFrame> frames;
  frames.reserve(play.size());
  for (const PlayFrame& frame : play) frames.push_back({std::llround(frame.t * 1e6), frame.grounded, frame.jump});
  std::string results;
  const double seconds = bestTime(1, [&] {
    results.clear();
    for (std::size_t latency = 0; latency < 11; ++latency) {
      for (int buffer = 0; buffer <= 300'000; buffer += 75'000) {
        for (int coyote = 0; coyote <= 300'000; coyote += 75'000) {
          results += std::to_string(plainLoopJumps(frames, latency, buffer, coyote)) + "\n";
        }
      }
    }
  });
  return {seconds / 275, 0, hashOf(results)};
}

void benchSweep() {
  const std::vector<PlayFrame> frames = recordedPlay(1);
  const std::string hour = writePlayScenario("hour.json", frames);
  const auto sweep = [&](const std::string& windows, const std::vector<std::string>& more) {
    std::vector<std::string> words{"sweep", hour, "--format", "csv", "--jobs", "2"};
    words.insert(words.end(), more.begin(), more.end());
    words.insert(words.end(), {"--vary", "buffer=" + windows, "--vary", "coyote=" + windows});
    return timeProgram(1, words);
  };
  ProgramRun baseline{1e9};
  ProgramRun million{1e9};
  ProgramRun airJump{1e9};
  // In turns, so that a slow spell of the machine does not fall on one side of a ratio.
  for (int turn = 0; turn < 15; ++turn) {
    baseline.keepBest(timeBaseline(frames));
    million.keepBest(sweep("0ms..300ms:1ms", {"--vary", "latency=0..10"}));
    airJump.keepBest(sweep("0ms..200ms:1ms", {"--set", "airJumps=1"}));
  }
  printTime("plain loop, one cell", baseline.seconds, baseline.hash);
  printTime("996,611 cells", million.seconds, million.hash);
  printTime("201 x 201 cells with an air jump", airJump.seconds, airJump.hash);
  printFigure("rate / plain loop's", baseline.seconds * 996'611 / million.seconds, "x  (target: at least 1,200)");
  printFigure("with an air jump: rate / plain loop's", baseline.seconds * 201 * 201 / airJump.seconds,
              "x  (target: at least 20)");
  printFigure("peak memory, 996,611 cells", million.megabytes, "MB");
}

const Benchmark sweepBenchmark("sweep", benchSweep);

}  // namespace
}  // namespace feelsim::bench
