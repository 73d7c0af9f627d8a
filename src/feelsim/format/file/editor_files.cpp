#include "feelsim/format/file/editor_files.hpp"

#include <optional>
#include <utility>

#include "feelsim/base/error.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/file/text_source.hpp"

namespace feelsim {
namespace {

/// Follows the outermost object up to the first key that tells, which in a map may come after all its tiles.
class EditorKeyScanner {
 public:
  std::optional<bool> take(char c) {
    if (inText_) {
      inText_ = isEscaped_ || c != '"';
      isEscaped_ = !isEscaped_ && c == '\\';
      if (inText_ && text_.size() < longestKey) text_ += c;
      if (!inText_ && depth_ == 1 && key_ == "type" && text_ == "template") return true;
      return std::nullopt;
    }
    if (skipsAsComment(c)) return std::nullopt;
    if (depth_ == 0 && c != '{') return c == ' ' || c == '\t' || c == '\n' ? std::nullopt : std::optional(false);
    if (c == '"') text_.clear();
    inText_ = c == '"';
    if (c == '{' || c == '[') ++depth_;
    if ((c == '}' || c == ']') && --depth_ == 0) return false;
    if (c != ':' || depth_ != 1) return std::nullopt;
    key_ = text_;
    if (isOneOf(key_, {"frames", "timeline", "events", "world", "config", "description"})) return false;
    if (isOneOf(key_, {"compressionlevel", "tiledversion", "tileheight", "tilesets", "__header__", "jsonVersion"}))
      return true;
    return std::nullopt;
  }

 private:
  bool skipsAsComment(char c) {
    const char before = std::exchange(previous_, c);
    if (comment_ == 0 && before == '/' && (c == '/' || c == '*')) {
      comment_ = c;
    } else if (comment_ == '/' ? c == '\n' : comment_ == '*' && before == '*' && c == '/') {
      comment_ = 0;
    } else {
      return comment_ != 0 || c == '/';
    }
    previous_ = 0;
    return true;
  }

  static constexpr std::size_t longestKey = 32;
  std::string text_;
  std::string key_;
  std::size_t depth_ = 0;
  char previous_ = 0;
  char comment_ = 0;  ///< The second character of the one that is open.
  bool inText_ = false;
  bool isEscaped_ = false;
};

bool hasEditorKeys(const std::string& path) {
  try {
    TextSource source = TextSource::open(path);
    EditorKeyScanner scanner;
    for (std::string_view piece = source.next(); !piece.empty(); piece = source.next()) {
      for (const char c : piece) {
        if (const std::optional<bool> verdict = scanner.take(c)) return *verdict;
      }
    }
    return false;
  } catch (const Error&) {
    return false;  // Whoever reads it next will say why it cannot be read.
  }
}

}  // namespace

bool isEditorFile(const std::string& path) {
  const std::filesystem::path file = pathFromText(path);
  const std::string extension = asciiLower(pathText(file.extension()));
  if (isOneOf(extension, {".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".ldtk", ".ldtkl"})) return true;
  std::error_code ignored;
  return extension == ".json" && std::filesystem::is_regular_file(file, ignored) && hasEditorKeys(path);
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
