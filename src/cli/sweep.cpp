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
  return {std::move(axes), file.zip || arguments.zip};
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
void writeSweep(Sweep& sweep, const SweepWriter& writer, std::optional<ChartCollector>& chart, bool withHeader,
                bool holdBack, const SweepArguments& arguments) {
  // Opened first, so that a bad path is found before the work and not after it.
  std::optional<AtomicFile> plot;
  if (arguments.plot) plot.emplace(pathFromText(*arguments.plot), "--plot");
  Destination out(arguments.output, holdBack);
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

Exit sweepScenarios(const SweepArguments& arguments) {
  requirePlotName(arguments.plot, arguments.output);
  const std::vector<std::string> files = withFoldersSearched(arguments.files);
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
  std::deque<Scenario> scenarios;
  std::vector<SweepTarget> targets;
  for (const std::string& path : files) {
    for (Scenario& scenario : simulation.startableRooms(path)) scenarios.push_back(std::move(scenario));
  }
  for (const Scenario& scenario : scenarios) {
    simulation.requireGameFor(scenario);
    for (const RunSpec& run : scenario.runs) {
      targets.emplace_back(grid, scenario, run, simulation.overrides(), simulation.warnings());
      if (!simulation.hasDriver()) continue;
      simulation.game().requirePlayable(scenario.name, *scenario.script, targets.back().frames());
      if (scenario.isRoom()) {
        throw Error(scenario.name,
                    "a room has no script for the game to play; leave out --godot, or use `feelsim solve`");
      }
    }
  }
  auto fields = readOption("--columns", [&] { return chooseFields(targets, splitLists(arguments.columns)); });
  const bool metricIsSolved =
      arguments.metric == "solvable" || arguments.metric == "leeway" || arguments.metric == "clearRate";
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
  const bool withHeader = options.shard.index == 1;
  const auto chooseMethod = [&](const SweepTarget& target) {
    return simulation.hasDriver() ? runnerMethod(target, needs, simulation.runner()) : fastestMethod(target, needs);
  };
  Sweep sweep(targets, chooseMethod, std::move(options));
  requireAffordable(sweep.frameSteps(), arguments.simulation.force);
  simulation.finishReading();
  printWarnings(simulation.warnings());
  writeSweep(sweep, SweepWriter(rowFormatNamed(arguments.format), fields, targets), chart, withHeader,
             simulation.hasDriver(), arguments);
  return Exit::fine;
}

}  // namespace

Command sweepCommand() {
  const auto given = std::make_shared<SweepArguments>();
  std::vector<Argument> arguments{
      {"FILE", "", &given->files, "Scenarios, recordings or folders of them; - is standard input.", {}, true},
      {"--vary", "NAME=VALUES", &given->vary, "An axis: a list (0,2,4) or a range (0f..8f, 0ms..200ms:10ms)."},
      {"--grid", "FILE", &given->grid, "Axes kept in a *.grid.json file; they come before those of --vary."},
      {"--zip", "", &given->zip, "Step the axes together instead of crossing them."},
      {"--format",
       "",
       &given->format,
       "What to print; table by default. A chart is a heat map or a curve.",
       {"table", "csv", "jsonl", "chart"}},
      {"--columns", "A,B", &given->columns, "The columns to print: any that `feelsim settings` lists, or trace."},
      {"--where", "TEST", &given->where, "Keep only rows that pass, such as 'eaten<=2'; may be repeated."},
      {"--sort", "A,-B", &given->sort, "Sort rows by these columns; a minus puts the largest first."},
      {"--plot", "FILE.svg", &given->plot, "Also draw a curve (one axis) or a heat map (two)."},
      {"--metric", "COLUMN", &given->metric, "The column that a chart shows; eaten by default."},
      {"-j,--jobs", "N", &given->jobs, "Threads; one for each core by default."},
      {"--shard", "I/N", &given->shard, "Only the I-th of N parts of the rows; cat joins the parts."},
      {"-o,--output", "FILE", &given->output, "Write to a file, whole or not at all."},
  };
  given->simulation.declare(arguments);
  given->simulation.declareDriver(arguments);
  return {"sweep",
          "Run a grid of settings, and print a row for each cell.",
          {"feelsim sweep scenarios/latency/two-frames-late.json --vary latency=0..3",
           "feelsim sweep scenarios/latency/two-frames-late.json --vary buffer=0ms..200ms:50ms --vary latency=0..3 "
           "--format csv"},
          arguments,
          [given] { return sweepScenarios(*given); }};
}

}  // namespace feelsim::cli
