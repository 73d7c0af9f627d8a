#include "feelsim/driver/godot/godot_game.hpp"

#include <chrono>
#include <random>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/driver/reply.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/json/json_parser.hpp"

namespace feelsim {
namespace {

std::string inHex(std::string_view text) {
  std::string hex;
  for (const char c : text) {
    for (const unsigned shift : {4U, 0U}) hex += "0123456789abcdef"[(static_cast<unsigned char>(c) >> shift) & 0xFU];
  }
  return hex;
}

/// Throws if the error is in one of feelsim's own scripts. The engine goes on after it, but its answer is worthless.
void refuseOwnError(const std::string& error) {
  if (error.starts_with("res://.feelsim/"))
    throw Error("--godot", "feelsim's own script failed; please report it: " + error);
}

std::string shortList(std::vector<std::string> names, std::string_view conjunction) {
  return printable(shortListOf(std::move(names), 12, conjunction));
}

/// Runs `work`, and turns a file system error into a message that says how to clear or move the cache.
template <class Work>
auto inCache(const Work& work) {
  try {
    return work();
  } catch (const std::filesystem::filesystem_error& error) {
    // Some libraries report a full disk as a plain input or output error.
    std::error_code unknown;
    const bool isFull = std::filesystem::space(cacheFolder(), unknown).available == 0;
    const std::string cause =
        isFull ? "the disk is full" : error.code().message() + ", at " + printable(pathText(error.path1()));
    throw BadValue("the project cannot be copied into the cache " + printable(pathText(cacheFolder())) + " (" + cause +
                   "); free some space, or move the cache with XDG_CACHE_HOME. It is safe to delete");
  }
}

}  // namespace

FreshHome::FreshHome(const ProjectCopy& copy) : path(copy.folder() / "plays" / std::to_string(std::random_device()())) {
  std::filesystem::create_directories(path);
}

FreshHome::~FreshHome() {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

GodotGame::GodotGame(GodotOptions given, LineHandler printLine)
    : options(std::move(given)),
      print(std::move(printLine)),
      copy(located([] { return "--godot"; }, [&] { return ProjectCopy(options.project); })) {}

const FoundPlayer& GodotGame::player() {
  if (player_) return *player_;
  const FileLock turn(copy.folder() / "lock");
  inCache([&] { prepare(); });
  return player_.emplace(findPlayer());
}

std::string GodotGame::command(const JsonObject& task, double fps, const std::filesystem::path& home,
                               bool inWindow) const {
  return engine_.command(
      {inWindow ? "--disable-vsync" : "--headless", "--path", pathText(copy.project()), "--fixed-fps",
       formatNumber(fps), "--script", std::string(ProjectCopy::mainScript), "--", inHex(task.str())},
      home);
}

JsonObject GodotGame::liveTask(std::string_view script) {
  if (menuActions_.empty()) {
    std::vector<std::string> named{"ui_accept", "ui_select", "ui_cancel", "ui_left", "ui_right", "ui_up", "ui_down"};
    std::erase_if(named, [&](const std::string& action) { return copy.findInScripts(action).empty(); });
    menuActions_ = jsonStrings(named);
  }
  return JsonObject().text("live", script).raw("player", player().json).raw("menu_actions", menuActions_);
}

bool GodotGame::undoWrites() {
  const FileLock turn(copy.folder() / "lock");
  return inCache([&] { return copy.undoWrites(); });
}

void GodotGame::printScriptErrors() {
  for (const std::string& error : log.takeScriptErrors()) {
    refuseOwnError(error);
    print("--godot: warning: " + error);
  }
}

void GodotGame::forgetGameErrors() {
  for (const std::string& error : log.takeScriptErrors()) refuseOwnError(error);
}

std::string GodotGame::takeErrorsFor(std::string_view problem) {
  std::vector<std::string> errors = log.takeScriptErrors();
  errors.resize(std::min<std::size_t>(errors.size(), 5));
  std::string ofEngine = problem.find(" not load") == std::string_view::npos ? "" : log.engineErrorsText();
  if (errors.empty()) return ofEngine;
  return (ofEngine.empty() ? "; Godot says: " : ofEngine + " | ") + join(errors, " | ");
}

void GodotGame::prepare() {
  // What the game saved last time must not change what it does now.
  std::filesystem::remove_all(copy.folder() / "home");
  std::filesystem::create_directories(copy.folder() / "home");
  engine_ = findEngine(copy.folder() / "home");
  const bool isStale = copy.refresh(engine_.version, hasOneSaveFolder());
  if (!copy.leftOut().empty())
    print("--godot: warning: the copy leaves out " + shortList(copy.leftOut(), "and") +
          ", which only Blender can read");
  if (isStale) importProject();
}

void GodotGame::importProject() {
  print("--godot: importing a copy of the project with Godot " + engine_.version);
  GodotLog own;
  // An import prints its steps, of which one may take a while. A plug-in that loops may print for ever.
  const double patience = 10 * options.timeout;
  const auto latest = std::chrono::steady_clock::now() + std::chrono::duration<double>(12 * patience);
  const std::string ending =
      runToEnd(engine_.command({"--headless", "--path", pathText(copy.project()), "--import"}, copy.folder() / "home"),
               patience, [&](std::string_view line) {
                 own.add(line);
                 return std::chrono::steady_clock::now() < latest;
               });
  if (ending.starts_with("did not"))
    throw BadValue("Godot " + ending + " while importing; look for a tool script that hangs, or raise --timeout");
  // Godot goes on without the files that it could not write.
  if (std::filesystem::space(copy.folder()).available == 0) {
    throw std::filesystem::filesystem_error("import", copy.project(),
                                            std::make_error_code(std::errc::no_space_on_device));
  }
  // The editor may crash on its way out, when all is done, so the import is judged by the folder that it makes.
  if (!std::filesystem::exists(copy.project() / ".godot") && !std::filesystem::exists(copy.project() / "godot")) {
    throw BadValue(
        "Godot " + ending + " before it had imported the project; " +
        (own.lastEngineError().empty() ? "check that its editor opens it" : "it said: " + own.lastEngineError()));
  }
  copy.noteImported();
}

JsonDocument GodotGame::ask(const JsonObject& task, const std::string& doing) {
  constexpr std::string_view prefix = "feelsim found ";
  std::string answer;
  const auto watch = [&](std::string_view line) {
    if (line.starts_with(prefix)) answer = line.substr(prefix.size());
    log.add(line);
    return line == "feelsim pulse";
  };
  const std::string ending =
      runToEnd(command(task, copy.physicsRate(), copy.folder() / "home"), options.timeout, watch);
  if (answer.empty() && ending.starts_with("did not")) {
    throw BadValue("Godot " + ending + " while " + doing.substr(0, doing.find(';')) +
                   "; look for a script that hangs, or raise --timeout");
  }
  if (answer.empty()) {
    throw BadValue("Godot " + ending + " while " + doing +
                   (log.lastEngineError().empty() ? "" : "; its last error was: " + log.lastEngineError()));
  }
  TextSource source = TextSource::fromMemory("Godot's answer", answer);
  return parseJson(source);
}

FoundPlayer GodotGame::findPlayer() {
  const JsonObject task = JsonObject().text("scene", options.player).text("action", options.action);
  const JsonDocument document = ask(task, "looking for the player; name it with --player and --action");
  const JsonValue found(document);
  if (const auto problem = found.find("problem")) throw BadValue(printable(problem->asText()));
  std::vector<std::string> names;
  for (const JsonValue player : found.require("players").items()) names.push_back(player.require("name").asText());
  if (names.size() > 1) {
    log.takeScriptErrors();
    throw BadValue("several players jump; choose " + shortList(names, "or") + " with --player");
  }
  if (names.empty()) {
    const std::vector<std::string> tried = textsOf(found.require("tried"));
    const std::string hint = copy.usesCSharp() ? "; scripts in C# do not run here, so use the C# adapter" : "";
    if (const std::vector<std::string> broken = textsOf(found.require("broken")); !broken.empty())
      throw BadValue("no player was found, and " + shortList(broken, "and") + (broken.size() > 1 ? " do" : " does") +
                     " not load" + hint);
    if (tried.empty()) throw BadValue("no scene has a character or rigid body with a script that loads" + hint);
    const char* advice = options.player.empty() || options.action.empty()
                             ? "; name yours with --player and --action"
                             : "; if the player waits for another scene to start it, save a small scene that holds "
                               "and starts it, and name it as --player SCENE:NODE";
    throw BadValue("no player jumped: tried " + shortList(tried, "and") + " with " +
                   shortList(textsOf(found.require("actions")), "and") + advice + hint);
  }
  const JsonValue player = found.require("players").items()[0];
  FoundPlayer result{jsonText(player), {}, true, player.require("muted").asText()};
  GameAbout& about = result.about;
  about = {found.require("engine").asText(), names.front(), found.require("rate").asNumber(), {}};
  about.exports = readExports(player);
  about.keys = textsOf(player.require("keys"));
  // Every project has Godot's actions for menus, so one counts only if a script names it.
  std::erase_if(about.keys,
                [&](const std::string& key) { return key.starts_with("ui_") && copy.findInScripts(key).empty(); });
  if (const auto width = player.find("width");
      width && width->asNumber() > 0 && player.require("height").asNumber() > 0) {
    about.size = {width->asNumber(), player.require("height").asNumber()};
    result.isFlat = player.require("is_flat").asFlag();
    if (const auto constant = player.find("constant_on_slopes"))
      about.slopeSpeed = constant->asFlag() ? SlopeSpeed::along : SlopeSpeed::slide;
  }
  print("--godot: " + about.engine + " at " + formatNumber(found.require("rate").asNumber()) +
        " ticks a second; the player is " + about.player + ", and jumps with " +
        inQuotes(player.require("action").asText()));
  // The logged errors may come from other bodies that were tried. The player's own errors will come again.
  log = {};
  return result;
}

}  // namespace feelsim
