#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/simulation.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/project/starter_files.hpp"
#include "feelsim/format/trace/trace_writer.hpp"

namespace feelsim::cli {
namespace {

/// Returns false, and changes nothing, if something has that name already.
bool createIfNew(const std::filesystem::path& path, std::string_view text, TextSink& log) {
  std::error_code failed;
  const bool isNew = !std::filesystem::exists(std::filesystem::symlink_status(path, failed));
  log << (isNew ? "created " : "kept    ") << printable(pathText(path.lexically_normal())) << "\n";
  if (!isNew) return false;
  std::filesystem::create_directories(path.parent_path(), failed);
  if (failed)
    throw Error(pathText(path.parent_path()), "cannot make the folder: " + failed.message() + "; choose another");
  AtomicFile file(path);
  file << text;
  file.commit();
  return true;
}

std::string traceOfStarter(const std::filesystem::path& path) {
  Simulation simulation{SimulationOptions{}};
  const LoadedScenario loaded = simulation.load(pathText(path));
  const Trial trial = loaded.trial(0);
  StringSink trace;
  writeTrace(trace, {loaded.scenario, loaded.scenario.runs.front(), trial, simulation.runner().run(trial)});
  return trace.text;
}

Exit makeStarterFolder(const std::string& name) {
  const std::filesystem::path folder = pathFromText(name);
  if (folder.empty()) throw Error("feelsim init", "the folder's name is empty; give one, or leave it out");
  StringSink log;
  for (const StarterFile& file : starterFiles()) {
    const bool created = createIfNew(folder / file.path, file.text, log);
    if (created && !file.golden.empty()) createIfNew(folder / file.golden, traceOfStarter(folder / file.path), log);
    if (!created && file.path == ".gitattributes") log << "        it should have this line: golden/** text eol=lf\n";
  }
  standardOutput() << log.text << "Next: put your game's values in scenarios/game.config.json, and run `feelsim check`"
                   << (name == "." ? "" : " in " + printable(name)) << ".\n";
  return Exit::fine;
}

}  // namespace

Command initCommand() {
  const auto folder = std::make_shared<std::string>(".");
  return {"init",
          "Make a starter folder of scenarios and golden files. Overwrites nothing.",
          {"feelsim init feel-tests"},
          {{"FOLDER", "", folder.get(), "Where to put it; the current folder by default."}},
          [folder] { return makeStarterFolder(*folder); }};
}

}  // namespace feelsim::cli
