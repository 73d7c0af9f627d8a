#include "bench/bench.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <map>
#include <stdexcept>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/text_source.hpp"

namespace feelsim::bench {
namespace {

std::map<std::string, void (*)()>& benchmarks() {
  static std::map<std::string, void (*)()> all;
  return all;
}

std::filesystem::path scratchFolder() {
  return std::filesystem::temp_directory_path() / ("feelsim-bench-" + std::to_string(getpid()));
}

/// Returns its peak memory in megabytes.
double runInto(const std::string& output, std::vector<std::string> words) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    dup2(open(output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
    execv(argv[0], argv.data());
    _exit(127);
  }
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, 0, &usage) < 0 || !WIFEXITED(status) || WEXITSTATUS(status) > 1)
    throw std::runtime_error("failed: " + join(words, " "));
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

/// A child starts with its parent's peak memory, so the program is run by a fresh copy of this one.
double runProgramInto(const std::string& output, const char* program, std::vector<std::string> words) {
  const std::string figure = scratchPath("megabytes");
  words.insert(words.begin(), {"/proc/self/exe", "--launch", output, program});
  runInto(figure, words);
  return parseNumber(TextSource::open(figure).next()).value_or(0);
}

void runBenchmarks(std::vector<std::string> names) {
  if (names.size() > 2 && names[0] == "--launch") {
    std::printf("%f", runInto(names[1], {names.begin() + 2, names.end()}));
    return;
  }
  if (names.empty()) {
    for (const auto& entry : benchmarks()) names.push_back(entry.first);
  }
  for (const std::string& name : names) {
    if (!benchmarks().contains(name)) throw std::runtime_error("there is no benchmark " + inQuotes(name));
    std::printf("%s\n", name.c_str());
    benchmarks()[name]();
  }
}

}  // namespace

Benchmark::Benchmark(const char* name, void (*run)()) noexcept { benchmarks()[name] = run; }

double bestTime(int repeats, const std::function<void()>& work) {
  double best = 1e300;
  for (int i = 0; i < repeats; ++i) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

std::uint64_t hashOf(std::string_view bytes, std::uint64_t hash) {
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 1099511628211ULL;
  return hash;
}

std::string scratchPath(const std::string& name) { return (scratchFolder() / name).string(); }

ProgramRun timeProgram(int repeats, const std::vector<std::string>& arguments, const char* program) {
  const std::string output = scratchPath("output");
  ProgramRun run;
  run.seconds = bestTime(repeats, [&] { run.megabytes = runProgramInto(output, program, arguments); });
  run.hash = hashOf("");
  TextSource text = TextSource::open(output);
  while (!text.peek().empty()) run.hash = hashOf(text.next(), run.hash);
  return run;
}

void printTime(const std::string& what, double seconds, std::uint64_t hash) {
  std::printf("  %-58s %12.3f ms  hash %016llx\n", what.c_str(), seconds * 1e3, static_cast<unsigned long long>(hash));
  static_cast<void>(std::fflush(stdout));
}

void printFigure(const std::string& what, double value, const std::string& unitAndTarget) {
  std::printf("  %-58s %12s %s\n", what.c_str(), formatRounded(value, 2).c_str(), unitAndTarget.c_str());
  static_cast<void>(std::fflush(stdout));
}

}  // namespace feelsim::bench

int main(int argc, char** argv) {
  int status = 0;
  std::error_code ignored;
  try {
    std::filesystem::create_directories(feelsim::bench::scratchFolder());
    feelsim::bench::runBenchmarks({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    status = 2;
  }
  std::filesystem::remove_all(feelsim::bench::scratchFolder(), ignored);
  return status;
}
