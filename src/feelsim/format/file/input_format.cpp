#include "feelsim/format/file/input_format.hpp"

#include <algorithm>

#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_parser.hpp"

namespace feelsim {
namespace {

bool mentions(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// Whether the line is a scenario with a script. A log may count its frames in a field called "frames", so that key
/// alone is not enough.
bool holdsScript(std::string_view line) {
  bool holds = false;
  bool isFrame = false;
  TextSource source = TextSource::fromMemory("", line);
  scanJsonMembers(source, [&](std::string_view key, JsonKind kind, std::string_view /*text*/) {
    holds = holds || (isOneOf(key, {"frames", "timeline"}) && kind != JsonKind::number);
    isFrame = isFrame || key == "grounded";
    return true;
  });
  return holds && !isFrame;
}

/// Whether the first line is a whole object that is not a scenario, and either is a frame or has another object after
/// it.
bool startsLikeJsonLines(std::string_view text) {
  const std::size_t end = std::min(text.find('\n'), text.size());
  const std::string_view first = trim(text.substr(0, end));
  if (!first.starts_with('{') || !first.ends_with('}')) return false;
  if (holdsScript(first)) return false;
  return trim(text.substr(end)).starts_with('{') ||
         (mentions(first, R"("grounded")") && !mentions(first.substr(1), "{"));
}

/// Whether the text looks like CSV. JSON with something before it is left to the JSON reader, whose message says more.
bool startsLikeTable(std::string_view text) {
  const std::vector<std::string_view> lines = split(text, "\n");
  const auto opensJson = [](std::string_view line) { return trim(line).find_first_of("{[") == 0; };
  const bool hasSeparator = text.find_first_of(",;\t") != std::string_view::npos || text.starts_with("sep=");
  return hasSeparator && !text.starts_with("/*") && !mentions(lines.front(), "{") &&
         std::none_of(lines.begin(), lines.end(), opensJson);
}

}  // namespace

std::optional<InputFormat> formatOfName(std::string_view name) {
  const std::string lower = asciiLower(name);
  if (lower.ends_with(".json")) return InputFormat::scenario;
  if (lower.ends_with(".csv") || lower.ends_with(".tsv")) return InputFormat::table;
  if (lower.ends_with(".jsonl") || lower.ends_with(".ndjson")) return InputFormat::jsonLines;
  return std::nullopt;
}

InputFormat formatOfInput(std::string_view name, std::string_view start) {
  const std::optional<InputFormat> named = formatOfName(name);
  if (named && named != InputFormat::scenario) return *named;
  // Loggers often call JSON Lines *.json.
  if (startsLikeJsonLines(trim(start))) return InputFormat::jsonLines;
  return !named && startsLikeTable(trim(start)) ? InputFormat::table : InputFormat::scenario;
}

}  // namespace feelsim
