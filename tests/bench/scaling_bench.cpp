// Each command at its usual size and at ten times that. Time and memory should grow by about ten at most.
#include "bench/bench.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/format/file/files.hpp"

namespace feelsim::bench {
namespace {

std::string writePlayRecording(const std::string& name, std::vector<PlayFrame> frames, std::size_t count) {
  frames.resize(count);
  std::string path = scratchPath(name);
  AtomicFile file(path);
  file << "t,grounded,jump\n";
  for (const PlayFrame& frame : frames) {
    file << formatRounded(frame.t, 6) << (frame.grounded ? ",1" : ",0") << (frame.jump ? ",1\n" : ",0\n");
  }
  file.commit();
  return path;
}

void benchScaling() {
  const std::vector<PlayFrame> frames = recordedPlay(1);
  const std::string small = writePlayRecording("six-minutes.csv", frames, frames.size() / 10);
  const std::string large = writePlayRecording("hour.csv", frames, frames.size());
  const std::string golden = scratchPath("golden");
  const std::vector<std::vector<std::string>> commands{
      {"run"},     {"check", "--update", "--golden", golden},
      {"explain"}, {"sweep", "--vary", "buffer=0f..30f", "--vary", "coyote=0f..30f", "--set", "airJumps=1"},
      {"tune"},    {"plot", "-o", "-", "--frames", "0..300"},
  };
  for (std::vector<std::string> words : commands) {
    words.insert(words.end(), {"--jump", "edge", small});
    const ProgramRun usual = timeProgram(3, words);
    words.back() = large;
    const ProgramRun tenfold = timeProgram(3, words);
    printTime(words.front() + ", an hour of CSV", tenfold.seconds, tenfold.hash);
    printFigure("  time / six minutes'", tenfold.seconds / usual.seconds, "x");
    printFigure("  peak memory", tenfold.megabytes, "MB, against " + formatRounded(usual.megabytes, 1));
  }
}

const Benchmark scalingBenchmark("scaling", benchScaling);

}  // namespace
}  // namespace feelsim::bench
