#include "feelsim/driver/godot/project_copy.hpp"

#include <algorithm>
#include <godotScripts.hpp>
#include <set>

#include "feelsim/base/error.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/driver/godot/host.hpp"
#include "feelsim/driver/godot/script_rewrite.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/file/protected_inputs.hpp"
#include "feelsim/format/project/folder_walk.hpp"

namespace feelsim {
namespace {

namespace fs = std::filesystem;

/// Settings that the copy overrides. The project's warning rules must not apply to feelsim's scripts, and the game must
/// not write a log file for each run.
constexpr std::string_view stageOverrides = R"(
[debug]
gdscript/warnings/enable=false
file_logging/enable_file_logging=false
file_logging/enable_file_logging.pc=false
[application]
run/flush_stdout_on_print=true
run/disable_stdout=false
run/disable_stderr=false
[physics]
2d/run_on_separate_thread=false
3d/run_on_separate_thread=false
)";

/// Returns the 32-bit FNV-1a hash, in decimal.
std::string shortHash(std::string_view text) {
  std::uint32_t hash = 2166136261U;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
  return std::to_string(hash);
}

/// Whether feelsim may have written the file. Tests and their results are often kept inside the project, and must stay
/// replaceable.
bool mayBeOutput(const fs::path& file) {
  return isOneOf(asciiLower(pathText(file.extension())),
                 {"", ".csv", ".tsv", ".json", ".jsonl", ".tmj", ".txt", ".xml", ".svg", ".html"});
}

bool mayHoldScript(const fs::path& file) { return isOneOf(pathText(file.extension()), {".gd", ".tscn", ".tres"}); }

/// Whether the file is a Blender file that Godot would import. Without Blender, one such file makes it skip every
/// import.
bool isOfBlender(const ProjectFile& file) {
  const std::string name = asciiLower(pathText(file.path));
  return !file.isIgnored && (name.ends_with(".blend") || name.ends_with(".blend.import"));
}

bool needsImport(const ProjectFile& file) {
  return !file.isIgnored &&
         !isOneOf(asciiLower(pathText(file.path.extension())), {".json", ".jsonl", ".txt", ".xml", ".html"});
}

std::string stampsOf(const std::vector<ProjectFile>& files, std::string heading) {
  for (const ProjectFile& file : files) heading.append("\n").append(file.stamp);
  return heading;
}

/// Returns the stamps in a list of files, which are the lines after its heading.
std::set<std::string_view> stampsIn(std::string_view text) {
  const std::vector<std::string_view> lines = split(text, "\n");
  return {lines.begin() + 1, lines.end()};
}

fs::path pathInStamp(std::string_view stamp) { return pathFromText(stamp.substr(stamp.find(' ') + 1)); }

}  // namespace

ProjectCopy::ProjectCopy(const std::string& source) {
  std::error_code failure;
  source_ = fs::canonical(pathFromText(source), failure);
  if (failure) throw BadValue(inQuotes(source) + ": " + failure.message() + "; give the folder that has project.godot");
  if (source_.filename() == "project.godot") source_ = source_.parent_path();
  settings_ = textOfFile(source_ / "project.godot") + textOfFile(source_ / "override.cfg");
  if (!fs::exists(source_ / "project.godot", failure)) {
    std::vector<std::string> inner;
    for (const fs::path& file :
         fs::is_directory(source_) ? filesUnder(pathFromText(source)) : std::vector<fs::path>{}) {
      if (file.filename() == "project.godot" && inner.size() < 8)
        inner.push_back(inQuotes(pathText(file.parent_path())));
    }
    throw BadValue(inQuotes(source) + " has no project.godot; give " +
                   (inner.empty() ? "the folder that has it" : listOf(inner, "or")));
  }
  if (settings_.find("config_version=4") != std::string::npos ||
      settings_.find("config_version=3") != std::string::npos) {
    throw BadValue("this is a project for Godot 3; use --driver with the Godot 3 adapter, which the manual describes");
  }
  folder_ = cacheFolder() / "godot" / pathFromText(pathText(source_.filename()) + '-' + shortHash(pathText(source_)));
  const std::string inside = pathText(pathWithin(fs::weakly_canonical(folder_), source_));
  if (!inside.empty() && !inside.starts_with('.')) {
    throw BadValue(
        "the cache would lie inside the project; set XDG_CACHE_HOME to a folder outside it, or to a hidden one");
  }
  makeFoldersFor(folder_ / "lock");
}

double ProjectCopy::physicsRate() const {
  constexpr std::string_view key = "\ncommon/physics_ticks_per_second=";
  const std::size_t at = settings_.rfind(key);
  if (at == std::string::npos) return 60;
  return parseNumber(trim(split(std::string_view(settings_).substr(at + key.size()), "\n").front())).value_or(60);
}

