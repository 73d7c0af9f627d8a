#include "feelsim/format/project/folder_walk.hpp"

#include <algorithm>
#include <set>

#include "feelsim/base/error.hpp"
#include "feelsim/format/file/files.hpp"

namespace feelsim {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> visibleNames(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure); !failure && entry != fs::directory_iterator();
       entry.increment(failure)) {
    std::string name = pathText(entry->path().filename());
    if (!name.starts_with('.')) names.push_back(std::move(name));
  }
  if (failure)
    throw Error(pathText(folder), "cannot list the folder: " + failure.message() + "; check its permissions");
  std::sort(names.begin(), names.end());
  return names;
}

void collectFiles(const fs::path& folder, std::set<fs::path>& visited, std::vector<fs::path>& files) {
  if (!visited.insert(withLinksResolved(folder)).second) return;
  for (const std::string& name : visibleNames(folder)) {
    const fs::path path = folder / pathFromText(name);
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    if (fs::is_directory(status)) {
      collectFiles(path, visited, files);
    } else if (!fs::is_other(status)) {
      files.push_back(path);  // A broken link too, so that it is reported and not passed over.
    }
  }
}

}  // namespace

std::vector<fs::path> filesUnder(const fs::path& folder) {
  std::set<fs::path> visited;
  std::vector<fs::path> files;
  collectFiles(folder, visited, files);
  return files;
}

fs::path pathWithin(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_relative(folder);
  return relative.empty() || *relative.begin() == ".." ? fs::path() : relative;
}

fs::path withLinksResolved(const fs::path& path) {
  std::error_code failure;
  const fs::path resolved = fs::canonical(path, failure);
  return failure ? path : resolved;
}

}  // namespace feelsim
