#include "feelsim/format/project/golden_files.hpp"

#include <cerrno>
#include <set>

#include "feelsim/base/error.hpp"
#include "feelsim/base/limits.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/project/folder_walk.hpp"

namespace feelsim {

namespace fs = std::filesystem;

GoldenFolder::GoldenFolder(const std::string& path) : root_(pathFromText(path)) {
  if (path.empty()) throw Error("--golden", "the name is empty; give the folder of the golden files");
  std::error_code ignored;
  if (fs::exists(root_, ignored) && !fs::is_directory(root_, ignored)) {
    throw Error(path, "is not a folder; give --golden the folder of the golden files");
  }
}

std::optional<std::string> GoldenFolder::read(const fs::path& name) const {
  const fs::path path = pathOf(name);
  const auto unreadable = [&](std::error_code reason) {
    return Error(pathText(path), "cannot read: " + reason.message() + "; check the file and its permissions");
  };
  std::error_code failure;
  const fs::file_status status = fs::status(path, failure);
  if (status.type() == fs::file_type::not_found) return std::nullopt;
  if (failure) throw unreadable(failure);
  if (!fs::is_regular_file(status)) throw Error(pathText(path), "is not a file; move it, as a golden file goes there");
  const std::uintmax_t size = fs::file_size(path, failure);
  if (failure) throw unreadable(failure);
  if (size > limits::fileBytes) throw Error(pathText(path), "is over the limit of 2 GiB; delete it and use --update");

  std::string text(static_cast<std::size_t>(size), '\0');
  std::FILE* stream = openFile(path, "r");
  if (!stream) throw unreadable({errno, std::generic_category()});
  text.resize(std::fread(text.data(), 1, text.size(), stream));
  if (std::ferror(stream) != 0) failure = {errno, std::generic_category()};
  std::fclose(stream);
  if (failure) throw unreadable(failure);
  return text;
}

void GoldenFolder::requireInside(const fs::path& name) const {
  fs::path path = root_;
  for (const fs::path& part : name) {
    path /= part;
    std::error_code ignored;
    if (!fs::is_symlink(path, ignored)) continue;
    const fs::path target = fs::canonical(path, ignored);
    if (!target.empty() && !pathWithin(target, fs::canonical(root_, ignored)).empty()) continue;
    throw Error(pathText(path), std::string("is a link that leads ") +
                                    (target.empty() ? "nowhere" : "out of the golden folder") +
                                    ", so nothing was written; remove the link");
  }
}

void GoldenFolder::write(const fs::path& name, std::string_view text) const {
  requireInside(name);
  makeFoldersFor(pathOf(name));
  replaceFile(pathOf(name), text);
}

std::vector<std::string> GoldenFolder::orphans(const ScenarioSearch& search) const {
  std::set<fs::path> owned;
  for (const FoundScenario& scenario : search.scenarios) owned.insert(pathOf(scenario.golden));
  std::set<std::string> spare;
  for (const fs::path& folder : search.covered) {
    std::error_code ignored;
    if (!fs::is_directory(pathOf(folder), ignored)) continue;
    for (const fs::path& file : filesUnder(pathOf(folder))) {
      if (file.extension() == ".txt" && !owned.contains(file)) spare.insert(pathText(file));
    }
  }
  return {spare.begin(), spare.end()};
}

}  // namespace feelsim
