#include "cli/room_files.hpp"

#include "cli/output_guard.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/file/protected_inputs.hpp"

namespace feelsim::cli {

RoomFiles::RoomFiles(const std::string& option, const std::string& path, std::string extension, std::size_t count)
    : option_(option),
      path_(pathFromText(path)),
      extension_(std::move(extension)),
      isFolder_(!asciiLower(path).ends_with(extension_)) {
  std::error_code missing;
  const bool isOtherFile =
      std::filesystem::exists(path_, missing) ? !std::filesystem::is_directory(path_, missing) : path_.has_extension();
  if (isFolder_ && (isOtherFile || path.empty() || path == "-")) {
    throw Error(option, inQuotes(path) + " is no folder; name one, or a file that ends in " + extension_);
  }
  if (!isFolder_ && count > 1) {
    throw Error(option, "there are " + std::to_string(count) +
                            " rooms for one file; name a folder, or choose a level with --set world.level=NAME");
  }
  if (!isFolder_) requireReplaceable(path);
}

void RoomFiles::requireReplaceable(const std::string& path) const {
  requireNotInput(path, option_);
  if (extension_ == ".json") requireRouteReplaceable(path);
}

void RoomFiles::save(const Scenario& scenario, const std::optional<std::string>& label, const std::string& text) {
  std::filesystem::path path = path_;
  if (isFolder_) {
    std::string stem = scenario.levelName.empty() ? pathText(pathFromText(scenario.name).stem()) : scenario.levelName;
    if (label) stem += '-' + *label;
    std::replace_if(
        stem.begin(), stem.end(),
        [](char c) {
          return static_cast<unsigned char>(c) <= 32 ||
                 std::string_view(R"(/\:*?"<>|.)").find(c) != std::string_view::npos;
        },
        '_');
    // A route beside its room must not take the room's name.
    if (extension_ == ".json") stem += "-route";
    stem = withoutDeviceName(stem);
    std::string name = stem;
    for (int number = 2; !taken_.insert(asciiLower(name)).second; ++number) name = stem + '-' + std::to_string(number);
    path /= pathFromText(name + extension_);
    requireReplaceable(pathText(path));
    makeFoldersFor(path);
  }
  replaceFile(path, text);
}

}  // namespace feelsim::cli
