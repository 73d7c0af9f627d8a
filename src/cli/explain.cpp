#include <algorithm>
#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/option_values.hpp"
#include "cli/press_tests.hpp"
#include "feelsim/analysis/explain/aftermath.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/report/explain/explain_writer.hpp"
#include "feelsim/script/run/observed.hpp"

namespace feelsim::cli {
namespace {

struct ExplainOptions {
  std::string file;
  std::string format = "text";
  std::optional<std::string> output;
  std::optional<std::string> frame;
  SimulationOptions simulation;
};

void requirePressOn(Frame frame, const Script& script, const Outcome& outcome) {
  std::vector<Frame> frames;
  for (const ScriptPress& press : script.presses) {
    const bool counts =
        outcome.marked.has(press.key) && (!outcome.scene || replay::isInPlay(*outcome.scene, press.frame));
    if (counts) frames.push_back(press.frame);
  }
  if (std::find(frames.begin(), frames.end(), frame) != frames.end()) return;
  const auto distance = [&](Frame other) { return std::max(other, frame) - std::min(other, frame); };
  std::stable_sort(frames.begin(), frames.end(), [&](Frame a, Frame b) { return distance(a) < distance(b); });
  std::vector<std::string> nearest;
  for (std::size_t i = 0; i < frames.size() && i < 5; ++i) nearest.push_back(std::to_string(frames[i]));
  throw Error("--frame", "there is no press to explain on frame " + std::to_string(frame) +
                             (nearest.empty() ? "; leave it out" : "; the nearest are on " + listOf(nearest, "and")));
}

/// Saves each lost press as a test. If the player marked some presses, only those are saved.
void saveLostPresses(PressTests& tests, const FinishedRun& run, Runner& runner, const PressFindings& findings,
                     std::optional<replay::Replayer>& replayer) {
  const auto isMarked = [](const auto& entry) { return entry.second.isMarked; };
  const bool hasMarks = std::any_of(findings.diagnoses.begin(), findings.diagnoses.end(), isMarked);
  forEachExplanation(run, runner, findings, [&](const Explanation& press) {
    const PressFacts& facts = press.facts;
    if (facts.fate == Fate::fired || facts.fate == Fate::pending || facts.isUnpressed ||
        facts.cause == LossCause::joined)
      return;
    const ScriptPress made{facts.pressedOn, facts.key};
    if (!replayer)
      return tests.save(run, made, press.sentence, replay::cutScript(run.trial, run.outcome, press, runner));
    const replay::Diagnosis& diagnosis = findings.diagnoses.at(facts.id);
    if (diagnosis.wasReplayed && diagnosis.isMarked == hasMarks)
      tests.save(run, made, press.sentence, replay::cutScene(*replayer, diagnosis));
  });
}

Exit explainScenario(const ExplainOptions& options) {
  Simulation simulation(options.simulation);
  const LoadedScenario loaded = simulation.load(options.file);
  simulation.finishReading();
  printWarnings(simulation.warnings());
  PressFindings findings;
  if (options.frame) findings.only = static_cast<Frame>(wholeOption("--frame", *options.frame, 0, limits::frames));
  std::optional<PressTests> tests;
  if (options.output) tests.emplace(*options.output, options.simulation, simulation);
  // A playtest's log is reported as it was logged, unless the user gives settings or a game to replay it with.
  const bool isAsLogged = loaded.scenario.isPlaytestLog && simulation.overrides().empty() && !simulation.hasDriver();
  if (isAsLogged && tests)
    throw Error("-o", "a test needs rules to fail against; add --godot, --driver or the game's settings");
  if (tests && !doubtAboutTimes(*loaded.scenario.script).empty())
    throw Error("-o", "a test of frames that are seconds apart would pin the mistake; correct t first");
  const bool asJson = options.format == "json";
  Destination out(std::nullopt, simulation.hasDriver());
  ExplanationJsonWriter json(out);
  for (std::size_t run = 0; run < loaded.settings.size(); ++run) {
    const Trial trial = loaded.trial(run);
    const Outcome outcome = isAsLogged ? outcomeAsLogged(*trial.script) : simulation.runner().run(trial);
    const FinishedRun finished{loaded.scenario, loaded.scenario.runs[run], trial, outcome};
    if (findings.only) requirePressOn(*findings.only, *trial.script, outcome);
    std::optional<replay::Replayer> replayer;
    if (outcome.scene) {
      findings.diagnoses = replay::diagnose(replayer.emplace(trial, outcome, simulation.runner()), findings.only,
                                            [](const std::string& step) { printMessage("explain: " + step); });
    }
    const std::string mismatch = isAsLogged
                                     ? "this is what the playtest's log saw; it was not replayed, so no cause is known"
                                     : describeGameMismatch(trial, outcome);
    if (asJson) {
      json.add(finished, simulation.runner(), findings);
      if (!mismatch.empty()) simulation.warnings().add(loaded.scenario.name, mismatch);
      printWarnings(simulation.warnings());
    } else {
      writeExplanation(out, finished, simulation.runner(), findings);
      const std::optional<std::string>& label = finished.spec.label;
      if (!mismatch.empty()) out << (label ? '[' + *label + "] " : "") << "note: " << mismatch << "\n";
    }
    if (tests) saveLostPresses(*tests, finished, simulation.runner(), findings, replayer);
  }
  if (tests) tests->finish();
  if (asJson) json.finish();
  out.commit();
  return Exit::fine;
}

}  // namespace

Command explainCommand() {
  const auto options = std::make_shared<ExplainOptions>();
  std::vector<Argument> arguments{
      {"FILE", "", &options->file, "The scenario to explain; - is standard input.", {}, true},
      {"--format", "", &options->format, "What to print; text by default.", {"text", "json"}},
      {"-o,--output", "DIR", &options->output, "Save each lost press as a short scenario that fails until it fires."},
      {"--frame", "N", &options->frame, "Explain only the press on this frame."},
  };
  options->simulation.declare(arguments);
  options->simulation.declareDriver(arguments);
  return {"explain",
          "Say what became of each press, and which setting would have saved a lost one.",
          "Each press gets a line with its fate: it fired, was lost, or is still waiting. A change is suggested only "
          "if the press fired when the script ran again with it. For play that `feelsim record` saved, add --godot, "
          "and the game itself names the variable that blocked the press.",
          "explain",
          {"feelsim explain scenarios/buffer/early-press.json",
           "feelsim explain scenarios/coyote/late-press.json --set latency=2 --format json"},
          arguments,
          [options] { return explainScenario(*options); }};
}

}  // namespace feelsim::cli
