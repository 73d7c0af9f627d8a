#include "feelsim/format/file/input_format.hpp"

#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

using Lines = std::vector<std::string_view>;

bool anyLineStartsWith(const Lines& lines, std::string_view start) {
  return std::any_of(lines.begin(), lines.end(), [&](std::string_view line) { return line.starts_with(start); });
}

/// A count of frames and then single letters, such as "12,r,j".
bool isTasInput(std::string_view line) {
  const Lines parts = split(line, ",");
  const auto isLetter = [](std::string_view part) { return part.size() == 1 && part[0] >= 'a' && part[0] <= 'z'; };
  return parts.size() > 1 && parseNumber(parts[0]) && std::all_of(parts.begin() + 1, parts.end(), isLetter);
}

/// Two cells that are numbers or flags, and no name of a column anywhere.
bool lacksHeader(std::string_view text, const Lines& lines) {
  if (text.find("ground") != std::string_view::npos || text.find_first_of("{[") != std::string_view::npos) return false;
  const Lines cells = split(lines.front(), ",;\t");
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

std::string replayOf(const std::string& maker) {
  return "this seems to be " + maker +
         " replay, which has buttons but no ground; log grounded and jump for each frame as CSV";
}

}  // namespace

std::optional<std::string> describeForeignFile(std::string_view name, std::string_view start) {
  const std::string lowerName = asciiLower(name);
  const std::string text = asciiLower(trim(start));
  Lines lines = split(text, "\n");
  std::transform(lines.begin(), lines.end(), lines.begin(), trim);
  const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
  const bool isZip = start.starts_with("PK\x03\x04");
  if (isZip ? has("input log.txt") || has("bizstate") || lowerName.ends_with(".bk2")
            : anyLineStartsWith(lines, "logkey:") || anyLineStartsWith(lines, "movieversion bizhawk")) {
    return replayOf("a BizHawk");
  }
  if (isZip && (has("[content_types].xml") || has("xl/") || has("opendocument"))) {
    return "this seems to be a spreadsheet; save its sheet as CSV";
  }
  if (isZip || start.starts_with("\x1f\x8b"))
    return "this is a compressed file; unpack it, and give the CSV or JSON in it";
  if (anyLineStartsWith(lines, "emuversion") || text.starts_with("fcm\x1a")) return replayOf("an FCEUX");
  if (isBinary(start)) return "this is a binary file; give a scenario in JSON, or a recording in CSV or JSON Lines";
  if (anyLineStartsWith(lines, "@relation")) {
    return "this seems to be an ARFF file; keep the rows after @data, and put a CSV header of its attributes' names "
           "above them";
  }
  if (anyLineStartsWith(lines, "[command]")) {
    return R"(this seems to be a MUGEN command file; write its moves under "commands" in a scenario's config)";
  }
  const bool namesGround = has("ground") && !lowerName.ends_with(".tas");
  if (lowerName.ends_with(".tas") || (!namesGround && std::any_of(lines.begin(), lines.end(), isTasInput))) {
    return replayOf("a CelesteTAS");
  }
  if (lacksHeader(text, lines)) {
    return "this seems to be a table without a header; add a first line that names its columns, such as "
           "t,grounded,jump";
  }
  return std::nullopt;
}

}  // namespace feelsim
