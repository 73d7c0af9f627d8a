#include "feelsim/format/project/scenario_search.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>

#include "feelsim/base/error.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/editor_files.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/file/input_format.hpp"
#include "feelsim/format/project/folder_walk.hpp"

namespace feelsim {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 3> companionEndings{".config.json", ".schema.json", ".grid.json"};

/// Whether this is a settings, schema or grid file, which lives among scenarios without being one.
bool isCompanion(const fs::path& file) {
  const std::string name = asciiLower(pathText(file.filename()));
  const auto endsName = [&](std::string_view ending) { return name.ends_with(ending); };
  return name == "schema.json" || std::any_of(companionEndings.begin(), companionEndings.end(), endsName);
}

/// The part of `folder` that follows its component named "scenarios", if it has one.
std::optional<fs::path> belowScenarios(const fs::path& folder) {
  const fs::path here = fs::current_path();
  const fs::path absolute = (here / folder).lexically_normal();
  fs::path inside = pathWithin(absolute, here);
  // The shell's name for the working folder may lead through a link, and ours never does.
  if (inside.empty()) inside = pathWithin(withLinksResolved(absolute), here);
  std::optional<fs::path> below;
  for (const fs::path& part : inside.empty() ? absolute : inside) {
    if (part == "scenarios" && (!below || inside.empty())) {
      below = fs::path();
    } else if (below && !part.empty()) {
      *below /= part;
    }
  }
  return below;
}

fs::path goldenName(const fs::path& file, const fs::path& otherwise) {
  const std::optional<fs::path> below = belowScenarios(file.parent_path());
  fs::path name = below ? *below / file.filename() : otherwise;
  return name.replace_extension(".txt");
}

bool isFolderToSearch(const std::string& text) {
  if (text == "-") throw Error("-", "standard input has no golden file; give a scenario file or a folder");
  std::error_code failure;
  const fs::file_status status = fs::status(pathFromText(text), failure);
  if (fs::exists(status)) return fs::is_directory(status);
  const std::string reason = status.type() == fs::file_type::not_found ? "no such file or folder" : failure.message();
  throw Error(text.empty() ? "\"\"" : text, reason + "; give the path of a scenario, or of a folder of them");
}

void markSharedGoldens(std::vector<FoundScenario>& scenarios) {
  std::map<fs::path, FoundScenario*> owners;
  const auto blame = [](FoundScenario& scenario, const FoundScenario& other) {
    scenario.problem = scenario.path + ": shares the golden file " + pathText(scenario.golden) + " with " + other.path +
                       "; rename one, or check them apart with a --golden folder each";
  };
  for (FoundScenario& scenario : scenarios) {
    const auto [owner, isFirst] = owners.try_emplace(scenario.golden, &scenario);
    if (isFirst) continue;
    blame(scenario, *owner->second);
    blame(*owner->second, scenario);
  }
}

bool isScenarioFile(const fs::path& file) { return hasScenarioName(file) && !isEditorFile(pathText(file)); }

}  // namespace

bool hasScenarioName(const fs::path& file) { return formatOfName(pathText(file.extension())) && !isCompanion(file); }

bool isFolderPath(const std::string& path) {
  std::error_code ignored;
  return path != "-" && fs::is_directory(pathFromText(path), ignored);
}

FolderFiles scenariosAndLevelsUnder(const std::string& folder) {
  FolderFiles found;
  for (const fs::path& file : filesUnder(pathFromText(folder))) {
    if (isScenarioFile(file)) found.scenarios.push_back(pathText(file));
    if (isLevelFile(pathText(file))) found.levelFiles.push_back(pathText(file));
  }
  if (found.scenarios.empty() && found.levelFiles.empty())
    throw Error(folder,
                "no scenario found, and no Tiled map or LDtk project; add one, or give the folder that has them");
  return found;
}

std::vector<std::string> withFoldersSearched(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& text : paths) {
    if (!isFolderPath(text)) {
      files.push_back(text);
      continue;
    }
    const std::size_t before = files.size();
    for (const fs::path& file : filesUnder(pathFromText(text))) {
      if (isScenarioFile(file)) files.push_back(pathText(file));
    }
    if (files.size() == before) throw Error(text, "no scenario found; add one, or give the folder that has them");
  }
  return files;
}

ScenarioSearch findScenarios(const std::vector<std::string>& paths) {
  ScenarioSearch search;
  std::set<fs::path> seen;
  const auto add = [&](const fs::path& file, const fs::path& otherwise) {
    if (!seen.insert(withLinksResolved(fs::absolute(file).parent_path()) / file.filename()).second) return;
    search.scenarios.push_back({pathText(file), goldenName(file, otherwise)});
  };
  for (const std::string& text : paths) {
    const fs::path path = pathFromText(text);
    if (!isFolderToSearch(text)) {
      // Skip settings files and the like, which a shell's *.json names too.
      if (!isCompanion(path)) add(path, path.filename());
      continue;
    }
    search.covered.push_back(belowScenarios(path).value_or(fs::path()));
    for (const fs::path& file : filesUnder(path)) {
      if (isScenarioFile(file)) add(file, file.lexically_relative(path));
    }
  }
  markSharedGoldens(search.scenarios);
  return search;
}

}  // namespace feelsim
