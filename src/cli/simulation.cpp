#include "cli/simulation.hpp"

#include <set>
#include <utility>

#include "cli/console.hpp"
#include "cli/option_values.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/driver/godot/godot_runner.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/project/folder_walk.hpp"
#include "feelsim/format/project/scenario_search.hpp"
#include "feelsim/format/scenario/scenario_reader.hpp"
#include "feelsim/format/settings/config_reader.hpp"
#include "feelsim/script/input/retime.hpp"

namespace feelsim::cli {
namespace {

double parseFrameRate(const std::string& text) {
  const std::optional<double> rate = parseNumber(trim(text));
  if (!rate) throw BadValue(inQuotes(text) + " is not a number; give the frames a second, such as 60");
  requireRange(*rate, 1, limits::rate);
  return *rate;
}

RecordingOptions readRecordingOptions(const SimulationOptions& options) {
  RecordingOptions recording;
  if (options.fps) recording.fps = located([] { return "--fps"; }, [&] { return parseFrameRate(*options.fps); });
  for (const std::string& map : options.maps) {
    located([&] { return "--map " + printable(map); }, [&] { recording.map(map); });
  }
  for (const std::string& keys : options.keys) {
    located([&] { return "--keys " + printable(keys); }, [&] { recording.addKeyColumns(keys); });
  }
  if (options.jump) recording.jump = options.jump == "held" ? JumpColumn::held : JumpColumn::edge;
  if (options.timeUnit == "s") recording.timePower = 0;
  if (options.timeUnit == "ms") recording.timePower = -3;
  if (options.timeUnit == "us") recording.timePower = -6;
  return recording;
}

double parseTimeout(const std::string& text) {
  const Duration timeout = parseDuration(text, true);
  if (timeout.inFrames || timeout.amount <= 0) {
    throw BadValue(inQuotes(text) + " is not a time above zero; give seconds, such as 30 or 500ms");
  }
  return timeout.amount;
}

/// Prints a line of the game's output with spaces for its tabs, which `printMessage` would show as \x09.
void printGameLine(std::string_view line) {
  const std::vector<std::string_view> parts = split(line, "\t");
  printMessage(join({parts.begin(), parts.end()}, "    "));
}

/// Returns the runner for --godot or --driver, or null if the built-in rules are to run.
std::unique_ptr<GameRunner> makeGameRunner(const SimulationOptions& options, Warnings& warnings) {
  DriverOptions driver;
  if (options.timeout) driver.timeout = readOption("--timeout", [&] { return parseTimeout(*options.timeout); });
  driver.progress = printGameLine;
  if (options.transport == "tcp") driver.transport = Transport::tcp;
  if (options.driver && options.godot) throw Error("--godot", "it stands in place of --driver; give one of the two");
  if (options.transport && !options.driver) warnings.add("--transport", "only a driver has one; add --driver");
  if (options.godot) {
    return std::make_unique<GodotRunner>(
        GodotOptions{*options.godot, options.player.value_or(""), options.action.value_or(""), driver.timeout},
        printGameLine);
  }
  if (options.player || options.action)
    warnings.add(options.player ? "--player" : "--action", "this is for a Godot project; add --godot");
  if (!options.driver) {
    if (options.timeout) warnings.add("--timeout", "only a driver has one; add --driver");
    return nullptr;
  }
  driver.command = trim(*options.driver);
  if (driver.command.empty()) throw Error("--driver", "the command is empty; give one such as 'node driver.js'");
  return std::make_unique<DriverRunner>(driver, printGameLine);
}

/// Notes the folder's maps that no scenario names, since those go unsolved. A map that a scenario names is solved
/// through that scenario, with its roles.
void noteUnsolvedMaps(const std::string& folder, std::vector<std::string> maps, const std::vector<Scenario>& scenarios,
                      Warnings& warnings) {
  std::set<std::filesystem::path> named;
  for (const Scenario& scenario : scenarios) {
    if (scenario.sceneRoom) return;  // A game plays its own levels, so their maps may not have been read.
    named.insert(withLinksResolved(pathFromText(scenario.levelFile)));
  }
  std::erase_if(maps, [&](const std::string& map) { return named.contains(withLinksResolved(pathFromText(map))); });
  if (maps.empty()) return;
  for (std::string& map : maps) map = printable(map);
  warnings.note(folder, "the folder has rooms of its own, and none of them names " + shortListOf(maps, 8, "or") +
                            "; to solve such a map too, give its path");
}

}  // namespace

void SimulationOptions::declareSettings(std::vector<Argument>& arguments) {
  arguments.push_back({"--set", "NAME=VALUE", &sets, "Override a setting; may be repeated."});
  arguments.push_back({"--config", "FILE", &configs, "Override settings from a *.config.json file."});
  arguments.push_back({"--preset", "NAME", &preset, "Start from a preset; `feelsim settings` lists them."});
}

void SimulationOptions::declare(std::vector<Argument>& arguments) {
  declareSettings(arguments);
  arguments.push_back({"--force", "", &force, "Go ahead with a job of more than 100 billion simulated frames."});
  arguments.push_back({"--fps", "N", &fps, "A recording's frame rate; needed if it has no t column."});
  arguments.push_back({"--map", "FIELD=COLUMN", &maps, "Read a field from a recording's column; may be repeated."});
  arguments.push_back({"--keys", "A,B", &keys, "Read these columns of a recording as keys that are held."});
  arguments.push_back({"--jump",
                       "KIND",
                       &jump,
                       "Whether a recording's jump is true while the button is held, or only as it goes down.",
                       {"held", "edge"}});
  arguments.push_back(
      {"--time-unit", "UNIT", &timeUnit, "The unit of a recording's t; seconds by default.", {"s", "ms", "us"}});
}

void SimulationOptions::declareGodot(std::vector<Argument>& arguments, const char* help) {
  arguments.push_back({"--godot", "DIR", &godot, help});
  arguments.push_back({"--player", "SCENE", &player, "With --godot: which player, if there are several."});
  arguments.push_back({"--action", "NAME", &action, "With --godot: the input action that jumps."});
  arguments.push_back({"--timeout", "SECONDS", &timeout, "How long the game may take over a reply; 30 by default."});
}

void SimulationOptions::declareDriver(std::vector<Argument>& arguments, const char* godotHelp) {
  arguments.push_back({"--driver", "COMMAND", &driver,
                       "Run this program, which wraps your game's jump code, in place of the built-in rules."});
  declareGodot(arguments, godotHelp);
  arguments.push_back({"--transport", "KIND", &transport, "How to reach a driver; pipe by default.", {"pipe", "tcp"}});
}

Simulation::Simulation(const SimulationOptions& options)
    : options_(options), recording_(readRecordingOptions(options)) {
  for (const std::string& path : options.configs) {
    for (Assignment& assignment : readConfigFile(path, warnings_, &levelRequest_))
      overrides_.push_back(std::move(assignment));
  }
  if (options.preset) overrides_.push_back(parseAssignment("preset", *options.preset, "--preset", warnings_));
  for (const std::string& argument : options.sets) {
    if (LevelRequest one; one.set(argument)) {
      levelRequest_.overrideWith(one);
      (one.appliesInline() ? worldSets_ : levelSets_).push_back("--set " + printable(argument));
    } else {
      overrides_.push_back(readOverride(argument, warnings_));
    }
  }
  driver_ = makeGameRunner(options, warnings_);
  recording_.forDriver = hasDriver();
  recording_.skipsWorldOfScene = hasDriver() && options.solvesScenes;
}

void Simulation::warnIfUnused(const Assignment& given) {
  if (!given.origin.starts_with("--")) return;
  const std::string& name = given.setting->name;
  const bool isOfGame = name == "game" || name.starts_with("game.");
  const bool isNothing = name == "game" && !std::get<GameValues>(given.value);
  if (isOfGame && !isNothing && !driver_)
    warnings_.add(given.origin, "only a game has such variables; add --driver or --godot");
  if (!isOfGame && options_.godot && !options_.gameOnlyConfirms && given.setting->stage != Stage::script) {
    warnings_.add(given.origin,
                  "a Godot player has its own rules, so this changes nothing; set its variables as game.NAME");
  }
}

void Simulation::claimInput(const std::string& path) {
  if (path == "-" && std::exchange(hasReadStandardInput_, true)) {
    throw Error("feelsim", "- is given twice, but standard input can be read only once; keep one");
  }
}

void Simulation::noteKindOf(const Scenario& scenario) {
  hasReadRecording_ = hasReadRecording_ || scenario.isRecording || scenario.hasRecordedFrames;
  hasReadLevelFile_ = hasReadLevelFile_ || !scenario.levelFile.empty();
  hasReadWorld_ = hasReadWorld_ || scenario.script->level;
}

Scenario Simulation::read(const std::string& path) {
  claimInput(path);
  Scenario scenario = readScenario(path, warnings_, recording_, levelRequest_);
  noteKindOf(scenario);
  return scenario;
}

void Simulation::finishReading() {
  levelRequest_.requireNamesFound();
  if (!hasReadWorld_ && !worldSets_.empty())
    warnings_.add(join(worldSets_, ", "), "this is only for a world, and there is none; leave it out");
  for (const Assignment& assignment : overrides_) warnIfUnused(assignment);
  if (!hasReadLevelFile_ && !levelSets_.empty()) {
    warnings_.add(join(levelSets_, ", "),
                  "this is only for levels from Tiled or LDtk, and there is none; leave it out");
  }
  std::vector<std::string> given;
  if (options_.fps) given.emplace_back("--fps");
  if (!options_.maps.empty()) given.emplace_back("--map");
  if (!options_.keys.empty()) given.emplace_back("--keys");
  if (options_.jump) given.emplace_back("--jump");
  if (options_.timeUnit) given.emplace_back("--time-unit");
  if (hasReadRecording_ || given.empty()) return;
  warnings_.add(join(given, ", "), "this is only for recordings, and no file is one; leave it out");
}

std::vector<Scenario> Simulation::readRooms(const std::string& path) {
  claimInput(path);
  std::vector<Scenario> rooms = readScenarioOrRooms(path, warnings_, recording_, levelRequest_);
  noteKindOf(rooms.front());
  return rooms;
}

std::vector<Scenario> Simulation::startableRooms(const std::string& path) {
  std::vector<Scenario> rooms = readRooms(path);
  if (rooms.front().sceneRoom && !rooms.front().sceneRoom->hasGoal()) return rooms;
  leaveOutStartless(rooms);
  return rooms;
}

void Simulation::leaveOutStartless(std::vector<Scenario>& rooms) {
  const auto hasNoStart = [](const Scenario& room) { return !room.noStart.empty(); };
  if (std::all_of(rooms.begin(), rooms.end(), hasNoStart)) {
    levelRequest_.requireNamesFound(Role::start);
    throw Error(rooms.front().name, rooms.front().noStart);
  }
  for (const Scenario& room : rooms) {
    if (hasNoStart(room)) warnings_.add(room.name, "left out, as " + room.noStart);
  }
  std::erase_if(rooms, hasNoStart);
}

std::vector<Scenario> Simulation::roomsInFolder(const std::string& folder) {
  const FolderFiles files = scenariosAndLevelsUnder(folder);
  std::vector<Scenario> rooms;
  for (const std::string& path : files.scenarios) {
    for (Scenario& scenario : startableRooms(path)) rooms.push_back(std::move(scenario));
  }
  const auto hasLevel = [](const Scenario& scenario) { return scenario.script->level || scenario.sceneRoom; };
  if (files.levelFiles.empty() || std::any_of(rooms.begin(), rooms.end(), hasLevel)) {
    noteUnsolvedMaps(folder, files.levelFiles, rooms, warnings_);
    return rooms;
  }
  rooms.clear();
  for (const std::string& path : files.levelFiles) {
    for (Scenario& room : readRooms(path)) rooms.push_back(std::move(room));
  }
  leaveOutStartless(rooms);
  return rooms;
}

LoadedScenario Simulation::load(const std::string& path) {
  Scenario scenario = read(path);
  if (!scenario.noStart.empty() && !scenario.sceneRoom) throw Error(scenario.name, scenario.noStart);
  if (scenario.isRoom()) {
    throw Error(scenario.name, R"(this is a room, with no script; add "frames", or let `feelsim solve` find some)");
  }
  return prepare(std::move(scenario));
}

void Simulation::requireGameFor(const Scenario& scenario) const {
  if (scenario.isRoom() && !scenario.script->level && !isSolvedInGame(scenario)) {
    throw Error(scenario.name,
                R"(this room has a scene and no "world"; give it to solve or check with --godot DIR or --driver)");
  }
  if (!scenario.script->scene || driver_) return;
  throw Error(scenario.name,
              "a scene is played by the game itself; give it to run, check, sweep, explain, plot or solve with --godot "
              "DIR or --driver");
}

LoadedScenario Simulation::prepare(Scenario given) {
  LoadedScenario loaded{std::move(given), {}};
  const Scenario& scenario = loaded.scenario;
  requireGameFor(scenario);
  if (driver_ && !scenario.levelFile.empty()) driver_->requireCurrent(scenario.levelFile);
  for (const RunSpec& run : scenario.runs) {
    loaded.settings.push_back(
        checkedSettings(scenario, layerAssignments(scenario, run, overrides_, warnings_), warnings_));
    const double frames = retimedFrameCount(*scenario.script, loaded.settings.back());
    if (driver_) driver_->requirePlayable(scenario.name, *scenario.script, frames);
    frameSteps_ += frames;
  }
  requireAffordable(frameSteps_, options_.force);
  return loaded;
}

}  // namespace feelsim::cli
