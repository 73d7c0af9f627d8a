// A Godot project that is ready to be run: its engine is found, its copy imported and its player known.
#pragma once

#include <optional>
#include <string>

#include "feelsim/driver/godot/engine.hpp"
#include "feelsim/driver/godot/godot_log.hpp"
#include "feelsim/driver/godot/project_copy.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/format/json/json_value.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim {

struct GodotOptions {
  std::string project;
  std::string player;  ///< Either may be empty, and is then searched for.
  std::string action;
  double timeout = 30;
};

/// What the search for the player found.
struct FoundPlayer {
  std::string json;  ///< For the engine's scripts.
  GameAbout about;
  bool isFlat = true;
  std::string muted;  ///< The menus that are turned off when the player is tried alone.
};

/// A home for one start of the engine, so that nothing which a game saves reaches the next.
class FreshHome {
 public:
  explicit FreshHome(const ProjectCopy& copy);
  ~FreshHome();
  FreshHome(const FreshHome&) = delete;
  FreshHome& operator=(const FreshHome&) = delete;

  std::filesystem::path path;
};

class GodotGame {
 public:
  /// `printLine` gets what was chosen, and warnings. Throws `Error` if there is no such project.
  GodotGame(GodotOptions given, LineHandler printLine);

  /// The first call finds the engine and imports the copy as well. Throws `BadValue`.
  const FoundPlayer& player();

  /// The command that has the engine do `task`. Only after `player`.
  std::string command(const JsonObject& task, double fps, const std::filesystem::path& home,
                      bool inWindow = false) const;

  /// The task of running the game as it is, beside this script of feelsim's.
  JsonObject liveTask(std::string_view script);

  /// Runs a task that prints one answer. Throws `BadValue`, which says that Godot was `doing` this.
  JsonDocument ask(const JsonObject& task, const std::string& doing);

  /// Takes back what the game wrote into its copy, and says whether there was anything.
  bool undoWrites();

  /// Two engines at once would share the folder for saves.
  bool hasOneSaveFolder() const { return engine_.isolation != Isolation::whole; }

  /// Throws `Error` for one in feelsim's own scripts.
  void printScriptErrors();

  /// Drops the errors of the game's scripts. Throws `Error` for one in feelsim's own.
  void forgetGameErrors();

  /// The end of a message, with what Godot has complained of since the last call.
  std::string takeErrorsFor(std::string_view problem);

  const GodotOptions options;
  const LineHandler print;
  ProjectCopy copy;
  GodotLog log;

 private:
  void prepare();
  void importProject();
  FoundPlayer findPlayer();

  GodotEngine engine_;
  std::optional<FoundPlayer> player_;
  std::string menuActions_;  ///< Godot's own actions that the game's scripts name, in JSON.
};

}  // namespace feelsim
