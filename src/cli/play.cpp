#include <algorithm>
#include <cmath>
#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/simulation.hpp"
#include "cli/system.hpp"
#include "feelsim/analysis/solve/room.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/driver/godot/host.hpp"
#include "feelsim/format/scenario/scenario_reader.hpp"
#include "feelsim/script/input/retime.hpp"
#include "web/page_writer.hpp"

namespace feelsim::cli {
namespace {

constexpr std::size_t mailablePageBytes = 2'000'000;

struct PlayOptions {
  std::optional<std::string> file;
  std::optional<std::string> output;
  SimulationOptions simulation;
};

Script playedScript(const LoadedScenario& loaded, std::size_t run) {
  const Scenario& scenario = loaded.scenario;
  const Settings& settings = loaded.settings[run];
  if (scenario.isRoom()) {
    Script room = *scenario.script;
    room.fps = settings.rateFor(room.fps);
    return room;
  }
  if (retimedFrameCount(*scenario.script, settings) > web::mostEntryFrames) {
    throw Error(scenario.name,
                "a page holds " + formatGrouped(web::mostEntryFrames) + " frames at most; give it a shorter script");
  }
  return *loaded.trial(run).script;
}

/// Adds an entry for each run. A room with doorways gets an entry for each run and entrance.
void addPageEntries(std::vector<web::PageEntry>& entries, const LoadedScenario& loaded, Simulation& simulation) {
  const Scenario& scenario = loaded.scenario;
  const Level* level = scenario.script->level.get();
  for (std::size_t run = 0; run < scenario.runs.size(); ++run) {
    const web::Entry entry{playedScript(loaded, run), layerAssignments(scenario, scenario.runs[run],
                                                                       simulation.overrides(), simulation.warnings())};
    std::vector<std::string> words{scenario.levelName, scenario.runs[run].label.value_or("")};
    std::erase(words, "");
    if (level == nullptr || !scenario.isRoom() || level->doorways().empty()) {
      entries.push_back({join(words, ", "), entry});
      continue;
    }
    for (const solve::Entrance& entrance : solve::entrancesOf(*level)) {
      entries.push_back({join(words, ", ") + (level->hasOwnStart() ? "" : ", from " + entrance.name), entry});
      entries.back().entry.script.level =
          std::make_shared<const Level>(solve::withEnds(*level, entrance.start, solve::goalsFrom(*level, entrance)));
    }
  }
}

/// Returns a larger tile size if the body is too large for the tour, as a body in pixels is. Such a body also gets none
/// of the tour's own settings.
std::optional<double> tourTileSize(const Assignments& overrides) {
  const BodyConfig body = resolveSettings(overrides).body;
  if (body.width <= 1 && body.height <= 2) return std::nullopt;
  return std::ceil(std::max(body.width, body.height) / BodyConfig{}.height);
}

/// Returns the page's path in the cache. Each title has one file, so that the cache stays small and the browser finds
/// its tuning again.
std::filesystem::path cachedPage(const std::string& title) {
  std::string name = title.substr(0, 80);
  for (char& letter : name) {
    if ((letter < 'a' || letter > 'z') && (letter < 'A' || letter > 'Z') && (letter < '0' || letter > '9'))
      letter = '-';
  }
  std::filesystem::path page = cacheFolder() / "play" / withoutDeviceName(name + ".html");
  makeFoldersFor(page);
  std::error_code failed;
  std::filesystem::permissions(page.parent_path(), std::filesystem::perms::owner_all, failed);
  if (failed) throw Error(pathText(page.parent_path()), "this folder cannot be made private; give -o FILE.html");
  return page;
}

Exit playInBrowser(const PlayOptions& options) {
  if (options.output && options.output != "-" && !asciiLower(*options.output).ends_with(".html") &&
      !asciiLower(*options.output).ends_with(".htm")) {
    throw Error("--output", "the page is HTML; give " + inQuotes(*options.output) + " the ending .html, or give -");
  }
  Simulation simulation(options.simulation);
  const std::optional<double> tileSize = options.file ? std::nullopt : tourTileSize(simulation.overrides());
  const std::string tour = tileSize ? web::tourRoom(*tileSize) : web::tourScenario();
  std::vector<Scenario> scenarios = options.file ? simulation.startableRooms(*options.file)
                                                 : std::vector{parseScenario("the tour", tour, simulation.warnings())};
  // An untitled page is named after its file, without the folders, which those who are sent the page need not see.
  std::string title = scenarios.front().title;
  if (title.empty()) title = pathText(pathFromText(scenarios.front().name).filename());
  std::vector<web::PageEntry> entries;
  for (Scenario& scenario : scenarios) addPageEntries(entries, simulation.prepare(std::move(scenario)), simulation);
  simulation.finishReading();
  const std::string html = web::pageHtml(title, entries, !options.file && !tileSize);
  if (html.size() > mailablePageBytes) {
    simulation.warnings().add(title, "the page has " + formatGrouped(static_cast<double>(html.size())) +
                                         " bytes, which may be too many to mail; give fewer frames, runs or levels");
  }
  printWarnings(simulation.warnings());
  const std::string path = options.output ? *options.output : pathText(cachedPage(title));
  Destination out(path);
  out << html;
  out.commit();
  if (options.output) return Exit::fine;
  standardOutput() << (openInBrowser(pathFromText(path)) ? "Opened " : "No browser could be started. Open ")
                   << printable(path) << "\n";
  return Exit::fine;
}

}  // namespace

Command playCommand() {
  const auto options = std::make_shared<PlayOptions>();
  std::vector<Argument> arguments{
      {"FILE", "", &options->file, "The scenario, recording or level file to play; without one, a built-in level."},
      {"-o,--output", "OUT.html", &options->output, "Only write the page; - is standard output."},
  };
  options->simulation.declare(arguments);
  return {"play",
          "Play and tune in the browser, and save what happened as a scenario.",
          "It writes one HTML page that runs the same rules as `feelsim run`, with a slider for each setting, and "
          "opens it. What was played since the last respawn is a take, which the page can save as a scenario.",
          "play",
          {"feelsim play -o tour.html", "feelsim play scenarios/rooms/tower.json --preset celeste -o tower.html"},
          arguments,
          [options] { return playInBrowser(*options); }};
}

}  // namespace feelsim::cli
