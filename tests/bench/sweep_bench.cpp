// `feelsim sweep` on an hour of play, against a plain loop over every frame of every cell on one thread.
#include <cmath>

#include "bench/bench.hpp"

namespace feelsim::bench {
namespace {

/// The buffer, coyote time and latency, written as directly as they can be. Returns the jumps.
int plainLoopJumps(const std::vector<PlayFrame>& frames, std::size_t latency, double buffer, double coyote) {
  const auto microseconds = [](double seconds) { return std::floor(seconds * 1e6 + 0.5); };
  const double bufferMicroseconds = microseconds(buffer);
  const double coyoteMicroseconds = microseconds(coyote);
  constexpr double never = -1e9;
  double pressedAt = never;
  double groundAt = never;
  int jumps = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const double now = frames[i].t;
    if (frames[i].grounded) groundAt = now;
    if (i >= latency && frames[i - latency].jump) pressedAt = now;
    if (microseconds(now - pressedAt) <= bufferMicroseconds && microseconds(now - groundAt) <= coyoteMicroseconds) {
      ++jumps;
      pressedAt = never;
      groundAt = never;
    }
  }
  return jumps;
}

/// Seconds a cell.
double timeBaseline(const std::vector<PlayFrame>& frames) {
  std::string results;
  const double seconds = bestTime(3, [&] {
    results.clear();
    for (std::size_t latency = 0; latency < 11; ++latency) {
      for (int buffer = 0; buffer <= 300; buffer += 75) {
        for (int coyote = 0; coyote <= 300; coyote += 75) {
          results += std::to_string(plainLoopJumps(frames, latency, buffer * 1e-3, coyote * 1e-3)) + "\n";
        }
      }
    }
  });
  printTime("plain loop, one cell", seconds / 275, hashOf(results));
  return seconds / 275;
}

void benchSweep() {
  const std::vector<PlayFrame> frames = recordedPlay(1);
  const std::string hour = writePlayScenario("hour.json", frames);
  const double baseline = timeBaseline(frames);
  const auto sweep = [&](const std::string& step, const std::vector<std::string>& more) {
    std::vector<std::string> words{"sweep",    hour,
                                   "--vary",   "latency=0..10",
                                   "--vary",   "buffer=0ms..300ms:" + step,
                                   "--vary",   "coyote=0ms..300ms:" + step,
                                   "--format", "csv"};
    words.insert(words.end(), more.begin(), more.end());
    return timeProgram(2, words);
  };
  const ProgramRun table = sweep("1ms", {});
  const ProgramRun oneThread = sweep("4ms", {"--set", "airJumps=1", "--jobs", "1"});
  const ProgramRun twoThreads = sweep("4ms", {"--set", "airJumps=1", "--jobs", "2"});
  printTime("996,611 cells", table.seconds, table.hash);
  printTime("63,536 cells with an air jump, one thread", oneThread.seconds, oneThread.hash);
  printTime("63,536 cells with an air jump, two threads", twoThreads.seconds, twoThreads.hash);
  printFigure("rate / plain loop's", baseline * 996'611 / table.seconds, "x  (target: at least 1,000)");
  printFigure("with an air jump: rate / plain loop's", baseline * 63'536 / twoThreads.seconds,
              "x  (target: at least 10)");
  printFigure("with an air jump: two threads / one", oneThread.seconds / twoThreads.seconds,
              "x  (target: at least 1.7)");
  printFigure("peak memory, 996,611 cells", table.megabytes, "MB");
}

const Benchmark sweepBenchmark("sweep", benchSweep);

}  // namespace
}  // namespace feelsim::bench
