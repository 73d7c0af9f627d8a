#include <algorithm>
#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/option_values.hpp"
#include "cli/room_files.hpp"
#include "cli/simulation.hpp"
#include "feelsim/analysis/solve/picture.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/report/drawing/svg.hpp"
#include "feelsim/report/plot/plot_writer.hpp"
#include "feelsim/report/solve/solve_writer.hpp"

namespace feelsim::cli {
namespace {

constexpr Frame usualPlotFrames = 600;
constexpr Frame mostPlotFrames = 3600;
constexpr std::size_t mostPlotRuns = Svg::seriesColours.size();

struct PlotOptions {
  std::string file;
  std::optional<std::string> output;
  std::optional<std::string> frames;
  std::vector<std::string> runs;
  bool animate = false;
  SimulationOptions simulation;
};

void checkPlotOutput(const PlotOptions& options) {
  if (options.animate && !options.output) throw Error("--animate", "a text drawing cannot move; add -o OUT.svg");
  if (!options.output || *options.output == "-" || asciiLower(*options.output).ends_with(".svg")) return;
  throw Error("--output", "the picture is an SVG; give " + inQuotes(*options.output) + " the ending .svg, or give -");
}

std::string rangeOfFrames(FrameSpan frames) { return std::to_string(frames.from) + ".." + std::to_string(frames.to); }

/// Returns the frames to draw by default. They begin at frame 0, or shortly before the first mark or press if that
/// would be out of the picture.
FrameSpan usualFrames(const Script& script) {
  const Frame count = std::min(script.frameCount(), usualPlotFrames);
  Frame press = script.presses.empty() ? 0 : script.presses.front().frame;
  if (script.scene && script.scene->recorded && !script.scene->recorded->marks.empty())
    press = std::max<Frame>(script.scene->recorded->marks.front(), 240) - 240;
  const Frame first = press < count ? 0 : std::min(press / 10 * 10 - 60, script.frameCount() - count);
  return {first, first + count - 1};
}

FrameSpan parsePlotFrames(const std::string& text, const Script& script) {
  const std::size_t dots = text.find("..");
  if (dots == std::string::npos) throw BadValue(inQuotes(text) + " is not a range; give one such as 100..220");
  const Frame last = script.frameCount() - 1;
  const auto end = [](const std::string& part, Frame ifEmpty) {
    return trim(part).empty() ? ifEmpty : static_cast<Frame>(wholeOption("--frames", part, 0, 4e9));
  };
  const FrameSpan frames{end(text.substr(0, dots), 0), std::min(last, end(text.substr(dots + 2), last))};
  if (frames.from > last) throw BadValue(inQuotes(text) + " is past the end; give part of " + rangeOfFrames({0, last}));
  if (frames.from > frames.to) throw BadValue(inQuotes(text) + " runs backwards; give the first frame first");
  if (frames.to - frames.from >= mostPlotFrames) {
    throw BadValue("a picture holds " + formatGrouped(mostPlotFrames) + " frames at most; give fewer, such as " +
                   rangeOfFrames({frames.from, frames.from + usualPlotFrames - 1}));
  }
  return frames;
}

/// Returns each run's label, or its number if it has no label.
std::vector<std::string> plotRunNames(const Scenario& scenario) {
  std::vector<std::string> names;
  names.reserve(scenario.runs.size());
  for (const RunSpec& run : scenario.runs) names.push_back(run.label.value_or(std::to_string(names.size() + 1)));
  return names;
}

std::vector<std::size_t> chosenRuns(const std::vector<std::string>& names, const std::vector<std::string>& wanted) {
  for (const std::string& name : wanted) {
    if (std::count(names.begin(), names.end(), name) > 0) continue;
    throw Error("--run", "no run is labelled " + inQuotes(name) + "; " + suggestName(name, names));
  }
  std::vector<std::size_t> chosen;
  for (std::size_t run = 0; run < names.size(); ++run) {
    if (wanted.empty() || std::count(wanted.begin(), wanted.end(), names[run]) > 0) chosen.push_back(run);
  }
  return chosen;
}

/// Lets a run in a scene be drawn like a run in a world, with the level as the game had it in the first run.
void useSurveyedLevel(Plot& plot, Trial& trial, const SceneEvents& events) {
  if (plot.runs.empty() && events.level) {
    plot.addSurvey(events);
    Script drawn = *plot.script;
    drawn.level = events.level;
    plot.script = std::make_shared<const Script>(std::move(drawn));
  }
  Script played = *trial.script;
  played.level = plot.script->level;
  trial.script = std::make_shared<const Script>(std::move(played));
  if (events.partsOn && *events.partsOn <= plot.frames.to)
    plot.notes.push_back("from frame " + std::to_string(*events.partsOn) + " on, this is not the recorded play");
}

Plot makePlot(const PlotOptions& options, const LoadedScenario& loaded, Runner& runner) {
  const Scenario& scenario = loaded.scenario;
  const Script& script = *scenario.script;
  Plot plot{scenario.title.empty() ? scenario.name : scenario.title, {}, scenario.script, usualFrames(script), {}};
  if (script.level) plot.ignored = script.level->ignored();
  if (options.frames) plot.frames = readOption("--frames", [&] { return parsePlotFrames(*options.frames, script); });
  if (!options.frames && plot.frameCount() < script.frameCount()) {
    plot.notes.push_back("frames " + rangeOfFrames(plot.frames) + " of " + formatGrouped(script.frameCount()) +
                         " are drawn; choose others with --frames A..B");
  }
  const std::vector<std::string> names = plotRunNames(scenario);
  std::vector<std::size_t> runs = chosenRuns(names, options.runs);
  if (runs.size() > mostPlotRuns) {
    plot.notes.push_back("the first " + std::to_string(mostPlotRuns) + " of " + counted(runs.size(), "run") +
                         " are drawn; choose others with --run LABEL");
    runs.resize(mostPlotRuns);
  }
  for (const std::size_t run : runs) {
    Trial trial = loaded.trial(run);
    if (script.scene) trial.questions.survey = plot.frames.from;
    const Outcome outcome = runner.run(trial);
    if (outcome.scene) useSurveyedLevel(plot, trial, *outcome.scene);
    plot.addRun(names.size() > 1 || scenario.runs[run].label ? names[run] : "", trial, outcome);
  }
  return plot;
}

/// Draws rooms, which have no frames. Several rooms go into a folder, or are printed one under the other as text.
Exit plotRooms(const PlotOptions& options, std::vector<Scenario> rooms, Simulation& simulation) {
  if (options.frames || options.animate)
    throw Error(rooms.front().name, "a room has no frames to choose or to animate; draw a route from `feelsim solve`");
  std::optional<RoomFiles> files;
  if (options.output && (options.output != "-" || rooms.size() > 1))
    files.emplace("--output", *options.output, ".svg", rooms.size());
  Destination out(std::nullopt, true);
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    const LoadedScenario loaded = simulation.prepare(std::move(rooms[i]));
    const Scenario& scenario = loaded.scenario;
    const std::size_t run = chosenRuns(plotRunNames(scenario), options.runs).front();
    const Plot plot =
        solve::plotRoom(scenario.title.empty() || rooms.size() > 1 ? roomName(scenario, {}) : scenario.title,
                        scenario.script->level, loaded.settings[run].body);
    StringSink picture;
    if (options.output) writePlotSvg(picture, plot, false);
    if (!options.output) writePlotText(picture, plot, terminalWidth());
    if (files) files->save(scenario, std::nullopt, picture.text);
    if (!files) out << (i == 0 ? "" : "\n") << picture.text;
  }
  simulation.finishReading();
  printWarnings(simulation.warnings());
  out.commit();
  return Exit::fine;
}

Exit plotScenario(const PlotOptions& options) {
  Simulation simulation(options.simulation);
  std::vector<Scenario> scenarios = simulation.readRooms(options.file);
  if (scenarios.front().isRoom()) return plotRooms(options, std::move(scenarios), simulation);
  checkPlotOutput(options);
  const LoadedScenario loaded = simulation.prepare(std::move(scenarios.front()));
  simulation.finishReading();
  const Plot plot = makePlot(options, loaded, simulation.runner());
  Destination out(options.output);
  if (options.output) {
    for (const std::string& note : plot.notes) simulation.warnings().add(loaded.scenario.name, note);
  }
  printWarnings(simulation.warnings());
  if (options.output) {
    writePlotSvg(out, plot, options.animate);
  } else {
    writePlotText(out, plot, terminalWidth());
  }
  out.commit();
  return Exit::fine;
}

}  // namespace

Command plotCommand() {
  const auto options = std::make_shared<PlotOptions>();
  std::vector<Argument> arguments{
      {"FILE", "", &options->file, "The scenario, recording or level file to draw; - is standard input.", {}, true},
      {"-o,--output", "OUT.svg", &options->output, "Write an SVG in place of a text drawing; - is standard output."},
      {"--frames", "A..B", &options->frames, "Draw only these frames, both ends included."},
      {"--run", "LABEL", &options->runs, "Draw only this run; may be repeated."},
      {"--animate", "", &options->animate, "Make the SVG replay the runs at real speed."},
  };
  options->simulation.declare(arguments);
  options->simulation.declareDriver(arguments);
  return {
      "plot",
      "Draw a scenario's presses, windows and jumps, and its path through a level.",
      "The drawing is text, or with -o an SVG. Given a Tiled map or an LDtk project, it shows how the level was read.",
      "plot",
      {"feelsim plot scenarios/buffer/early-press.json",
       "feelsim plot scenarios/recordings/playtest.csv --frames 5..20 -o playtest.svg"},
      arguments,
      [options] { return plotScenario(*options); }};
}

}  // namespace feelsim::cli
