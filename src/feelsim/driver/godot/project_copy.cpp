#include "feelsim/driver/godot/project_copy.hpp"

#include <godotScripts.hpp>
#include <set>

#include "feelsim/base/error.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/driver/godot/host.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/file/protected_inputs.hpp"
#include "feelsim/format/file/text_source.hpp"
#include "feelsim/format/project/folder_walk.hpp"

namespace feelsim {
namespace {

namespace fs = std::filesystem;

/// The project's rules for its own scripts are not for the stage's, and a game must not write a log for each of them.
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

std::string wholeText(const fs::path& path) {
  std::error_code missing;
  return fs::is_regular_file(path, missing) ? readWholeText(TextSource::inspect(pathText(path))) : "";
}

void writeWhole(const fs::path& path, std::string_view text) {
  if (fs::exists(path) && wholeText(path) == text) return;
  makeFoldersFor(path);
  replaceFile(path, text);
}

/// Tells projects of the same name apart. FNV-1a.
std::string shortHash(std::string_view text) {
  std::uint32_t hash = 2166136261U;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
  return std::to_string(hash);
}

/// GDScript with its readings of the wall clock turned into readings of the stage's.
std::string withStageClock(std::string script) {
  // Without quotes, which a script inside a scene would need escaped.
  const std::string microseconds = "int(Engine.get_meta(&'feelsim_usec', 0))";
  for (const auto& [reading, stageReading] :
       {std::pair<std::string, std::string>{"Time.get_ticks_usec()", microseconds},
        {"Time.get_ticks_msec()", '(' + microseconds + " / 1000)"},
        {"Time.get_unix_time_from_system()", '(' + microseconds + " / 1e6 + 1e9)"}}) {
    for (std::size_t at = script.find(reading); at != std::string::npos; at = script.find(reading, at + 1)) {
      const char before = at > 0 ? script[at - 1] : ' ';
      const bool endsLongerName =
          before == '_' || before == '.' || (before >= 'A' && before <= 'Z') || (before >= 'a' && before <= 'z');
      if (!endsLongerName) script.replace(at, reading.size(), stageReading);
    }
  }
  return script;
}

/// Tests and their results are often kept inside the project, and must stay replaceable.
bool mayBeOutput(const fs::path& file) {
  return isOneOf(asciiLower(pathText(file.extension())),
                 {"", ".csv", ".tsv", ".json", ".jsonl", ".tmj", ".txt", ".xml", ".svg", ".html"});
}

void copyProjectFile(const fs::path& from, const fs::path& to) {
  makeFoldersFor(to);
  fs::remove(to);
  // A scene or a resource may have a script inside it.
  if (to.extension() == ".gd" || to.extension() == ".tscn" || to.extension() == ".tres") {
    if (const std::string text = wholeText(from); text.find("Time.get_") != std::string::npos)
      return writeWhole(to, withStageClock(text));
  }
  fs::copy_file(from, to);
  fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
}

}  // namespace

ProjectCopy::ProjectCopy(const std::string& source) {
  std::error_code failure;
  source_ = fs::canonical(pathFromText(source), failure);
  if (failure) throw BadValue(inQuotes(source) + ": " + failure.message() + "; give the folder that has project.godot");
  if (source_.filename() == "project.godot") source_ = source_.parent_path();
  settings_ = wholeText(source_ / "project.godot") + wholeText(source_ / "override.cfg");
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

bool ProjectCopy::refresh(const std::string& engineVersion) {
  const std::string oldStamps = wholeText(folder_ / "files.txt");
  const std::vector<std::string_view> oldLines = split(oldStamps, "\n");
  std::set<std::string_view> copied(oldLines.begin() + 1, oldLines.end());
  std::vector<std::pair<fs::path, std::string>> files;
  stamps_ = engineVersion;
  for (fs::path& file : filesUnder(source_)) {
    if (!fs::is_regular_file(file)) continue;
    if (!mayBeOutput(file)) protectInput(pathText(file));
    const auto changed = static_cast<std::int64_t>(fs::last_write_time(file).time_since_epoch().count());
    std::string stamp = std::to_string(changed) + ',' + std::to_string(fs::file_size(file)) + ' ' +
                        pathText(file.lexically_relative(source_));
    stamps_ += '\n' + stamp;
    files.emplace_back(std::move(file), std::move(stamp));
  }
  const bool isStale = stamps_ != oldStamps || !fs::exists(project() / "project.godot");
  if (isStale) {
    // Should this be cut short, the next run starts from nothing.
    if (oldStamps.empty() || !fs::exists(project())) {
      fs::remove_all(project());
      copied.clear();
    }
    fs::remove(folder_ / "files.txt");
    std::erase_if(files, [&](const auto& file) { return copied.erase(file.second) > 0; });
    for (const std::string_view gone : copied) fs::remove(project() / pathFromText(gone.substr(gone.find(' ') + 1)));
    for (const auto& [file, stamp] : files) copyProjectFile(file, project() / file.lexically_relative(source_));
  }
  writeWhole(project() / "override.cfg", wholeText(source_ / "override.cfg").append(stageOverrides));
  for (const auto& [name, text] : godotScripts) writeWhole(project() / ".feelsim" / name, text);
  return isStale;
}

void ProjectCopy::noteImported() const { writeWhole(folder_ / "files.txt", stamps_); }

}  // namespace feelsim
