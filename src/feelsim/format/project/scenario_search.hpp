// Finds the scenarios under some paths, and the name of each one's golden file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace feelsim {

struct FoundScenario {
  std::string path;              ///< The path in UTF-8, as the user would write it.
  std::filesystem::path golden;  ///< The golden file's path within the golden folder.
  std::string problem = {};      ///< If not empty, the whole message on why it cannot be checked.
};

struct ScenarioSearch {
  std::vector<FoundScenario> scenarios;
  std::vector<std::filesystem::path> covered;  ///< Folders within the golden folder whose scenarios are all here.
};

/// Finds the scenarios under `paths`, in the order given, with a folder's entries in byte order. Throws `Error`.
ScenarioSearch findScenarios(const std::vector<std::string>& paths);

/// Returns `paths` with each folder replaced by the scenarios under it. Throws `Error` for a folder that has none.
std::vector<std::string> withFoldersSearched(const std::vector<std::string>& paths);

/// Whether a path that the user gave is a folder, and not a file or standard input.
bool isFolderPath(const std::string& path);

struct FolderFiles {
  std::vector<std::string> scenarios;
  std::vector<std::string> levelFiles;  ///< Tiled maps and LDtk projects.
};

/// Lists the scenarios and level files under a folder, in byte order. Throws `Error` if it has neither.
FolderFiles scenariosAndLevelsUnder(const std::string& folder);

/// Whether a folder's search would take a file of this name.
bool hasScenarioName(const std::filesystem::path& file);

}  // namespace feelsim
