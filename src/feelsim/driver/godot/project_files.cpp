#include "feelsim/driver/godot/project_files.hpp"

#include <algorithm>
#include <chrono>

#include "feelsim/format/file/files.hpp"
#include "feelsim/format/file/text_source.hpp"
#include "feelsim/format/project/folder_walk.hpp"

namespace feelsim {
namespace {

namespace fs = std::filesystem;

/// Lists a project's files. It follows links that lead out of the project, but never in a circle.
class ProjectWalk {
 public:
  explicit ProjectWalk(const fs::path& project) : project_(withLinksResolved(project)) { visit({}, false); }

  std::vector<ProjectFile> files;

 private:
  void visit(const fs::path& folder, bool isIgnored) {
    const fs::path real = withLinksResolved(project_ / folder);
    if (std::find(above_.begin(), above_.end(), real) != above_.end()) return;
    above_.push_back(real);
    std::vector<fs::directory_entry> entries{fs::directory_iterator(real), {}};
    std::sort(entries.begin(), entries.end());
    const bool ignoresFiles = isIgnored || fs::exists(real / ".gdignore");
    for (const fs::directory_entry& entry : entries) {
      const fs::path name = entry.path().filename();
      if (name == ".gdignore" || !pathText(name).starts_with('.'))
        add(entry, folder / name, name == ".gdignore" ? isIgnored : ignoresFiles);
    }
    above_.pop_back();
  }

  void add(const fs::directory_entry& entry, const fs::path& path, bool isIgnored) {
    std::error_code broken;
    if (entry.is_regular_file(broken)) {
      const auto changed = static_cast<std::int64_t>(entry.last_write_time().time_since_epoch().count());
      files.push_back({path,
                       {},
                       isIgnored,
                       std::to_string(changed) + ',' + std::to_string(entry.file_size()) + ' ' + pathText(path)});
    } else if (entry.is_directory(broken)) {
      const fs::path target = entry.is_symlink() ? pathWithin(withLinksResolved(entry.path()), project_) : fs::path();
      if (target.empty() || (target != "." && pathText(target).starts_with('.'))) return visit(path, isIgnored);
      files.push_back(
          {path, target, isIgnored, "link," + std::to_string(fs::hash_value(target)) + ' ' + pathText(path)});
    }
  }

  fs::path project_;
  std::vector<fs::path> above_;
};

bool isOlderThan(const fs::path& path, std::chrono::hours age) {
  std::error_code failure;
  const fs::file_time_type changed = fs::last_write_time(path, failure);
  return !failure && fs::file_time_type::clock::now() - changed > age;
}

}  // namespace

std::vector<ProjectFile> projectFiles(const fs::path& project) { return ProjectWalk(project).files; }

void pruneCopies(const fs::path& cache) {
  constexpr std::chrono::hours day{24};
  std::error_code ignored;
  for (const fs::directory_entry& copy : fs::directory_iterator(cache, ignored)) {
    const std::string source = textOfFile(copy.path() / "source.txt");
    const bool isOrphan = !source.empty() && !fs::exists(pathFromText(source), ignored);
    if (isOrphan || isOlderThan(copy.path(), 30 * day)) fs::remove_all(copy.path(), ignored);
    // An engine that was killed leaves its home behind.
    for (const fs::directory_entry& home : fs::directory_iterator(copy.path() / "plays", ignored)) {
      if (isOlderThan(home.path(), day)) fs::remove_all(home.path(), ignored);
    }
  }
}

std::string textOfFile(const fs::path& path) {
  std::error_code missing;
  return fs::is_regular_file(path, missing) ? readWholeText(TextSource::inspect(pathText(path))) : "";
}

void writeIfChanged(const fs::path& path, std::string_view text) {
  if (fs::exists(path) && textOfFile(path) == text) return;
  makeFoldersFor(path);
  replaceFile(path, text);
}

}  // namespace feelsim
