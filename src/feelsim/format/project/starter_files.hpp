// The files of a starter folder, apart from its golden files, which are worked out by running it.
#pragma once

#include <string>
#include <vector>

namespace feelsim {

struct StarterFile {
  std::string path;  ///< Within the folder.
  std::string text;
  std::string golden = {};  ///< For a scenario, its golden file's path.
};

std::vector<StarterFile> starterFiles();

}  // namespace feelsim
