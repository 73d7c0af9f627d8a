// A private copy of a Godot project. Importing changes a project's files, so the engine never gets the user's own.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "feelsim/driver/godot/project_files.hpp"

namespace feelsim {

class ProjectCopy {
 public:
  static constexpr std::string_view mainScript = "res://.feelsim/main.gd";

  /// Throws `BadValue` unless `source` is the folder of a Godot 4 project, or its project.godot.
  explicit ProjectCopy(const std::string& source);

  /// The folder that holds the copy, and whatever else is kept about this project.
  const std::filesystem::path& folder() const { return folder_; }
  const std::filesystem::path& source() const { return source_; }
  std::filesystem::path project() const { return folder_ / "project"; }

  double physicsRate() const;
  bool usesCSharp() const { return settings_.find("\"C#\"") != std::string::npos; }

  /// Brings the copy up to date. Returns whether it needs importing, which it does until `noteImported` is called.
  /// With `movesSaves`, the game saves in a folder of feelsim's even under the user's own home.
  bool refresh(const std::string& engineVersion, bool movesSaves);
  void noteImported() const;

  // The functions below need `refresh` to have been called.

  /// The files that were not copied, because they would keep Godot from importing the others.
  const std::vector<std::string>& leftOut() const { return leftOut_; }

  /// Undoes what the game wrote to res://, and returns whether there was anything.
  bool undoWrites();

  /// Returns the paths of the scripts, scenes and resources that contain this text.
  std::vector<std::string> findInScripts(std::string_view part);

  /// Returns a hash of the text of the scripts, scenes and settings. It is the same on every machine.
  std::string contentStamp();

 private:
  using Texts = std::vector<std::pair<std::string, std::string>>;

  bool copyChanges(const std::string& oldStamps);
  void copyFile(const ProjectFile& file);
  const Texts& scripts();

  std::filesystem::path source_;
  std::filesystem::path folder_;
  std::string settings_;  ///< The text of project.godot, and of what overrides it.
  std::string stamps_;
  std::vector<ProjectFile> files_;
  std::vector<std::string> leftOut_;
  Texts scripts_;
};

}  // namespace feelsim
