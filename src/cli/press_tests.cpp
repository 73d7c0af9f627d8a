#include "cli/press_tests.hpp"

#include <algorithm>

#include "cli/console.hpp"
#include "cli/output_guard.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/scenario/scenario_writer.hpp"

namespace feelsim::cli {

PressTests::PressTests(const std::string& folder, const SimulationOptions& options, Simulation& simulation)
    : folder_(pathFromText(folder)), options_(options), simulation_(simulation) {
  requireFolderName(folder);
}

void PressTests::save(const FinishedRun& run, ScriptPress press, const std::string& sentence,
                      std::optional<replay::PressTest> test) {
  const std::string& key = run.trial.script->keyNames[press.key];
  const std::string what = key + " on frame " + std::to_string(press.frame);
  if (!test)
    return printMessage("explain: " + what +
                        " is not saved: without the presses after it, it is not lost in the same way");
  const std::string source = pathText(pathFromText(run.scenario.name).filename());
  ScenarioDraft draft{std::string(pressTestTitle) + what + " of " + source,
                      sentence + (test->caveat.empty() ? "" : "; " + test->caveat),
                      std::move(test->script),
                      {},
                      {test->expect}};

  // The test extends the settings file, so that mending the file mends the test. Its frames are retimed already.
  const Assignments layers = layerAssignments(run.scenario, run.spec, simulation_.overrides(), simulation_.warnings());
  const auto retimes = [](const Assignment& value) { return value.setting->stage == Stage::script; };
  std::string shared = options_.configs.size() == 1 && run.scenario.config.empty() ? options_.configs.front()
                                                                                   : run.scenario.extendedFile;
  if (std::any_of(layers.begin(), layers.end(), retimes) || shared == "-") shared.clear();
  if (!shared.empty()) draft.extends = pathFromFolder(folder_, shared);
  for (const Assignment& value : layers) {
    const bool isShared = !shared.empty() && value.origin.starts_with(shared + ':');
    if (!retimes(value) && !isShared) draft.config.push_back(value);
  }

  const std::string name = pathText(pathFromText(source).stem()) + (run.spec.label ? '-' + *run.spec.label : "") + '-' +
                           key + '-' + std::to_string(press.frame) + ".json";
  const std::filesystem::path path = folder_ / pathFromText(plainFileName(name));
  requirePressTestReplaceable(pathText(path));
  makeFoldersFor(path);
  replaceFile(path, scenarioFile(draft));
  ++saved_;
  printMessage("explain: saved " + pathText(path) + ", " + counted(draft.script.frameCount(), "frame") +
               (test->caveat.empty() ? "" : "; " + test->caveat));
}

void PressTests::finish() const {
  printMessage(
      saved_ == 0
          ? "explain: no test was saved"
          : "explain: `feelsim check` fails on these until the press fires; then --update writes their golden files");
}

}  // namespace feelsim::cli
