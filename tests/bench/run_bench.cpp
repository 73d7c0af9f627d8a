// `feelsim run` on explicit frames, against the least that nlohmann_json can do with the same file.
#include <cstdio>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "bench/bench.hpp"

namespace feelsim::bench {
namespace {

/// `accept` is the SAX parser with a handler that does nothing. It is quickest on text already in memory.
bool bareSaxPass(const std::string& path) {
  std::string text(std::filesystem::file_size(path), '\0');
  std::FILE* file = std::fopen(path.c_str(), "rb");
  const bool read = std::fread(text.data(), 1, text.size(), file) == text.size();
  return std::fclose(file) == 0 && read && nlohmann::json::accept(text);
}

void benchRun() {
  const std::string hour = writePlayScenario("hour.json", recordedPlay(1));
  const std::string tenHours = writePlayScenario("ten-hours.json", recordedPlay(10));
  ProgramRun one{1e9};
  ProgramRun ten{1e9};
  double sax = 1e9;
  bool accepted = false;
  // In turns, so that a slow spell of the machine does not fall on one side of a ratio.
  for (int round = 0; round < 4; ++round) {
    one.keepBest(timeProgram(3, {"run", hour}));
    sax = std::min(sax, bestTime(3, [&] { accepted = bareSaxPass(hour); }));
    ten.keepBest(timeProgram(1, {"run", tenHours}));
  }
  printTime("bare SAX pass, one hour", sax, hashOf(accepted ? "accepted" : "refused"));
  printTime("run, one hour", one.seconds, one.hash);
  printTime("run, ten hours", ten.seconds, ten.hash);
  printFigure("run / bare SAX pass", one.seconds / sax, "x  (target: at most 1.5)");
  printFigure("ten hours / one hour", ten.seconds / one.seconds, "x  (target: at most 13)");
  printFigure("peak memory, ten hours", ten.megabytes, "MB (target: at most 150)");
}

const Benchmark runBenchmark("run", benchRun);

}  // namespace
}  // namespace feelsim::bench
