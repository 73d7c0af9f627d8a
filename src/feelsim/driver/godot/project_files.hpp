// The files of a Godot project, as the engine sees them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace feelsim {

struct ProjectFile {
  std::filesystem::path path;          ///< The path from the project's folder, as `linksTo` is too.
  std::filesystem::path linksTo = {};  ///< The target, if this is a link to another of the project's folders.
  bool isIgnored = false;              ///< A `.gdignore` keeps Godot from importing it.
  std::string stamp = {};  ///< A line that changes whenever the file does, and ends in a space and the path.
};

/// Lists the project's files in byte order, without hidden files other than `.gdignore`. Throws
/// `std::filesystem::filesystem_error`.
std::vector<ProjectFile> projectFiles(const std::filesystem::path& project);

/// Removes the copies in `cache` whose project has gone, or which have not been used for a month.
void pruneCopies(const std::filesystem::path& cache);

/// Returns the file's text, or "" if there is no such file.
std::string textOfFile(const std::filesystem::path& path);

/// Writes the file, unless it has this text already.
void writeIfChanged(const std::filesystem::path& path, std::string_view text);

}  // namespace feelsim
