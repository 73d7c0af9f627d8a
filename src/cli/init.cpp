#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/project/starter_files.hpp"
#include "feelsim/format/trace/trace_writer.hpp"

namespace feelsim::cli {
namespace {

struct InitOptions {
  std::string folder = ".";
  SimulationOptions simulation;
};

std::string traceOfStarter(const std::filesystem::path& path) {
  Simulation simulation{SimulationOptions{}};
  const LoadedScenario loaded = simulation.load(pathText(path));
  const Trial trial = loaded.trial(0);
  StringSink trace;
  writeTrace(trace, {loaded.scenario, loaded.scenario.runs.front(), trial, simulation.runner().run(trial)});
  return trace.text;
}

void addGitAttributes(const StarterFile& file, ProjectFolder& folder, TextSink& log) {
  const std::string line = "golden/** text eol=lf";
  if (!folder.create(file.path, file.text) && folder.read(file.path).value_or("").find(line) == std::string::npos)
    log << "        it should have this line: " << line << "\n";
}

/// Returns the game's path as seen from inside the new folder, in quotes if it has a space.
std::string pathToGame(const InitOptions& options) {
  const std::string given = options.simulation.godot.value_or("");
  std::error_code failed;
  const auto path = std::filesystem::proximate(pathFromText(given), pathFromText(options.folder), failed);
  const std::string text = printable(failed || pathFromText(given).is_absolute() ? given : pathText(path));
  return text.find(' ') == std::string::npos ? text : '"' + text + '"';
}

Exit makeFolder(const InitOptions& options) {
  if (options.folder.empty()) throw Error("feelsim init", "the folder's name is empty; give one, or leave it out");
  const SimulationOptions& game = options.simulation;
  if (!game.godot && (game.player || game.action || game.timeout))
    throw Error("feelsim init", "--player, --action and --timeout are for a Godot project; add --godot");
  StringSink log;
  StringSink summary;
  ProjectFolder folder(pathFromText(options.folder), log);
  if (game.godot) makeGodotFolder(game, folder, log, summary);
  for (const StarterFile& file : starterFiles()) {
    if (file.path == ".gitattributes") {
      addGitAttributes(file, folder, log);
    } else if (!game.godot && folder.create(file.path, file.text) && !file.golden.empty()) {
      folder.create(file.golden, traceOfStarter(folder.pathOf(file.path)));
    }
  }
  const std::string next = game.godot ? "run `feelsim check rooms --update --godot " + pathToGame(options) +
                                            "` and `feelsim check --godot " + pathToGame(options) + '`'
                                      : "put your game's values in scenarios/game.config.json, and run `feelsim check`";
  standardOutput() << log.text << summary.text << "Next: " << next
                   << (options.folder == "." ? "" : " in " + printable(options.folder)) << ".\n";
  return Exit::fine;
}

}  // namespace

Command initCommand() {
  const auto options = std::make_shared<InitOptions>();
  std::vector<Argument> arguments{{"FOLDER", "", &options->folder, "Where to put it; the current folder by default."}};
  options->simulation.declareGodot(arguments, "Make it for this Godot 4 project: its twin, rooms and scenarios.");
  return {"init",
          "Make a starter folder of scenarios and golden files. Overwrites nothing of yours.",
          {"feelsim init feel-tests"},
          arguments,
          [options] { return makeFolder(*options); }};
}

}  // namespace feelsim::cli
