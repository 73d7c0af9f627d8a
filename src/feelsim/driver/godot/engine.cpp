#include "feelsim/driver/godot/engine.hpp"

#include <cstdlib>

#include "feelsim/base/error.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"

namespace feelsim {
namespace {

/// Splits a command into words, which may be in quotes. An existing path is one word even with spaces in it, and a
/// folder is taken for a macOS app.
std::vector<std::string> wordsOfCommand(const std::string& command) {
  std::error_code missing;
  const std::filesystem::path path = pathFromText(command);
  if (std::filesystem::is_directory(path, missing)) return {pathText(path / "Contents" / "MacOS" / "Godot")};
  if (std::filesystem::exists(path, missing)) return {command};
  std::vector<std::string> words{""};
  char quote = 0;
  for (const char c : command) {
    if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
      quote = quote == 0 ? c : '\0';
    } else if (c != ' ' || quote != 0) {
      words.back() += c;
    } else {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  return words;
}

/// Fills in the version, with the most isolation under which the program runs.
bool askVersion(GodotEngine& engine, const std::filesystem::path& home) {
  for (const Isolation isolation : {Isolation::whole, Isolation::keepsHome, Isolation::none}) {
    engine.isolation = isolation;
    runToEnd(engine.command({"--headless", "--version"}, home), 60, [&](std::string_view line) {
      if (line.size() > 2 && line[0] >= '0' && line[0] <= '9' && line[1] == '.') engine.version = printable(line);
      return false;
    });
    if (!engine.version.empty()) return true;
  }
  return false;
}

/// Before 4.3, input events do nothing in a headless engine.
bool isRecentEnough(const std::string& version) {
  return version[0] > '4' || (version[0] == '4' && parseNumber(split(version, ".")[1]).value_or(0) >= 3);
}

}  // namespace

std::string GodotEngine::command(const std::vector<std::string>& arguments, const std::filesystem::path& home) const {
  std::vector<std::string> all = words;
  all.insert(all.end(), arguments.begin(), arguments.end());
  return commandWithHome(all, home, isolation);
}

GodotEngine findEngine(const std::filesystem::path& home) {
  const char* chosen = std::getenv("GODOT");
  const bool isChosen = chosen != nullptr && !trim(chosen).empty();
  std::vector<std::string> names{"godot", "godot4"};
  if (std::error_code missing; std::filesystem::exists("/Applications/Godot.app", missing))
    names.emplace_back("/Applications/Godot.app");
  if (isChosen) names = {chosen};
  std::string older;
  for (const std::string& name : names) {
    GodotEngine engine{names.size() > 1 && !name.starts_with('/') ? std::vector{name} : wordsOfCommand(name), ""};
    if (!askVersion(engine, home)) continue;
    if (isRecentEnough(engine.version)) return engine;
    older = inQuotes(name).append(" is Godot ").append(engine.version).append(", and feelsim needs 4.3 or later");
  }
  const std::string missing =
      isChosen ? "GODOT is " + inQuotes(chosen) + ", which does not run" : "there is no godot or godot4 on the path";
  throw BadValue((older.empty() ? missing : older) + "; install Godot 4, or set GODOT to its program");
}

}  // namespace feelsim
