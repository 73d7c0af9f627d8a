// Finds the scenarios under some paths, and the name of each one's golden file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace feelsim {

struct FoundScenario {
  std::string path;              ///< UTF-8, and as the user would write it.
  std::filesystem::path golden;  ///< Within the golden folder.
  std::string problem = {};      ///< If not empty, the whole message on why it cannot be checked.
};

struct ScenarioSearch {
  std::vector<FoundScenario> scenarios;
  std::vector<std::filesystem::path> covered;  ///< Folders within the golden folder whose scenarios are all here.
};

/// Files and folders in the order given, and a folder's entries in byte order. Throws `Error`.
ScenarioSearch findScenarios(const std::vector<std::string>& paths);

/// `paths`, with the scenarios under each folder in its place. Throws `Error` for a folder that has none.
std::vector<std::string> withFoldersSearched(const std::vector<std::string>& paths);

/// Whether a path that the user gave is a folder, and not a file or standard input.
bool isFolderPath(const std::string& path);

struct FolderFiles {
  std::vector<std::string> scenarios;
  std::vector<std::string> levelFiles;  ///< Tiled maps and LDtk projects.
};

/// In byte order. Throws `Error` if the folder has neither.
FolderFiles scenariosAndLevelsUnder(const std::string& folder);

/// Whether a folder's search would take a file of this name.
bool hasScenarioName(const std::filesystem::path& file);

}  // namespace feelsim
