#include <deque>
#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/option_values.hpp"
#include "cli/progress.hpp"
#include "cli/room_files.hpp"
#include "cli/scene_rooms.hpp"
#include "feelsim/analysis/search/in_parallel.hpp"
#include "feelsim/analysis/solve/journey.hpp"
#include "feelsim/analysis/solve/picture.hpp"
#include "feelsim/analysis/solve/solve.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/project/scenario_search.hpp"
#include "feelsim/format/settings/config_reader.hpp"
#include "feelsim/report/plot/plot_writer.hpp"
#include "feelsim/report/solve/solve_writer.hpp"

namespace feelsim::cli {
namespace {

struct SolveOptions {
  std::vector<std::string> paths;
  std::optional<std::string> against;
  std::string effort = "normal";
  std::string format = "text";
  std::optional<std::string> output;
  std::optional<std::string> plot;
  std::optional<std::string> jobs;
  SimulationOptions simulation;
};

/// Loads the rooms of every path. In a folder, scenarios without a world or a scene to solve are passed over.
std::deque<LoadedScenario> loadRooms(const SolveOptions& options, Simulation& simulation) {
  std::deque<LoadedScenario> rooms;
  if (options.paths.size() > 1 || isFolderPath(options.paths.front())) simulation.expectSeveralFiles();
  for (const std::string& path : options.paths) {
    const bool isNamed = !isFolderPath(path);
    for (Scenario& scenario : isNamed ? simulation.startableRooms(path) : simulation.roomsInFolder(path)) {
      const bool hasScene = scenario.sceneRoom &&
                            (isNamed || scenario.isRoom() || (simulation.hasDriver() && scenario.sceneRoom->hasGoal()));
      if (!scenario.script->level && !hasScene && isNamed)
        throw Error(scenario.name, R"(there is no level to solve; add a "world")");
      if (hasScene && !scenario.script->level && options.against)
        throw Error(
            scenario.name,
            R"(--against compares twins, and this has no "world"; use `feelsim check` after a change to the game)");
      if (scenario.script->level || hasScene) rooms.push_back(simulation.prepare(std::move(scenario)));
    }
  }
  if (rooms.empty())
    throw Error(join(options.paths, ", "), R"(no scenario has a "world"; add one, or give a level file)");
  return rooms;
}

/// Solves the rooms that the built-in rules decide. With --against, each is also solved with the old file in place of
/// the command line's settings.
std::vector<solve::SolvedRoom> solveAll(const std::deque<LoadedScenario>& loaded, const SolveOptions& options,
                                        solve::SearchOptions search, Simulation& simulation) {
  Warnings& warnings = simulation.warnings();
  const Assignments old = options.against ? readConfigFile(*options.against, warnings) : Assignments{};
  std::vector<solve::RoomRequest> requests;
  std::vector<solve::SolvedRoom> rooms;
  for (const auto& [scenario, settings] : loaded) {
    if (simulation.isSolvedInGame(scenario)) continue;
    for (std::size_t run = 0; run < settings.size(); ++run) {
      rooms.push_back({&scenario, &scenario.runs[run], {}});
      requests.push_back({scenario.script.get(), settings[run]});
      solve::warnOfUnsolvedSettings(settings[run], scenario.name, warnings);
      if (!options.against) continue;
      const Assignments layers = layerAssignments(scenario, scenario.runs[run], old, warnings);
      requests.push_back({scenario.script.get(), checkedSettings(scenario, layers, warnings)});
    }
  }
  printWarnings(warnings);
  ProgressLine line;
  search.progress = [&](double done) { line.update(done); };
  std::optional<SolveTable> table;
  if (options.format == "text" && !options.against && !rooms.empty()) table.emplace(standardOutput(), rooms);
  const std::size_t sides = options.against ? 2 : 1;
  solve::solveRooms(requests, search, [&](std::size_t request, const solve::Solution& solution) {
    solve::SolvedRoom& room = rooms[request / sides];
    (request % sides == 0 ? room.now : room.before.emplace()) = solution;
    if (!table) return;
    line.clear();
    table->writeRowsOf(room);
    standardOutput().flush();
  });
  solve::addJourneys(rooms, search);
  line.clear();
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    solve::SolvedRoom& room = rooms[i];
    if (room.before) solve::exchangeRoutes(*room.scenario->script->level, room.now, *room.before, search.threads);
    if (simulation.hasDriver()) solve::confirmRoutes(room.now, simulation.game(), requests[i * sides].settings.game);
    for (const std::string& doubt : describeDoubts(room.now, false))
      warnings.add(roomName(*room.scenario, *room.run), doubt);
  }
  if (table) table->writeDetails();
  standardOutput().flush();
  printWarnings(warnings);
  std::stable_sort(rooms.begin(), rooms.end(), [](const auto& a, const auto& b) { return a.change() < b.change(); });
  return rooms;
}

/// Solves the rooms that the game decides. A room that the game cannot play is reported and left out, so that it does
/// not stop the others.
std::vector<SolvedScene> solveScenes(const std::deque<LoadedScenario>& loaded, solve::Effort effort,
                                     Simulation& simulation, bool& hasError) {
  std::vector<SolvedScene> rooms;
  for (const LoadedScenario& room : loaded) {
    const Scenario& scenario = room.scenario;
    for (std::size_t run = 0; simulation.isSolvedInGame(scenario) && run < room.settings.size(); ++run) {
      try {
        SolvedScene solved{&scenario, &scenario.runs[run]};
        route::SceneRequest request = sceneRequestOf(room, run, simulation);
        request.effort = effort == solve::Effort::quick ? 0.25 : effort == solve::Effort::normal ? 1 : 5;
        if (scenario.sceneRoom->hasGoal()) solved.solution = solveInGame(scenario, request, simulation);
        rooms.push_back(std::move(solved));
      } catch (const Error& error) {
        if (simulation.hasDriverFailed()) throw;
        printMessage(error.what());
        hasError = true;
      }
    }
  }
  printWarnings(simulation.warnings());
  return rooms;
}

void saveScene(const SolvedScene& room, std::optional<RoomFiles>& routes, std::optional<RoomFiles>& pictures) {
  if (!room.solution) return;
  if (routes && room.isSolved())
    routes->save(*room.scenario, room.run->label, scenarioFile(sceneRouteDraft(*room.scenario, *room.solution)));
  if (!pictures) return;
  StringSink svg;
  writePlotSvg(svg, plotScene(roomName(*room.scenario, *room.run), *room.solution), false);
  pictures->save(*room.scenario, room.run->label, svg.text);
}

void writeSolutions(const std::vector<solve::SolvedRoom>& rooms, const std::vector<SolvedScene>& scenes,
                    const SolveOptions& options) {
  StreamSink& out = standardOutput();
  if (options.format == "json") {
    std::vector<std::string> others;
    std::transform(scenes.begin(), scenes.end(), std::back_inserter(others), solvedSceneJson);
    return writeSolveJson(out, rooms, others);
  }
  // Without a comparison, the rooms have been printed as they were solved.
  if (!rooms.empty() && options.against) writeComparisonText(out, rooms);
  if (!scenes.empty()) writeScenesText(out << (rooms.empty() ? "" : "\n"), scenes);
}

std::string pictureOf(const solve::SolvedRoom& room, const solve::SearchOptions& search) {
  Plot plot = solve::plotSolution(roomName(*room.scenario, *room.run), room, search);
  if (!room.now.pairs.empty()) {
    const std::size_t place = room.tellingPair();
    const solve::GoalResult& pair = room.now.pairs[place];
    if (room.now.pairs.size() > 1) plot.notes.push_back(printable(pair.from + " > " + pair.to));
    if (room.before) plot.notes.push_back("before: " + describePair(*room.before, room.before->pairs[place]));
    const std::string text = (room.before ? "now: " : "") + describePair(room.now, pair);
    for (const std::string_view clause : split(text, ";")) plot.notes.emplace_back(trim(clause));
  }
  StringSink svg;
  writePlotSvg(svg, plot, false);
  return svg.text;
}

/// Saves a picture of each room. A comparison that saves into a folder draws only the rooms that changed.
void savePictures(const std::vector<solve::SolvedRoom>& rooms, RoomFiles& files, solve::SearchOptions search) {
  std::vector<const solve::SolvedRoom*> drawn;
  for (const solve::SolvedRoom& room : rooms) {
    if (!room.before || !files.isFolder() || room.change() != solve::Change::same || !room.alerts().empty())
      drawn.push_back(&room);
  }
  std::vector<std::string> pictures(drawn.size());
  const unsigned threads = std::exchange(search.threads, drawn.size() > 1 ? 1 : search.threads);
  inParallel(drawn.size(), threads, [&](std::size_t i) { pictures[i] = pictureOf(*drawn[i], search); });
  for (std::size_t i = 0; i < drawn.size(); ++i) files.save(*drawn[i]->scenario, drawn[i]->run->label, pictures[i]);
}

Exit solveLevels(SolveOptions options) {
  options.simulation.solvesScenes = !options.against;
  Simulation simulation(options.simulation);
  const std::deque<LoadedScenario> loaded = loadRooms(options, simulation);
  simulation.finishReading();
  std::size_t count = 0;
  for (const LoadedScenario& room : loaded) count += room.settings.size();
  std::optional<RoomFiles> routes;
  std::optional<RoomFiles> pictures;
  if (options.output) routes.emplace("-o", *options.output, ".json", count);
  if (options.plot) pictures.emplace("--plot", *options.plot, ".svg", count);
  const auto effort = options.effort == "quick"    ? solve::Effort::quick
                      : options.effort == "normal" ? solve::Effort::normal
                                                   : solve::Effort::thorough;
  const solve::SearchOptions search{effort, threadsOption(options.jobs), {}, true};
  const std::vector<solve::SolvedRoom> rooms = solveAll(loaded, options, search, simulation);
  bool fails = false;
  for (const solve::SolvedRoom& room : rooms) {
    const solve::Verdict verdict = room.now.verdict();
    fails = fails || verdict == solve::Verdict::noRoute || verdict == solve::Verdict::gaveUp ||
            room.change() == solve::Change::broken || solve::isRefuted(room.now);
    if (routes && verdict == solve::Verdict::solved)
      routes->save(*room.scenario, room.run->label, scenarioFile(routeDraft(room, *room.now.best())));
  }
  if (pictures) savePictures(rooms, *pictures, search);
  bool hasError = false;
  const std::vector<SolvedScene> scenes = solveScenes(loaded, effort, simulation, hasError);
  for (const SolvedScene& scene : scenes) {
    fails = fails || (scene.solution && !scene.isSolved());
    saveScene(scene, routes, pictures);
  }
  writeSolutions(rooms, scenes, options);
  return hasError ? Exit::error : fails ? Exit::failed : Exit::fine;
}

}  // namespace

