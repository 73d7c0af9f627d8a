#include "feelsim/format/file/input_format.hpp"

#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

/// Whether the text is a table without a header: its first line has two or more numbers or flags, and "ground" appears
/// nowhere.
bool lacksHeader(std::string_view text) {
  if (text.find("ground") != std::string_view::npos || text.find_first_of("{[") != std::string_view::npos) return false;
  const std::vector<std::string_view> cells = split(trim(text.substr(0, text.find('\n'))), ",;\t");
  const auto isValue = [](std::string_view cell) {
    return parseNumber(trim(cell)) || trim(cell) == "true" || trim(cell) == "false";
  };
  return std::count_if(cells.begin(), cells.end(), isValue) >= 2;
}

bool isBinary(std::string_view start) {
  const auto isControl = [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; };
  const std::string_view head = start.substr(0, 512);
  return static_cast<std::size_t>(std::count_if(head.begin(), head.end(), isControl)) * 16 > head.size() + 16;
}

}  // namespace

std::optional<std::string> describeForeignFile(std::string_view name, std::string_view start) {
  if (start.starts_with("PK\x03\x04") || start.starts_with("\x1f\x8b"))
    return "this is a spreadsheet or a compressed file; save the sheet as CSV, or unpack the CSV or JSON in it";
  const std::string text = asciiLower(trim(start));
  // A reader's own message says more, for a file that was at least meant for that reader.
  const bool isMeant = formatOfName(name) || name == "<stdin>" || text.empty() || text.find('{') != std::string::npos ||
                       formatOfInput(name, start) == InputFormat::table;
  if (isBinary(start) || !isMeant)
    return "this is no scenario or recording; give a scenario in JSON, or grounded and jump for each frame in CSV or "
           "JSON Lines";
  if (lacksHeader(text)) {
    return "this seems to be a table without a header; add a first line that names its columns, such as "
           "t,grounded,jump";
  }
  return std::nullopt;
}

}  // namespace feelsim
