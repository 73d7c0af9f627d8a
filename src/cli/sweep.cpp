#include "feelsim/analysis/sweep/sweep.hpp"
#include "feelsim/analysis/solve/room.hpp"

#include <deque>
#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/option_values.hpp"
#include "cli/output_guard.hpp"
#include "cli/progress.hpp"
#include "cli/simulation.hpp"
#include "cli/suite_files.hpp"
#include "feelsim/analysis/suite/suite_sweep.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/project/scenario_search.hpp"
#include "feelsim/format/settings/grid_reader.hpp"
#include "feelsim/report/sweep/chart_writer.hpp"
#include "feelsim/report/sweep/sweep_writer.hpp"
#include "feelsim/script/input/bindings.hpp"
#include "feelsim/script/input/retime.hpp"

namespace feelsim::cli {
namespace {

struct SweepArguments {
  std::vector<std::string> files;
  std::vector<std::string> vary;
  std::optional<std::string> grid;
  bool zip = false;
  std::optional<std::string> suite;
  std::optional<std::string> golden;
  std::string format = "table";
  std::vector<std::string> columns;
  std::vector<std::string> where;
  std::vector<std::string> sort;
  std::optional<std::string> plot;
  std::optional<std::string> metric;
  std::optional<std::string> jobs;
  std::string shard = "1/1";
  std::optional<std::string> output;
  SimulationOptions simulation;
};

Grid readSweepGrid(const SweepArguments& arguments, Warnings& warnings) {
  const GridFile file = arguments.grid ? readGridFile(*arguments.grid) : GridFile{};
  std::vector<Axis> axes;
  axes.reserve(file.axes.size() + arguments.vary.size());
  for (const auto& [text, origin] : file.axes) axes.emplace_back(text, origin, warnings);
  for (const std::string& axis : arguments.vary) axes.emplace_back(axis, "--vary " + printable(axis), warnings);
  return {std::move(axes), file.zip || arguments.zip, arguments.suite.has_value()};
}

SweepOptions readSweepOptions(const SweepArguments& arguments, const Grid& grid) {
  SweepOptions options;
  for (const std::string& text : splitLists(arguments.where)) {
    options.filters.push_back(readOption("--where", [&] { return RowFilter(text, grid); }));
  }
  for (const std::string& text : splitLists(arguments.sort)) {
    options.order.push_back(readOption("--sort", [&] { return SortKey::parse(text, grid); }));
  }
  options.shard = readOption("--shard", [&] { return Shard::parse(arguments.shard); });
  if (options.shard.count > 1 && (!options.order.empty() || arguments.plot || arguments.format == "chart")) {
    throw Error("--shard", "a shard has only some of the rows, so it cannot be sorted or drawn; join the shards first");
  }
  options.threads = threadsOption(arguments.jobs);
  return options;
}

/// Keeps the progress line out of the rows' way.
class RowsBesideProgress : public TextSink {
 public:
  RowsBesideProgress(TextSink& rows, bool toStandardOutput) : rows_(&rows), toStandardOutput_(toStandardOutput) {}

  void write(std::string_view text) override {
    if (sharesTerminal_ && !text.empty()) line_.clear();
    rows_->write(text);
  }

  void update(double done) {
    if (toStandardOutput_) flushOrEnd();
    line_.update(done);
  }

