// `feelsim check`: scenarios against their golden files.
#include <algorithm>
#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/drafts.hpp"

namespace feelsim::cli {
namespace {

struct CheckOptions {
  std::vector<std::string> paths;
  std::string golden = "golden";
  bool update = false;
  std::optional<std::string> junit;
  SimulationOptions simulation;
};

/// Opens the JUnit report. Call it before any work, so that an unwritable report stops an update before it starts.
std::unique_ptr<AtomicFile> openJunit(const std::string& name, const ScenarioSearch& search,
                                      const GoldenFolder& goldens) {
  const std::filesystem::path path = pathFromText(name);
  const auto usesPath = [&](const FoundScenario& found) {
    std::error_code ignored;
    return equivalent(path, pathFromText(found.path), ignored) ||
           equivalent(path, goldens.pathOf(found.golden), ignored);
  };
  // In "--junit scenarios/a.json" the report's name was forgotten. Do not overwrite the scenario.
  if (hasScenarioName(path) || std::any_of(search.scenarios.begin(), search.scenarios.end(), usesPath)) {
    throw Error("--junit",
                inQuotes(name) + " names a scenario or a golden file; give the report a name such as report.xml");
  }
  makeFoldersFor(path);
  return std::make_unique<AtomicFile>(path, "--junit");
}

void printCheckResult(const CheckResult& result, Warnings& warnings, TextSink& out) {
  if (result.verdict == Verdict::error) {
    printMessage(result.lines.front());
    return;
  }
  printWarnings(warnings);
  if (result.lines.empty()) return;
  out << (result.verdict == Verdict::failed    ? "FAIL "
          : result.verdict == Verdict::skipped ? "SKIP "
          : result.isNote                      ? "NOTE "
                                               : "UPDATE ")
      << printable(result.scenario) << "\n";
  for (const std::string& line : result.lines) out << "  " << printable(line) << "\n";
  standardOutput().flush();  // Keeps a log in order with standard error.
}

void printCheckSummary(const std::vector<CheckResult>& results, const std::vector<std::string>& orphans) {
  if (countVerdicts(results, Verdict::error) == results.size()) return;
  StreamSink& out = standardOutput();
  for (const std::string& orphan : orphans) out << "ORPHAN " << printable(orphan) << " has no scenario\n";
  const std::size_t passed = countVerdicts(results, Verdict::passed);
  const std::size_t skipped = countVerdicts(results, Verdict::skipped);
  out << std::to_string(passed) << " passed, " << std::to_string(results.size() - passed - skipped) << " failed"
      << (skipped > 0 ? ", " + std::to_string(skipped) + " skipped\n" : "\n");
}

Exit exitOfCheck(const std::vector<CheckResult>& results) {
  if (countVerdicts(results, Verdict::error) > 0) return Exit::error;
  return countVerdicts(results, Verdict::failed) > 0 ? Exit::failed : Exit::fine;
}

/// Checks each scenario, and stops if the driver fails. The results until then go to standard error in that case.
std::vector<CheckResult> checkEach(const ScenarioSearch& search, Simulation& simulation, const GoldenFolder& goldens,
                                   bool update) {
  StringSink held;
  TextSink& out = simulation.hasDriver() ? static_cast<TextSink&>(held) : standardOutput();
  std::vector<CheckResult> results;
  for (const FoundScenario& found : search.scenarios) {
    if (update) removeStaleDrafts(goldens.pathOf(found.golden).parent_path());
    results.push_back(checkScenario(found, simulation, goldens, update));
    if (simulation.hasDriverFailed()) {
      for (const std::string_view line : split(held.text, "\n")) {
        if (!line.empty()) printMessage(line);
      }
      printMessage(found.path + ": " + results.back().lines.front());
      return results;
    }
    printCheckResult(results.back(), simulation.warnings(), out);
  }
  standardOutput() << held.text;
  return results;
}

/// A folder outside `scenarios`, such as one of rooms, shares the golden folder with it, and owns only some of the
/// files.
std::vector<std::string> findOrphans(ScenarioSearch search, const GoldenFolder& goldens) {
  if (!search.covered.empty() && isFolderPath("scenarios")) {
    const std::vector<FoundScenario> usual = findScenarios({"scenarios"}).scenarios;
    search.scenarios.insert(search.scenarios.end(), usual.begin(), usual.end());
  }
  return goldens.orphans(search);
}

Exit checkScenarios(const CheckOptions& options) {
  Simulation simulation(options.simulation);
  const GoldenFolder goldens(options.golden);
  const std::vector<std::string> usual{"scenarios"};
  const std::vector<std::string>& paths = options.paths.empty() ? usual : options.paths;
  const ScenarioSearch search = findScenarios(paths);
  const std::vector<std::string> orphans = paths == usual ? goldens.orphans(search) : findOrphans(search, goldens);
  const std::unique_ptr<AtomicFile> junit = options.junit ? openJunit(*options.junit, search, goldens) : nullptr;

  // An update writes each golden file as it goes, so it must refuse a misspelt name at once.
  if (search.scenarios.size() > 1 && !options.update) simulation.expectSeveralFiles();
  std::vector<CheckResult> results = checkEach(search, simulation, goldens, options.update);
  if (countVerdicts(results, Verdict::error) == 0) {
    simulation.finishReading();
    printWarnings(simulation.warnings());
  }
  if (!simulation.hasDriverFailed()) printCheckSummary(results, orphans);
  if (results.empty()) {
    const std::string where = join(paths, ", ");
    results.push_back(
        {where, Verdict::failed, {where + ": no scenario found; add one, or give the folder that has them"}});
    printMessage(results.back().lines.front());
  }
  if (junit) {
    standardOutput().flush();
    writeJunit(*junit, results);
    junit->commit();
  }
  return exitOfCheck(results);
}

}  // namespace

Command checkCommand() {
  const auto options = std::make_shared<CheckOptions>();
  std::vector<Argument> arguments{
      {"PATH", "", &options->paths, "Scenario files, or folders to search (default: scenarios)."},
      {"--golden", "DIR", &options->golden, "The folder of golden files (default: golden)."},
      {"--update", "", &options->update, "Write the golden files and routes that differ or are missing."},
      {"--junit", "FILE", &options->junit, "Also write a JUnit XML report, for CI."},
  };
  options->simulation.declare(arguments);
  options->simulation.declareDriver(arguments);
  options->simulation.solvesScenes = true;
  return {"check",
          "Compare scenarios with their golden files.",
          "A golden file holds the trace that a scenario should print, byte for byte: scenarios/a.json has "
          "golden/a.txt. A scenario must also meet its \"expect\". A room, which is a level with no script, has no "
          "golden file and must be solvable. The exit status is 1 if anything fails.",
          "golden-files",
          {"feelsim check", "feelsim check --update", "feelsim check --junit report.xml"},
          arguments,
          [options] { return checkScenarios(*options); }};
}

}  // namespace feelsim::cli