bool ProjectCopy::refresh(const std::string& engineVersion, bool movesSaves) {
  writeIfChanged(folder_ / "source.txt", pathText(source_));
  pruneCopies(folder_.parent_path());
  files_ = projectFiles(source_);
  for (const ProjectFile& file : files_) {
    if (!mayBeOutput(file.path)) protectInput(pathText(source_ / file.path));
    if (isOfBlender(file) && file.path.extension() != ".import") leftOut_.push_back(pathText(file.path));
  }
  std::erase_if(files_, isOfBlender);
  // Raise this number whenever the way of making a copy changes, so that cached copies are made again.
  const std::string heading = "copy 2, " + engineVersion;
  std::string oldStamps = textOfFile(folder_ / "files.txt");
  if (!oldStamps.starts_with(heading + '\n') || !fs::exists(project() / "project.godot") ||
      !fs::exists(folder_ / "copy.txt")) {
    fs::remove_all(project());
    oldStamps = heading;
  } else {
    undoWrites();
  }
  stamps_ = stampsOf(files_, heading);
  const bool isStale = stamps_ != oldStamps && copyChanges(oldStamps);
  std::string overrides = textOfFile(source_ / "override.cfg").append(stageOverrides);
  if (movesSaves) {
    overrides += "[application]\nconfig/use_custom_user_dir=true\nconfig/custom_user_dir_name=\"feelsim-saves/" +
                 shortHash(pathText(source_)) + "\"\n";
  }
  writeIfChanged(project() / "override.cfg", overrides);
  for (const auto& [name, text] : godotScripts) writeIfChanged(project() / ".feelsim" / name, text);
  if (!isStale) noteImported();
  return isStale;
}

/// Copies the changed files and removes the deleted ones. Returns whether Godot must import the project again.
bool ProjectCopy::copyChanges(const std::string& oldStamps) {
  // The list is removed first, so that if the copying is cut short, the next run starts from nothing.
  fs::remove(folder_ / "files.txt");
  std::set<std::string_view> gone = stampsIn(oldStamps);
  std::vector<ProjectFile> changed;
  for (const ProjectFile& file : files_) {
    if (gone.erase(file.stamp) == 0) changed.push_back(file);
  }
  bool isStale = std::any_of(changed.begin(), changed.end(), needsImport);
  for (const std::string_view stamp : gone) {
    const fs::path path = pathInStamp(stamp);
    fs::remove(project() / path);
    isStale = isStale || (!fs::exists(source_ / path) && needsImport({path}));
  }
  for (const ProjectFile& file : changed) copyFile(file);
  return isStale;
}

void ProjectCopy::copyFile(const ProjectFile& file) {
  const fs::path from = source_ / file.path;
  const fs::path to = project() / file.path;
  makeFoldersFor(to);
  fs::remove_all(to);
  if (!file.linksTo.empty()) {
    // Where links cannot be made, the folder is still there under its real name.
    std::error_code ignored;
    return fs::create_directory_symlink(project() / file.linksTo, to, ignored);
  }
  if (mayHoldScript(to)) {
    const std::string text = textOfFile(from);
    const std::string rewritten =
        rewriteScript(text, [&](std::string_view part) { return !findInScripts(part).empty(); });
    if (rewritten != text) return writeIfChanged(to, rewritten);
  }
  fs::copy_file(from, to);
  fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
}

void ProjectCopy::noteImported() const {
  writeIfChanged(folder_ / "copy.txt", stampsOf(projectFiles(project()), "copy"));
  writeIfChanged(folder_ / "files.txt", stamps_);
}

bool ProjectCopy::undoWrites() {
  const std::string before = textOfFile(folder_ / "copy.txt");
  const std::vector<ProjectFile> now = projectFiles(project());
  if (stampsOf(now, "copy") == before) return false;
  std::set<std::string_view> lost = stampsIn(before);
  for (const ProjectFile& file : now) {
    if (lost.erase(file.stamp) == 0) fs::remove(project() / file.path);
  }
  for (const std::string_view stamp : lost) {
    const auto isLost = [&](const ProjectFile& file) { return file.path == pathInStamp(stamp); };
    if (const auto own = std::find_if(files_.begin(), files_.end(), isLost); own != files_.end()) copyFile(*own);
  }
  writeIfChanged(folder_ / "copy.txt", stampsOf(projectFiles(project()), "copy"));
  return true;
}

const ProjectCopy::Texts& ProjectCopy::scripts() {
  if (!scripts_.empty()) return scripts_;
  for (const ProjectFile& file : files_) {
    const bool isOfGame = !file.isIgnored && !pathText(file.path).starts_with("addons/feelsim/");
    if (isOfGame && mayHoldScript(file.path))
      scripts_.emplace_back(pathText(file.path), textOfFile(source_ / file.path));
  }
  return scripts_;
}

std::vector<std::string> ProjectCopy::findInScripts(std::string_view part) {
  std::vector<std::string> paths;
  for (const auto& [path, text] : scripts()) {
    if (text.find(part) != std::string::npos) paths.push_back(path);
  }
  return paths;
}

std::string ProjectCopy::contentStamp() {
  std::string hashes = shortHash(settings_);
  for (const auto& [path, text] : scripts()) hashes += shortHash(text);
  return shortHash(hashes);
}

}  // namespace feelsim