 private:
  TextSink* rows_;
  bool toStandardOutput_;
  bool sharesTerminal_ = toStandardOutput_ && isTerminal(stdout);
  ProgressLine line_;
};

RowFormat rowFormatNamed(const std::string& name) {
  if (name == "csv") return RowFormat::csv;
  return name == "jsonl" ? RowFormat::jsonl : RowFormat::table;
}

/// Runs the sweep and writes its rows and pictures.
void runSweep(const std::vector<SweepTarget>& targets, const Sweep::MethodChooser& chooseMethod, SweepOptions options,
              const std::vector<Field>& fields, std::optional<ChartCollector>& chart, const SweepArguments& arguments,
              Simulation& simulation) {
  const bool withHeader = options.shard.index == 1;
  Sweep sweep(targets, chooseMethod, std::move(options));
  requireAffordable(sweep.frameSteps(), arguments.simulation.force);
  simulation.finishReading();
  printWarnings(simulation.warnings());
  const SweepWriter writer(rowFormatNamed(arguments.format), fields, targets);
  // Open the file first, so that a bad path is found before the work and not after it.
  std::optional<AtomicFile> plot;
  if (arguments.plot) plot.emplace(pathFromText(*arguments.plot), "--plot");
  Destination out(arguments.output, simulation.hasDriver());
  const bool withRows = arguments.format != "chart";
  {
    RowsBesideProgress rows(out, !out.isFile());
    if (withRows && withHeader) rows << writer.header();
    const auto format = [&](const CellResult& cell, std::string& text) {
      if (withRows) writer.appendRow(cell, text);
      if (chart) chart->add(cell);
    };
    sweep.run(format, rows, [&](double done) { rows.update(done); });
  }
  if (!withRows) writeChartText(out, chart->chart(), out.isFile() ? 80 : terminalWidth(), !out.isFile() && useColour());
  if (plot) writeChartSvg(*plot, chart->chart());
  out.commit();
  if (plot) plot->commit();
}

void warnOfUnknownActions(const SweepNeeds& needs, const std::vector<SweepTarget>& targets, Warnings& warnings) {
  for (const Column* column : needs.columns) {
    const auto mayHaveIt = [&](const SweepTarget& target) {
      return !target.holdsAtEnds([&](const Settings& settings) {
        const KeyNames names = keyNamesWithActions(boundKeyNames(*target.scenario().script, settings), settings);
        return !findKey(names, column->action) && settings.findAction(column->action) == nullptr;
      });
    };
    if (column->action.empty() || std::any_of(targets.begin(), targets.end(), mayHaveIt)) continue;
    warnings.add(column->name, "no run has an action of that name, so the column is empty");
  }
}

void warnOfUnsolvedCells(const SweepNeeds& needs, const std::vector<SweepTarget>& targets, Warnings& warnings) {
  if (!needs.hasRoomColumn()) return;
  for (const SweepTarget& target : targets) {
    if (!target.scenario().script->level) continue;
    target.holdsAtEnds([&](const Settings& settings) {
      solve::warnOfUnsolvedSettings(settings, target.scenario().name, warnings);
      return true;
    });
  }
}

void addTargets(const Scenario& scenario, const Grid& grid, Simulation& simulation, std::vector<SweepTarget>& targets) {
  simulation.requireGameFor(scenario);
  for (const RunSpec& run : scenario.runs) {
    targets.emplace_back(grid, scenario, run, simulation.overrides(), simulation.warnings());
    if (!simulation.hasDriver()) continue;
    simulation.game().requirePlayable(scenario.name, *scenario.script, targets.back().frames());
    if (scenario.isRoom()) {
      throw Error(scenario.name,
                  "a room has no script for the game to play; leave out --godot, or give `feelsim solve` or `check` "
                  "one --set game.NAME at a time");
    }
  }
}

/// Notes the scenarios that an axis does not change. Throws `Error` if no scenario has the value that an axis varies.
void checkReach(const std::vector<SweepTarget>& targets, Warnings& warnings) {
  const std::vector<Axis>& axes = targets.front().grid().axes();
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const std::string origin = axes[axis].assignment(0).origin;
    const auto lacks = [&](const SweepTarget& target) { return !target.lackOf(axis).empty(); };
    if (std::all_of(targets.begin(), targets.end(), lacks)) throw Error(origin, targets.front().lackOf(axis));
    std::array<std::vector<std::string>, 2> names;
    for (const SweepTarget& target : targets) {
      std::vector<std::string>& list = names[lacks(target) ? 1 : 0];
      const std::string name = printable(target.scenario().name);
      if (!target.takes(axis) && (list.empty() || list.back() != name)) list.push_back(name);
    }
    if (!names[0].empty()) warnings.note(origin, "these keep a value of their own: " + shortListOf(names[0], 5, "and"));
    if (!names[1].empty())
      warnings.note(origin, "these have no such value, and stay as they are: " + shortListOf(names[1], 5, "and"));
  }
}

void sweepSuite(const SweepArguments& arguments, const Grid& grid, SweepOptions options, Simulation& simulation) {
  const bool withGolden = arguments.suite == "golden";
  const suite::Suite tests = readSuite(
      arguments.files, withGolden ? std::optional(GoldenFolder(arguments.golden.value_or("golden"))) : std::nullopt,
      simulation);
  std::vector<SweepTarget> targets;
  for (const suite::Test& test : tests) addTargets(test.scenario, grid, simulation, targets);
  const auto expects = [](const SweepTarget& target) { return !target.run().expect.empty(); };
  if (!withGolden && std::none_of(targets.begin(), targets.end(), expects))
    throw Error("--suite", R"(no scenario has an "expect", so none could fail; add some, or use --suite golden)");
  checkReach(targets, simulation.warnings());
  // Find a run that takes every axis. A chart marks that run's values as the present ones.
  const auto takesAll = [&](const SweepTarget& target) {
    std::size_t axis = 0;
    while (axis < grid.axes().size() && target.takes(axis)) ++axis;
    return axis == grid.axes().size();
  };
  const auto typical = std::find_if(targets.begin(), targets.end(), takesAll);
  const std::vector shown{typical != targets.end() ? *typical : targets.front()};
  const auto fields = readOption("--columns", [&] { return chooseFields(shown, splitLists(arguments.columns)); });
  std::optional<ChartCollector> chart;
  if (arguments.plot || arguments.format == "chart") {
    const Field metric =
        readOption("--metric", [&] { return Field::named(arguments.metric.value_or("failed"), grid); });
    if (metric.column == nullptr) throw Error("--metric", "a suite's chart shows failed or passed; use one of those");
    chart = readOption(arguments.plot ? "--plot" : "--format", [&] { return ChartCollector(shown, *metric.column); });
    chart->nameFirstSeries(counted(tests.size(), "scenario"));
  }
  suite::PassingRegion region(grid);
  const auto chooseMethod = [&](const SweepTarget& target) {
    return suite::suiteMethod(tests, targets, target, simulation.hasDriver() ? &simulation.runner() : nullptr, region);
  };
  runSweep(shown, chooseMethod, std::move(options), fields, chart, arguments, simulation);
  // Rows that a program will read, or that `cat` will join, must have nothing after them.
  const bool areRowsData = isOneOf(arguments.format, {"csv", "jsonl"}) || arguments.shard != "1/1";
  if (areRowsData && arguments.output.value_or("-") == "-") {
    flushOrEnd();
    printMessage(region.describe());
  } else {
    standardOutput() << region.describe() << "\n";
  }
}

void sweepEach(const SweepArguments& arguments, const Grid& grid, SweepOptions options, Simulation& simulation) {
  std::deque<Scenario> scenarios;
  std::vector<SweepTarget> targets;
  const std::vector<std::string> paths = withFoldersSearched(arguments.files);
  if (paths.size() > 1) simulation.expectSeveralFiles();
  for (const std::string& path : paths) {
    for (Scenario& scenario : simulation.startableRooms(path)) scenarios.push_back(std::move(scenario));
  }
  for (const Scenario& scenario : scenarios) addTargets(scenario, grid, simulation, targets);
  checkReach(targets, simulation.warnings());
  auto fields = readOption("--columns", [&] { return chooseFields(targets, splitLists(arguments.columns)); });
  const bool metricIsSolved = std::any_of(columnTable().begin(), columnTable().end(), [&](const Column& column) {
    return column.group == ColumnGroup::room && column.name == arguments.metric;
  });
  if (metricIsSolved && arguments.columns.empty() &&
      std::count(fields.begin(), fields.end(), Field::named(*arguments.metric, grid)) == 0) {
    fields.push_back(Field::named(*arguments.metric, grid));
  }
  SweepNeeds needs;
  for (const Field& field : fields) field.addTo(needs);
  for (const RowFilter& filter : options.filters) filter.field().addTo(needs);
  for (const SortKey& key : options.order) key.field.addTo(needs);
  std::optional<ChartCollector> chart;
  if (arguments.plot || arguments.format == "chart") {
    const std::string metric = arguments.metric.value_or(scenarios.front().isRoom() ? "leeway" : "eaten");
    needs.columns.push_back(readOption("--metric", [&] { return &columnNamed(metric); }));
    chart = readOption(arguments.plot ? "--plot" : "--format",
                       [&] { return ChartCollector(targets, *needs.columns.back()); });
  } else if (arguments.metric && !metricIsSolved) {
    simulation.warnings().add("--metric", "only a chart has a metric; add --format chart or --plot");
  }
  warnOfUnknownActions(needs, targets, simulation.warnings());
  warnOfUnsolvedCells(needs, targets, simulation.warnings());
  const auto chooseMethod = [&](const SweepTarget& target) {
    return simulation.hasDriver() ? runnerMethod(target, needs, simulation.runner()) : fastestMethod(target, needs);
  };
  runSweep(targets, chooseMethod, std::move(options), fields, chart, arguments, simulation);
}

Exit sweepScenarios(SweepArguments arguments) {
  requirePlotName(arguments.plot, arguments.output);
  arguments.simulation.solvesScenes = arguments.suite.has_value();
  Simulation simulation(arguments.simulation);
  const Grid grid = readSweepGrid(arguments, simulation.warnings());
  for (const Axis& axis : grid.axes()) simulation.warnIfUnused(axis.assignment(0));
  SweepOptions options = readSweepOptions(arguments, grid);
  if (simulation.hasDriver()) {
    if (arguments.jobs && options.threads > 1) {
      simulation.warnings().add("--jobs", "one driver plays every cell; use --shard to run several");
    }
    options.threads = 1;
  }
  if (arguments.golden && arguments.suite != "golden")
    simulation.warnings().add("--golden", "only --suite golden reads golden files; add that");
  (arguments.suite ? sweepSuite : sweepEach)(arguments, grid, std::move(options), simulation);
  return Exit::fine;
}

}  // namespace

