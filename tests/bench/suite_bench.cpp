// `diff`, `cover` and `sweep --suite`.
#include "bench/bench.hpp"
#include "feelsim/analysis/compare/comparison.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/format/settings/config_reader.hpp"

namespace feelsim::bench {
namespace {

constexpr const char* chain = R"({"queue": {"window": "4f", "actions": [
  {"key": "attack", "busy": "10f", "cancel": [{"into": "attack", "as": "attack2", "from": "6f", "to": "14f"}]},
  {"key": "attack2", "busy": "10f", "cancel": [{"into": "attack", "as": "attack3", "from": "6f", "to": "14f"}]},
  {"key": "attack3", "busy": "24f", "cancel": [{"into": "dodge", "from": "12f"}]},
  {"key": "dodge", "busy": "4f", "cooldown": "12f"}]}, "buffer": "6f", "coyote": "5f", "latency": 1})";

std::string writeScratch(const std::string& name, const std::string& text) {
  std::string path = scratchPath(name);
  makeFoldersFor(pathFromText(path));
  replaceFile(pathFromText(path), text);
  return path;
}

void benchDiff() {
  // Pairs that do not differ, so that the search has to take in all that it can.
  const std::string jump = R"({"airJumps": "unlimited", "wallJumps": 1, "takeoffGuard": "3f", "requireHold": true, )";
  const ProgramRun jumps = timeProgram(3, {"diff", writeScratch("a.config.json", jump + R"("coyote": "5f"})"),
                                           writeScratch("b.config.json", jump + R"("coyote": "6f"})")});
  printTime("diff of two jump settings (target 0.2 s)", jumps.seconds, jumps.hash);
  const std::string file = writeScratch("chain.config.json", chain);
  std::string roomy = chain;
  roomy.insert(roomy.find("\"window\""), R"("capacity": 40, )");
  const std::string other = writeScratch("roomy.config.json", roomy);
  const ProgramRun chains = timeProgram(1, {"diff", file, other});
  printTime("diff of three-hit chains, to its bound (target 5 s)", chains.seconds, chains.hash);
  printFigure("  peak memory", chains.megabytes, "MB (target 1,000)");

  Warnings warnings;
  const compare::Sides sides{resolveSettings(readConfigFile(file, warnings)),
                             resolveSettings(readConfigFile(other, warnings))};
  std::size_t transitions = 0;
  const double seconds = bestTime(2, [&] { transitions = compare::compareSettings(sides, {}).transitions; });
  printFigure("  transitions a second", static_cast<double>(transitions) / seconds / 1e6, "million (target 3)");
}

void benchSuite() {
  const std::string folder = scratchPath("suite/scenarios");
  const std::string golden = scratchPath("suite/golden");
  writeScratch("suite/scenarios/game.config.json", chain);
  for (std::size_t i = 0; i < 50; ++i) {
    std::string jump(120, '.');
    std::string attack = jump;
    jump[i] = attack[60] = attack[62 + i] = '#';
    JsonObject timeline;
    timeline.text("grounded", std::string(20, '#').append(40, '.').append(60, '#')).text("jump", jump);
    timeline.raw("keys", JsonObject().text("attack", attack).str());
    JsonObject scenario;
    scenario.text("extends", "game.config.json").raw("expect", R"({"jumps": [0, 1]})").raw("timeline", timeline.str());
    writeScratch("suite/scenarios/" + std::to_string(i) + ".json", scenario.str());
  }
  timeProgram(1, {"check", folder, "--golden", golden, "--update"});
  const ProgramRun cover = timeProgram(3, {"cover", folder, "--golden", golden});
  printTime("cover of 50 scenarios and 15 values (target 5 s)", cover.seconds, cover.hash);
  std::vector<std::string> words{"sweep",          folder,   "--vary",       "buffer=0f..40f", "--vary",
                                 "coyote=0f..40f", "--vary", "latency=0..3", "--format",       "csv"};
  const ProgramRun each = timeProgram(3, words);
  words.insert(words.end(), {"--suite", "expect"});
  const ProgramRun together = timeProgram(3, words);
  printTime("sweep --suite of those, 6,724 cells", together.seconds, together.hash);
  printFigure("  time / the sweeps that it sums", together.seconds / each.seconds, "x (target 1)");
}

const Benchmark diffBenchmark("diff", benchDiff);
const Benchmark suiteBenchmark("suite", benchSuite);

}  // namespace
}  // namespace feelsim::bench
