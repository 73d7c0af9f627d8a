#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/output_guard.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/driver/godot/play_recorder.hpp"
#include "feelsim/format/scenario/scenario_writer.hpp"

namespace feelsim::cli {
namespace {

struct RecordOptions {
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

Exit installAddon(RecordOptions options) {
  if (options.output) throw Error("--addon", "it installs a recorder and records nothing; leave out -o");
  if (options.simulation.godot) throw Error("--addon", "it names the project itself; leave out --godot");
  options.simulation.godot = options.addon;
  Simulation simulation(options.simulation);
  GodotGame& game = godotOf(simulation).game();
  withGodotErrors(game, [&] { installPlaytestRecorder(game); });
  standardOutput() << "Added addons/feelsim and the autoload FeelsimRecorder to " << printable(*options.addon)
                   << ".\nEach run of the game now writes a log in user://feelsim/, which explain and tune read.\n";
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

Exit recordGame(const RecordOptions& options) {
  if (options.addon) return installAddon(options);
  if (!options.simulation.godot)
    throw Error("record", "there is no game; add --godot DIR, or --addon DIR for playtests");
  if (!options.output || !asciiLower(*options.output).ends_with(".json"))
    throw Error("record", "the play needs a file whose name ends in .json; add -o play.json");
  const std::string& file = *options.output;
  requireRecordingReplaceable(file);
  // A path that cannot be written must not cost the user a play.
  static_cast<void>(AtomicFile(pathFromText(file), "-o"));
  Simulation simulation(options.simulation);
  GodotRunner& godot = godotOf(simulation);
  const auto save = [&](const Script& script) {
    replaceFile(pathFromText(file), scenarioFile({std::string(recordingTitle), "", script, {}, {}}));
  };
  const RecordedSession session = withGodotErrors(godot.game(), [&] { return recordPlay(godot.game(), save); });
  describeSession(session, file);

  // The file is what is replayed, since that is what the user keeps.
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
      {"-o,--output", "FILE.json", &options->output, "Where to keep the play, as a scenario."},
      {"--addon", "DIR", &options->addon, "Install a recorder for playtests in this Godot 4 project instead."},
  };
  options->simulation.declareGodot(arguments, "Play this Godot 4 project in a window; F9 marks what was wrong.");
  return {"record",
          "Record real play of a Godot game, for explain and check.",
          {"feelsim record --godot my-game -o play.json", "feelsim record --addon my-game"},
          arguments,
          [options] { return recordGame(*options); }};
}

}  // namespace feelsim::cli
