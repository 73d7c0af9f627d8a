#include "feelsim/format/file/editor_files.hpp"

#include "feelsim/base/error.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/json/json_parser.hpp"

namespace feelsim {
namespace {

/// Whether a JSON file is an editor's. The first telling key decides, which in a map may come after all its tiles.
bool hasEditorKeys(const std::string& path) {
  bool isOfEditor = false;
  try {
    TextSource source = TextSource::inspect(path);
    scanJsonMembers(source, [&](std::string_view key, JsonKind /*kind*/, std::string_view text) {
      isOfEditor =
          (key == "type" && text == "template") ||
          isOneOf(key, {"compressionlevel", "tiledversion", "tileheight", "tilesets", "__header__", "jsonVersion"});
      return !isOfEditor && !isOneOf(key, {"frames", "timeline", "events", "world", "config", "description"});
    });
  } catch (const Error&) {
    return false;  // Whoever reads it next will say why it cannot be read.
  }
  return isOfEditor;
}

}  // namespace

bool isEditorFile(const std::string& path) {
  const std::filesystem::path file = pathFromText(path);
  const std::string extension = asciiLower(pathText(file.extension()));
  if (isOneOf(extension, {".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".world", ".ldtk", ".ldtkl"})) return true;
  std::error_code ignored;
  return extension == ".json" && std::filesystem::is_regular_file(file, ignored) && hasEditorKeys(path);
}

bool isLevelFile(const std::string& path) {
  const std::string extension = asciiLower(pathText(pathFromText(path).extension()));
  if (extension != ".json") return isOneOf(extension, {".tmx", ".tmj", ".ldtk"});
  if (!isEditorFile(path)) return false;
  bool hasLevel = false;
  try {
    TextSource source = TextSource::inspect(path);
    scanJsonMembers(source, [&](std::string_view key, JsonKind /*kind*/, std::string_view /*text*/) {
      hasLevel = key == "layers" || key == "defs";
      return !hasLevel;
    });
  } catch (const Error&) {
    return true;  // It may be a broken map, which its reader should report.
  }
  return hasLevel;
}

std::string fileBeside(const std::string& owner, const std::string& relative, const std::string& kind) {
  if (!isPrintable(relative)) throw BadValue("the path " + inQuotes(relative) + " has a control character; remove it");
  const std::filesystem::path path = pathFromText(owner).parent_path() / pathFromText(relative);
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) {
    throw BadValue("there is no " + kind + " " + inQuotes(relative) + "; give its path from this file's folder");
  }
  return path == "-" ? "./-" : pathText(path);
}

}  // namespace feelsim
