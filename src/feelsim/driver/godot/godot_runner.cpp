#include "feelsim/driver/godot/godot_runner.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/driver/godot/host.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/json/json_parser.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/script/run/observed.hpp"

namespace feelsim {
namespace {

constexpr double importSeconds = 3'600;
constexpr std::size_t mostEngines = 4;

std::string inHex(std::string_view text) {
  std::string hex;
  for (const char c : text) {
    for (const unsigned shift : {4U, 0U}) hex += "0123456789abcdef"[(static_cast<unsigned char>(c) >> shift) & 0xFU];
  }
  return hex;
}

std::string shortList(std::vector<std::string> names, std::string_view conjunction) {
  return printable(shortListOf(std::move(names), 12, conjunction));
}

std::vector<std::string> textsOf(const JsonValue& list) {
  std::vector<std::string> texts;
  for (const JsonValue item : list.items()) texts.push_back(item.asText());
  return texts;
}

/// An object of plain values.
std::string flatJson(const JsonValue& object) {
  JsonObject copy;
  for (const JsonValue member : object.members()) {
    copy.raw(member.key(), member.is(JsonKind::text) ? jsonString(member.asText()) : member.asScalarText("a value"));
  }
  return copy.str();
}

/// Returns the command and its version.
std::pair<std::string, std::string> findEngine(const std::filesystem::path& home) {
  const char* chosen = std::getenv("GODOT");
  const bool isChosen = chosen != nullptr && *chosen != '\0';
  std::string older;
  for (const std::string& name :
       isChosen ? std::vector<std::string>{chosen} : std::vector<std::string>{"godot", "godot4"}) {
    std::string version;
    runToEnd(commandWithHome({name, "--headless", "--version"}, home), 60, [&](std::string_view line) {
      if (line.size() > 2 && line[0] >= '0' && line[0] <= '9' && line[1] == '.') version = printable(line);
    });
    if (!version.empty() && version[0] >= '4') return {name, version};
    if (!version.empty()) older = inQuotes(name).append(" is Godot ").append(version);
  }
  const std::string missing =
      isChosen ? "GODOT is " + inQuotes(chosen) + ", which does not run" : "there is no godot or godot4 on the path";
  throw BadValue((older.empty() ? missing : older) + "; install Godot 4, or set GODOT to its program");
}

}  // namespace

GodotRunner::GodotRunner(GodotOptions options, LineHandler print)
    : options_(std::move(options)),
      print_(std::move(print)),
      copy_(located([] { return "--godot"; }, [&] { return ProjectCopy(options_.project); })) {}

std::vector<Outcome> GodotRunner::runAll(const std::vector<Trial>& trials) {
  if (failure_) throw Error("--godot", *failure_);
  std::vector<Outcome> outcomes;
  try {
    if (player_.empty()) prepare();
    for (const Trial& trial : trials) {
      if (trial.script->level) requireRoomFits(*trial.script->level);
    }
    for (auto first = trials.begin(); first != trials.end();) {
      const double fps = first->script->fps;
      const auto end = std::find_if(first, trials.end(), [&](const Trial& trial) { return trial.script->fps != fps; });
      for (Outcome& outcome : driverAt(fps).runAll({first, end})) {
        const Level* level = trials[outcomes.size()].script->level.get();
        if (level != nullptr) addGoalAndHazard(outcome, *level, about_.size.value_or(Point{}));
        outcome.about = about_;
        outcomes.push_back(std::move(outcome));
      }
      first = end;
    }
  } catch (const std::runtime_error& error) {
    drivers_.clear();
    const std::string_view problem = error.what();
    const bool isOfDriver = problem.starts_with("--godot: ");
    failure_ = std::string(problem.substr(isOfDriver ? problem.find(' ') + 1 : 0)) + errorsText();
    throw Error("--godot", *failure_);
  }
  for (const std::string& error : log_.takeScriptErrors()) print_("--godot: warning: " + error);
  return outcomes;
}

void GodotRunner::requireRoomFits(const Level& level) {
  if (!isFlat_ || !about_.size)
    throw BadValue(R"(only a 2D player with a collision shape can play a "world"; script the ground instead)");
  if ((level.has(Role::spring) || level.has(Role::ladder)) && !std::exchange(hasWarnedOfFixtures_, true))
    print_("--godot: warning: springs and ladders are a game's own objects, so only their tops are built");
}

const std::vector<LevelScene>& GodotRunner::levels() {
  // This finds the player.
  runAll({});
  if (!levels_) levels_ = readLevels();
  return *levels_;
}

void GodotRunner::requireCurrent(const std::string& levelFile) {
  const std::string text = readWholeText(TextSource::open(levelFile));
  // A map's stamp outlasts the user's own edits, in Tiled too.
  const std::size_t begin = text.find("\"feelsim export ");
  if (begin == std::string::npos) return;
  const std::string stamp = text.substr(begin, text.find('"', begin + 1) - begin);
  for (const LevelScene& level : levels()) {
    if (level.map.find(stamp) != std::string::npos) return;
  }
  throw Error(pathText(pathFromText(levelFile).lexically_normal()),
              "its scene has changed or gone since this was made; run `feelsim init --godot` again");
}

std::vector<LevelScene> GodotRunner::readLevels() {
  if (!isFlat_) return {};
  const std::string task = JsonObject().raw("levels_of", player_).str();
  const JsonDocument document = located(
      [] { return "--godot"; }, [&] { return askStage(task, "reading the levels; check that its editor opens them"); });
  std::vector<LevelScene> levels;
  for (const JsonValue level : JsonValue(document).require("levels").items()) {
    const auto names = [&](const char* key) { return textsOf(level.require(key)); };
    levels.push_back({level.require("scene").asText(), join(names("map"), "\n"), level.require("tileSize").asNumber(),
                      level.require("start").asText(), names("goal"), names("hazard"), names("other"),
                      names("moving")});
  }
  for (const std::string& error : log_.takeScriptErrors()) print_("--godot: warning: " + error);
  return levels;
}

std::string GodotRunner::errorsText() {
  std::vector<std::string> errors = log_.takeScriptErrors();
  errors.resize(std::min<std::size_t>(errors.size(), 5));
  return errors.empty() ? "" : "; Godot says: " + join(errors, " | ");
}

std::string GodotRunner::command(const std::vector<std::string>& arguments) const {
  std::vector<std::string> words{engine_, "--headless", "--path", pathText(copy_.project())};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return commandWithHome(words, copy_.folder() / "home");
}

std::string GodotRunner::stageCommand(double fps, const std::string& task) const {
  return command(
      {"--fixed-fps", formatNumber(fps), "--script", std::string(ProjectCopy::mainScript), "--", inHex(task)});
}

void GodotRunner::prepare() {
  const FileLock turn(copy_.folder() / "lock");
  // What the game saved last time must not change what it does now.
  std::filesystem::remove_all(copy_.folder() / "home");
  std::filesystem::create_directories(copy_.folder() / "home");
  std::string version;
  std::tie(engine_, version) = findEngine(copy_.folder() / "home");
  if (copy_.refresh(version)) importProject(version);
  findPlayer();
}

void GodotRunner::importProject(const std::string& version) {
  print_("--godot: importing a copy of the project with Godot " + version);
  GodotLog log;
  const std::string ending =
      runToEnd(command({"--import"}), importSeconds, [&](std::string_view line) { log.add(line); });
  // The editor may crash on its way out, when all is done.
  if (!std::filesystem::exists(copy_.project() / ".godot") && !std::filesystem::exists(copy_.project() / "godot")) {
    throw BadValue(
        "Godot " + ending + " before it had imported the project; " +
        (log.lastEngineError().empty() ? "check that its editor opens it" : "it said: " + log.lastEngineError()));
  }
  copy_.noteImported();
}

JsonDocument GodotRunner::askStage(const std::string& task, const std::string& doing) {
  constexpr std::string_view prefix = "feelsim found ";
  std::string answer;
  const auto take = [&](std::string_view line) {
    if (line.starts_with(prefix)) answer = line.substr(prefix.size());
    log_.add(line);
  };
  const double rate = copy_.physicsRate();
  const std::string ending = runToEnd(stageCommand(rate, task), 20 * options_.timeout, take);
  if (answer.empty()) {
    throw BadValue("Godot " + ending + " while " + doing +
                   (log_.lastEngineError().empty() ? "" : "; its last error was: " + log_.lastEngineError()));
  }
  TextSource source = TextSource::fromMemory("Godot's answer", answer);
  return parseJson(source);
}

void GodotRunner::findPlayer() {
  const std::string task = JsonObject().text("scene", options_.player).text("action", options_.action).str();
  const JsonDocument document = askStage(task, "looking for the player; name it with --player and --action");
  const JsonValue found(document);
  if (const auto problem = found.find("problem")) throw BadValue(printable(problem->asText()));
  std::vector<std::string> names;
  for (const JsonValue player : found.require("players").items()) names.push_back(player.require("name").asText());
  if (names.size() > 1) {
    log_.takeScriptErrors();
    throw BadValue("several players jump; choose " + shortList(names, "or") + " with --player");
  }
  if (names.empty()) {
    const std::vector<std::string> tried = textsOf(found.require("tried"));
    const std::string hint = copy_.usesCSharp() ? "; scripts in C# do not run here, so use the C# adapter" : "";
    if (tried.empty()) throw BadValue("no scene has a character or rigid body with a script that loads" + hint);
    throw BadValue("no player jumped: tried " + shortList(tried, "and") + " with " +
                   shortList(textsOf(found.require("actions")), "and") + "; name yours with --player and --action" +
                   hint);
  }
  const JsonValue player = found.require("players").items()[0];
  player_ = flatJson(player);
  about_ = {found.require("engine").asText(), names.front(), found.require("rate").asNumber(), {}};
  if (const auto width = player.find("width");
      width && width->asNumber() > 0 && player.require("height").asNumber() > 0) {
    about_.size = {width->asNumber(), player.require("height").asNumber()};
    isFlat_ = player.require("is_flat").asFlag();
    if (const auto constant = player.find("constant_on_slopes"))
      about_.slopeSpeed = constant->asFlag() ? SlopeSpeed::along : SlopeSpeed::slide;
  }
  print_("--godot: " + about_.engine + " at " + formatNumber(*about_.tickRate) + " ticks a second; the player is " +
         about_.player + ", and jumps with " + inQuotes(player.require("action").asText()));
  if (const std::string muted = player.require("muted").asText(); !muted.empty()) {
    print_("--godot: warning: the player is tried without " + printable(muted) +
           ", a menu that takes key events and may change it in play");
  }
  // They may be those of other bodies that were tried. The player's own will come again.
  log_ = {};
}

DriverRunner& GodotRunner::driverAt(double fps) {
  if (fps != std::floor(fps))
    throw BadValue("Godot takes only whole frame rates, and " + formatNumber(fps) + " is none; round it");
  if (!drivers_.contains(fps)) {
    if (drivers_.size() == mostEngines) drivers_.clear();
    const std::string task = JsonObject().number("fps", fps).raw("player", player_).str();
    drivers_[fps] = std::make_unique<DriverRunner>(
        DriverOptions{stageCommand(fps, task), Transport::tcp, options_.timeout, "--godot", true},
        [this](std::string_view line) { log_.add(line); });
  }
  return *drivers_[fps];
}

}  // namespace feelsim
