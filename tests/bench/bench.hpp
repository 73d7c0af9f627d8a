// What the benchmarks share. Each prints ratios from one run, with a hash of its result beside each time.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace feelsim::bench {

/// Define one of these at namespace scope to add a benchmark.
struct Benchmark {
  Benchmark(const char* name, void (*run)()) noexcept;
};

/// The least wall time of `repeats` calls, in seconds.
double bestTime(int repeats, const std::function<void()>& work);

/// FNV-1a. Pass the previous hash to continue it.
std::uint64_t hashOf(std::string_view bytes, std::uint64_t hash = 14695981039346656037ULL);

/// A path in a folder that is removed when the benchmarks end.
std::string scratchPath(const std::string& name);

struct ProgramRun {
  double seconds = 0;
  double megabytes = 0;    ///< Peak resident memory.
  std::uint64_t hash = 0;  ///< Of standard output.

  void keepBest(const ProgramRun& other) {
    if (other.seconds < seconds) *this = other;
  }
};

/// The fastest of `repeats` whole runs of the feelsim program, its output going to a file. Throws on an error, which an
/// exit code of 1 is not.
ProgramRun timeProgram(int repeats, const std::vector<std::string>& arguments, const char* program = FEELSIM_PROGRAM);

void printTime(const std::string& what, double seconds, std::uint64_t hash);
void printFigure(const std::string& what, double value, const std::string& unitAndTarget);

struct PlayFrame {
  double t = 0;
  bool grounded = false;
  bool jump = false;
};

/// Seeded play: an hour is 216,000 frames with uneven times and 5,400 presses, early, late and on time.
std::vector<PlayFrame> recordedPlay(int hours);

/// Writes the frames as a scenario with every field spelled out, and returns its path.
std::string writePlayScenario(const std::string& name, const std::vector<PlayFrame>& frames);

}  // namespace feelsim::bench
