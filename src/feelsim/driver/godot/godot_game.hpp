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
  std::string player;  ///< The user's choice of player. If this or `action` is empty, feelsim searches for it.
  std::string action;
  double timeout = 30;
};

/// What the search for the player found.
struct FoundPlayer {
  std::string json;  ///< The player's description, which is passed to the engine's scripts.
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

  /// Returns the player. The first call also finds the engine and imports the copy. Throws `BadValue`.
  const FoundPlayer& player();

  /// Returns the command that has the engine do `task`. Call `player` first.
  std::string command(const JsonObject& task, double fps, const std::filesystem::path& home,
                      bool inWindow = false) const;

  /// Returns the task that runs the game as it is, with feelsim's `script` beside it.
  JsonObject liveTask(std::string_view script);

  /// Runs a task that prints one answer. Throws `BadValue`, which says that Godot was `doing` this.
  JsonDocument ask(const JsonObject& task, const std::string& doing);

  /// Undoes what the game wrote into its copy, and returns whether there was anything.
  bool undoWrites();

  /// Whether two engines that ran at once would share the folder for saves.
  bool hasOneSaveFolder() const { return engine_.isolation != Isolation::whole; }

  /// Prints the errors of the game's scripts as warnings. Throws `Error` for an error in feelsim's own scripts.
  void printScriptErrors();

  /// Drops the errors of the game's scripts. Throws `Error` for an error in feelsim's own scripts.
  void forgetGameErrors();

  /// Returns the errors that Godot has printed since the last call, as text to append to the message `problem`.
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
