// A private copy of a Godot project. Importing changes a project's files, so the engine never gets the user's own.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace feelsim {

class ProjectCopy {
 public:
  static constexpr std::string_view mainScript = "res://.feelsim/main.gd";

  /// Throws `BadValue` unless `source` is the folder of a Godot 4 project, or its project.godot.
  explicit ProjectCopy(const std::string& source);

  /// It holds the copy, and whatever else is kept about this project.
  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path project() const { return folder_ / "project"; }

  double physicsRate() const;
  bool usesCSharp() const { return settings_.find("\"C#\"") != std::string::npos; }

  /// Brings the copy up to date. Returns whether it needs importing, which it does until `noteImported` is called.
  bool refresh(const std::string& engineVersion);
  void noteImported() const;

 private:
  std::filesystem::path source_;
  std::filesystem::path folder_;
  std::string settings_;  ///< The text of project.godot, and of what overrides it.
  std::string stamps_;
};

}  // namespace feelsim
