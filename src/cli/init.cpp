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

/// Returns the two commands that check a Godot game's folder, from where `init` was run.
std::string godotChecks(const InitOptions& options) {
  const auto word = [](const std::string& text) {
    return printable(text.find(' ') == std::string::npos ? text : '"' + text + '"');
  };
  const auto inFolder = [&](const char* name) {
    return word(pathText((pathFromText(options.folder) / name).lexically_normal()));
  };
  const std::string godot = " --godot " + word(options.simulation.godot.value_or(""));
  return "  feelsim check " + inFolder("rooms") + godot + " --update\n  feelsim check " + inFolder("scenarios") +
         " --golden " + inFolder("golden") + godot + '\n';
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
  const std::string where = options.folder == "." ? "" : " in " + printable(options.folder);
  standardOutput() << log.text << summary.text
                   << (game.godot
                           ? "Next, find a route through each level, and check the jump:\n" + godotChecks(options)
                           : "Next: put your game's values in scenarios/game.config.json, and run `feelsim check`" +
                                 where + ".\n");
  return Exit::fine;
}

}  // namespace

Command initCommand() {
  const auto options = std::make_shared<InitOptions>();
  std::vector<Argument> arguments{{"FOLDER", "", &options->folder, "Where to put it; the current folder by default."}};
  options->simulation.declareGodot(arguments,
                                   "Make the folder for this Godot 4 project, with its twin, rooms and scenarios.");
  return {"init",
          "Make a starter folder of scenarios and golden files.",
          "It overwrites nothing of yours. With --godot, it writes tests of today's jump, a room for each level, and a "
          "twin. A room asks whether a level can be finished. The twin is the settings under which feelsim's own body "
          "moves as your player does.",
          "godot",
          {"feelsim init feel-tests"},
          arguments,
          [options] { return makeFolder(*options); }};
}

}  // namespace feelsim::cli