Command sweepCommand() {
  const auto given = std::make_shared<SweepArguments>();
  std::vector<Argument> arguments{
      {"FILE", "", &given->files, "Scenarios, recordings or folders of them; - is standard input.", {}, true},
      {"--vary", "NAME=VALUES", &given->vary, "An axis: a list (0,2,4) or a range (0f..8f, 0ms..200ms:10ms)."},
      {"--grid", "FILE", &given->grid, "Read axes from a *.grid.json file; they come before those of --vary."},
      {"--zip", "", &given->zip, "Step the axes together instead of crossing them."},
      {"--suite",
       "KIND",
       &given->suite,
       "Count the scenarios that pass in each cell, by their expect or by all of check.",
       {"expect", "golden"}},
      {"--golden", "DIR", &given->golden, "For --suite golden: the folder of golden files (default: golden)."},
      {"--format",
       "",
       &given->format,
       "What to print; table by default. A chart is a heat map or a curve.",
       {"table", "csv", "jsonl", "chart"}},
      {"--columns", "A,B", &given->columns, "The columns to print: any that `feelsim settings` lists, or trace."},
      {"--where", "TEST", &given->where, "Keep only rows that pass, such as 'eaten<=2'; may be repeated."},
      {"--sort", "A,-B", &given->sort, "Sort rows by these columns; a minus puts the largest first."},
      {"--plot", "FILE.svg", &given->plot, "Also draw a curve (one axis) or a heat map (two)."},
      {"--metric", "COLUMN", &given->metric,
       "The column that a chart shows; by default eaten, or failed with --suite."},
      {"-j,--jobs", "N", &given->jobs, "The number of threads; one for each core by default."},
      {"--shard", "I/N", &given->shard, "Print only the I-th of N parts of the rows; cat joins the parts."},
      {"-o,--output", "FILE", &given->output,
       "Write the rows to this file, which is replaced only if the sweep ends well."},
  };
  given->simulation.declare(arguments);
  given->simulation.declareDriver(arguments);
  return {"sweep",
          "Run scenarios under many combinations of settings, and print a row for each.",
          "Each --vary is an axis, which is one setting with a list or a range of values. A cell is one value from "
          "each axis. `feelsim settings` lists the settings and the columns.",
          "sweeps",
          {"feelsim sweep scenarios/latency/two-frames-late.json --vary latency=0..3",
           "feelsim sweep scenarios/latency/two-frames-late.json --vary buffer=0ms..200ms:50ms --vary latency=0..3 "
           "--format csv"},
          arguments,
          [given] { return sweepScenarios(*given); }};
}

}  // namespace feelsim::cli
