#include "feelsim/driver/godot/play_recorder.hpp"

#include <fstream>
#include <godotScripts.hpp>
#include <iterator>

#include "feelsim/base/text.hpp"
#include "feelsim/driver/godot/project_files.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/file/protected_inputs.hpp"

namespace feelsim {
namespace {

/// Returns the settings with the recorder added as the last autoload. Every other byte stays as it was.
std::string withRecorderAutoload(std::string settings) {
  if (settings.find("\nFeelsimRecorder=") != std::string::npos) return settings;
  const std::string lineEnd = settings.find("\r\n") == std::string::npos ? "\n" : "\r\n";
  const std::string entry = lineEnd + R"(FeelsimRecorder="*res://addons/feelsim/playtest_log.gd")";
  const std::size_t section = settings.find("\n[autoload]");
  if (section == std::string::npos) return settings + lineEnd + "[autoload]" + lineEnd + entry + lineEnd;
  return settings.insert(settings.find_last_not_of("\r\n", settings.find("\n[", section + 1)) + 1, entry);
}

}  // namespace

void installPlaytestRecorder(GodotGame& game) {
  const std::string found =
      "# The player that feelsim found. `feelsim record --addon` writes this again.\n"
      "extends RefCounted\n\nconst PLAYER := " +
      game.player().json + '\n';
  const auto install = [&](const std::filesystem::path& path, std::string_view text) {
    releaseInput(pathText(path));
    writeIfChanged(path, text);
  };
  const std::filesystem::path folder = game.copy.source() / "addons" / "feelsim";
  install(folder / "found_player.gd", found);
  for (const auto& [name, text] : godotScripts) {
    if (isOneOf(name, {"playtest_log.gd", "held_actions.gd", "key_names.gd", "tracker.gd", "body.gd", "buttons.gd"}))
      install(folder / name, text);
  }
  const std::filesystem::path settings = game.copy.source() / "project.godot";
  std::ifstream file(settings, std::ios::binary);
  const std::string before{std::istreambuf_iterator<char>(file), {}};
  if (!file) throw BadValue("project.godot cannot be read; check its permissions");
  file.close();
  if (const std::string after = withRecorderAutoload(before); after != before) install(settings, after);
}

}  // namespace feelsim