Command solveCommand() {
  const auto options = std::make_shared<SolveOptions>();
  std::vector<Argument> arguments{
      {"PATH", "", &options->paths, "Rooms, folders of them, Tiled maps or LDtk projects.", {}, true},
      {"--against", "OLD.config.json", &options->against, "Compare each room with how it was under these settings."},
      {"--effort",
       "",
       &options->effort,
       "How finely and long to search; normal by default.",
       {"quick", "normal", "thorough"}},
      {"--format", "", &options->format, "What to print; text by default.", {"text", "json"}},
      {"-o,--output", "FILE.json|DIR", &options->output, "Save each route as a scenario."},
      {"--plot", "FILE.svg|DIR", &options->plot, "Draw each room with its route, or with what is out of reach."},
      {"-j,--jobs", "N", &options->jobs, "The number of threads; one for each core by default."},
  };
  options->simulation.declareSettings(arguments);
  options->simulation.declareDriver(arguments,
                                    "Solve in this Godot 4 game; a room without a scene has its route replayed there.");
  options->simulation.gameOnlyConfirms = true;
  return {"solve",
          "Find a way through each level, and say how forgiving it is.",
          "A room is a scenario with a level and no script, and a route is the inputs that finish it. The leeway is "
          "the number of frames on which the route's hardest input works. The clear rate is the share of tries that "
          "get through when the timing is a little off. With --godot, a room that has a scene is solved in the game "
          "itself. The exit status is 1 if no route is found, which is no proof that there is none.",
          "solve",
          {"feelsim solve scenarios/rooms",
           "feelsim solve scenarios/rooms/gap.json --set body.jumpSpeed=11.5 --plot gap.svg"},
          arguments,
          [options] { return solveLevels(*options); }};
}

}  // namespace feelsim::cli
