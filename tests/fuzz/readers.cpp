#include "fuzz/readers.hpp"

#include <algorithm>
#include <stdexcept>

#include "feelsim/analysis/sweep/axis.hpp"
#include "feelsim/base/limits.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/driver/godot/script_rewrite.hpp"
#include "feelsim/driver/reply.hpp"
#include "feelsim/format/editor/level_file.hpp"
#include "feelsim/format/scenario/scenario_reader.hpp"
#include "feelsim/format/scenario/scenario_writer.hpp"
#include "feelsim/format/trace/trace_writer.hpp"
#include "feelsim/report/explain/scene_sentences.hpp"
#include "feelsim/script/input/retime.hpp"

namespace feelsim::fuzz {
namespace {

void requireThat(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(claim);
}

/// What a reader lets through must also run and print.
void readAndRun(const std::string& name, std::string_view bytes, const RecordingOptions& options = {}) {
  Warnings warnings;
  const Scenario scenario = parseScenario(name, bytes, warnings, options);
  const RunSpec& run = scenario.runs.back();
  const Settings settings = checkedSettings(scenario, layerAssignments(scenario, run, {}, warnings), warnings);
  if (retimedFrameCount(*scenario.script, settings) > 2'000 || scenario.script->frameCount() > 2'000) return;
  const Trial trial = makeTrial(scenario, settings);
  StringSink trace;
  writeTrace(trace, {scenario, run, trial, RulesRunner().run(trial)});
  std::replace(trace.text.begin(), trace.text.end(), '\n', ' ');
  requireThat(isPrintable(trace.text), "a trace has no control characters");
}

/// Takes the first line off an input that begins with an option's value.
std::string takeFirstLine(std::string_view& bytes) {
  const std::string_view line = bytes.substr(0, bytes.find('\n'));
  bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
  return std::string(line);
}

/// The input is the value of --keys, and then a log with a column for each button.
void readButtonLog(std::string_view bytes) {
  RecordingOptions options;
  options.fps = 60;
  options.map("grounded=");
  options.addKeyColumns(takeFirstLine(bytes));
  readAndRun("fuzz.csv", bytes, options);
}

/// A recorded play or a route must be saved as it was read, or `record` and `check --update` would lose some of it.
void readScene(std::string_view bytes) {
  const auto savedAgain = [](std::string_view text) {
    Warnings warnings;
    const Scenario scenario = parseScenario("fuzz.json", text, warnings);
    const Script& script = *scenario.script;
    const bool isShortPlay = script.scene && !scenario.isRoom() && script.frameCount() <= 2'000;
    return isShortPlay ? scenarioFile({"", "", script, {}, {}}) : "";
  };
  const std::string saved = savedAgain(bytes);
  try {
    requireThat(saved.empty() || savedAgain(saved) == saved, "a saved scene reads back the same");
  } catch (const Error& error) {
    throw std::logic_error(std::string("a saved scene is refused: ") + error.what());
  }
}

void readDuration(std::string_view bytes) {
  const Duration duration = parseDuration(bytes);
  const Duration again = parseDuration(formatDuration(duration));
  requireThat(again.amount == duration.amount && again.inFrames == duration.inFrames, "a duration reads back");
}

void readRange(std::string_view bytes) {
  Warnings warnings;
  const Axis axis(bytes, "range", warnings);
  requireThat(displayWidth(axis.text(axis.size() / 2)) <= axis.textWidth(), "a value fits its column");
}

void readCommand(std::string_view bytes) {
  readAndRun("fuzz.json", R"({"frames": [{"keys": ["down"]}, {"keys": ["down", "right"]}, {"keys": ["right", "a"]}, {}],
    "config": {"commands": [{"name": "move", "input": ")" +
                              std::string(bytes) + "\"}]}}");
}

void readDriverReply(std::string_view bytes) {
  Warnings warnings;
  static const Scenario scenario =
      parseScenario("s.json", R"([{"jump": true, "press": ["a"], "repeat": 4}])", warnings);
  const Trial trial = makeTrial(scenario, {});
  const auto outcome = readReply(bytes, 1, trial);
  if (!outcome) throw BadValue("not a reply");
  StringSink trace;
  writeTrace(trace, {scenario, scenario.runs.front(), trial, *outcome});
}

void readSceneReply(std::string_view bytes) {
  Warnings warnings;
  static const Scenario scenario = parseScenario(
      "s.json", R"({"scene": {"path": "a", "goal": "Exit"}, "frames": [{}, {"jump": true, "repeat": 3}]})", warnings);
  const Trial trial = makeTrial(scenario, {});
  const auto outcome = readReply(bytes, 1, trial);
  if (!outcome) throw BadValue("not a reply");
  for (const std::string& sentence : describeSceneRun(trial, *outcome))
    requireThat(isPrintable(sentence), "a sentence about a scene has no control characters");
}

void readGameScript(std::string_view bytes) {
  const std::string text = rewriteScript(std::string(bytes), [](std::string_view /*part*/) { return false; });
  requireThat(std::count(text.begin(), text.end(), '\n') == std::count(bytes.begin(), bytes.end(), '\n'),
              "a script's errors keep their line numbers");
}

/// The format is told from the text, so Tiled and LDtk differ only in the inputs that they start from.
void readLevels(std::string_view bytes, const LevelRequest& request = {}) {
  Warnings warnings;
  TextSource source = TextSource::fromMemory("nowhere/fuzz", bytes);
  for (const ImportedLevel& imported : readLevelFile(source, request, warnings)) {
    requireThat(isPrintable(imported.name + imported.noStart), "a level's name has no control characters");
    for (const Shape& shape : imported.level->shapes()) {
      const double low = std::min(shape.topLeft, shape.topRight);
      const double high = std::max(shape.topLeft, shape.topRight);
      requireThat(std::min(shape.right - shape.left, high - shape.bottom) >= limits::thinnestShape,
                  "a shape is thick enough");
      requireThat(low == high || (low == shape.bottom && shape.kind == Role::solid), "a shape is a box or a slope");
    }
  }
  for (const std::string& warning : warnings.take())
    requireThat(isPrintable(warning), "a warning has no control characters");
}

/// The input is a line of values for --set with spaces between them, and then a level file.
void readLevelsWithRoles(std::string_view bytes) {
  LevelRequest request;
  const std::string line = takeFirstLine(bytes);
  for (const std::string_view argument : split(line, " ")) request.set("world." + std::string(argument));
  readLevels(bytes, request);
}

}  // namespace

bool Reader::accepts(std::string_view bytes) const {
  try {
    read(bytes);
    return true;
  } catch (const Error&) {
    return false;
  } catch (const BadValue&) {
    return false;
  }
}

const std::vector<Reader>& readers() {
  static const std::vector<Reader> all{
      {"scenario", [](std::string_view bytes) { readAndRun("fuzz.json", bytes); }},
      {"table", [](std::string_view bytes) { readAndRun(bytes.starts_with('{') ? "fuzz.jsonl" : "fuzz.csv", bytes); }},
      {"duration", readDuration},
      {"range", readRange},
      {"command", readCommand},
      {"reply", readDriverReply},
      {"tiled", [](std::string_view bytes) { readLevels(bytes); }},
      {"ldtk", [](std::string_view bytes) { readLevels(bytes); }},
      {"roles", readLevelsWithRoles},
      {"buttons", readButtonLog},
      {"scene", readScene},
      {"scene_reply", readSceneReply},
      {"gdscript", readGameScript},
  };
  return all;
}

}  // namespace feelsim::fuzz
