#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/output_guard.hpp"
#include "cli/scene_rooms.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/driver/godot/play_recorder.hpp"
#include "feelsim/format/scenario/scenario_writer.hpp"

namespace feelsim::cli {
namespace {

struct RecordOptions {
  std::optional<std::string> room;
  std::optional<std::string> output;
  std::optional<std::string> addon;
  SimulationOptions simulation;
};

GodotRunner& godotOf(Simulation& simulation) { return dynamic_cast<GodotRunner&>(simulation.game()); }

template <class Work>
auto withGodotErrors(GodotGame& game, const Work& work) {
  try {
    return work();
  } catch (const BadValue& bad) {
    throw Error("record", bad.what() + game.takeErrorsFor(bad.what()));
  }
}

/// Opens the game in a window, and keeps `file` up to date with what is played.
RecordedSession recordInto(const std::string& file, GodotRunner& godot, const std::optional<Scene>& start) {
  const auto save = [&](const Script& script) {
    replaceFile(pathFromText(file), scenarioFile({std::string(recordingTitle), "", script, {}, {}}));
  };
  return withGodotErrors(godot.game(), [&] { return recordPlay(godot.game(), start, save); });
}

Exit installAddon(RecordOptions options) {
  if (options.output || options.room)
    throw Error("--addon", std::string("it installs a recorder and records nothing; leave out ") +
                               (options.room ? "the room" : "-o"));
  if (options.simulation.godot) throw Error("--addon", "it names the project itself; leave out --godot");
  if (!std::filesystem::exists(pathFromText(*options.addon)))
    throw Error("--addon", inQuotes(*options.addon) + " does not exist; give the folder that has project.godot");
  options.simulation.godot = options.addon;
  Simulation simulation(options.simulation);
  GodotGame& game = godotOf(simulation).game();
  withGodotErrors(game, [&] { installPlaytestRecorder(game); });
  standardOutput() << "Added addons/feelsim and the autoload FeelsimRecorder to " << printable(*options.addon)
                   << ".\nEach run of the game now writes a log in user://feelsim/, which explain and tune read.\n"
                   << "In Godot's editor, Project > Open User Data Folder opens user://.\n";
  return Exit::fine;
}

void describeSession(const RecordedSession& session, const std::string& file) {
  const Script& script = session.script;
  const double seconds = script.frameCount() / script.fps;
  if (!session.ending.empty())
    printMessage("record: warning: the game " + session.ending + "; the play until then is kept");
  if (session.seconds > 1 && seconds < 0.9 * session.seconds) {
    printMessage("record: warning: the game ran at " + formatRounded(100 * seconds / session.seconds, 0) +
                 "% of its speed, as this machine could not keep up");
  }
  printMessage("record: recording took " + formatRounded(1000 * session.ownSeconds / script.frameCount(), 3) +
               " ms of each frame");
  standardOutput() << "recorded " << counted(script.frameCount(), "frame") << " (" << formatRounded(seconds, 1)
                   << " s) and " << counted(script.scene->recorded->marks.size(), "mark") << " in " << printable(file)
                   << "\n";
  flushOrEnd();
}

/// Records a play of the room and keeps its keys as the room's route, repaired if they do not replay as they are.
Exit recordRoute(RecordOptions options, const std::string& path) {
  if (options.output) throw Error("-o", R"(a room's play goes to the file that its "route" names; leave out -o)");
  options.simulation.solvesScenes = true;
  Simulation simulation(options.simulation);
  Scenario given = std::move(simulation.readRooms(path).front());
  if (!given.sceneRoom || !given.isRoom())
    throw Error(given.name, R"(this is no room with a "scene"; to record other play, give -o FILE.json)");
  const LoadedScenario loaded = simulation.prepare(std::move(given));
  const SceneRoom& room = *loaded.scenario.sceneRoom;
  if (!room.hasGoal()) throw Error("record", askForGoal(room));
  if (room.routeFile.empty())
    throw Error(path, R"(there is nowhere to keep the play; add "route": "FILE.json" to the scene)");
  route::SceneRequest request = sceneRequestOf(loaded, 0, simulation);
  GodotRunner& godot = godotOf(simulation);
  // The play is saved beside the route file until it has become the route, so that it cannot be lost.
  const std::string draft = room.routeFile.substr(0, room.routeFile.size() - 5) + "-play.json";
  requireRecordingReplaceable(draft);
  makeFoldersFor(pathFromText(draft));
  const RecordedSession session = recordInto(draft, godot, room.scene);
  const Outcome played = godot.run({std::make_shared<const Script>(session.script), request.settings});
  if (played.scene->goals.empty()) {
    standardOutput() << "the play does not reach the goal, so the route stays as it was; the play is in "
                     << printable(draft) << "\n";
    return Exit::failed;
  }
  request.kept = std::make_shared<const Script>(route::lastLifeOf(session.script, *played.scene));
  const route::SceneSolution solution = solveInGame(loaded.scenario, request, simulation);
  if (!solution.route) {
    standardOutput() << "the play's keys do not finish the level from a fresh start, and no repair did: "
                     << describeMiss(solution.miss) << "\nthe play is in " << printable(draft) << "\n";
    return Exit::failed;
  }
  const bool isOwn = solution.how == route::How::replayed;
  standardOutput() << keepRoute(loaded.scenario, solution)
                   << (isOwn ? " with your play" : " with a route made from your play")
                   << ", which reaches the goal on frame " << std::to_string(solution.goalAt) << "\n";
  if (isOwn) {
    std::filesystem::remove(pathFromText(draft));
  } else {
    standardOutput() << "the play itself is in " << printable(draft) << "\n";
  }
  return Exit::fine;
}

Exit recordGame(const RecordOptions& options) {
  if (options.addon) return installAddon(options);
  if (!options.simulation.godot)
    throw Error("record", "there is no game; add --godot DIR, or --addon DIR for playtests");
  if (options.room) return recordRoute(options, *options.room);
  if (!options.output || !asciiLower(*options.output).ends_with(".json"))
    throw Error("record", "the play needs a file whose name ends in .json; add -o play.json");
  const std::string& file = *options.output;
  requireRecordingReplaceable(file);
  // Try the path first, so that the user does not lose a play to a file that cannot be written.
  static_cast<void>(AtomicFile(pathFromText(file), "-o"));
  Simulation simulation(options.simulation);
  GodotRunner& godot = godotOf(simulation);
  const RecordedSession session = recordInto(file, godot, std::nullopt);
  describeSession(session, file);

  // Replay the saved file, and not the script in memory, since the file is what the user keeps.
  const Trial trial = simulation.load(file).trial(0);
  const std::vector<std::optional<Point>>& seen = trial.script->scene->recorded->seen;
  if (std::none_of(seen.begin(), seen.end(), [](const std::optional<Point>& place) { return place.has_value(); })) {
    standardOutput() << "the player never appeared, so there is nothing to check a replay against\n";
    return Exit::failed;
  }
  godot.warnsOfPartings = false;
  const Outcome replay = godot.run(trial);
  const std::optional<Frame> parting = replay.scene->partsOn;
  if (!parting) {
    standardOutput() << "the replay is exact: the player is in the same place on every frame\n";
    return Exit::fine;
  }
  standardOutput() << "the replay parts from the recording on frame " << std::to_string(*parting)
                   << ": the player was at " << editorPlace(seen[*parting], 4) << ", and is now at "
                   << editorPlace(replay.scene->seen[*parting], 4)
                   << "\nlikely cause: " << causeOfParting(godot, trial, replay) << "\n";
  return Exit::failed;
}

}  // namespace

Command recordCommand() {
  const auto options = std::make_shared<RecordOptions>();
  std::vector<Argument> arguments{
      {"ROOM", "", &options->room, "Play this room's scene, and keep the play as its route."},
      {"-o,--output", "FILE.json", &options->output, "Where to keep the play, as a scenario."},
      {"--addon", "DIR", &options->addon, "Install a recorder for playtests in this Godot 4 project instead."},
  };
  options->simulation.declareGodot(arguments, "The Godot 4 project to play.");
  return {"record",
          "Record real play of a Godot game, for explain and check.",
          "The game opens in a window. Play it, press F9 when something was wrong, and quit. The play is saved as a "
          "scenario, and is replayed once to check that it repeats exactly. Give the file to `feelsim explain` to "
          "learn why a press was lost.",
          "scenes",
          {"feelsim record --godot my-game -o play.json", "feelsim record feel/rooms/cave.json --godot my-game",
           "feelsim record --addon my-game"},
          arguments,
          [options] { return recordGame(*options); }};
}

}  // namespace feelsim::cli
