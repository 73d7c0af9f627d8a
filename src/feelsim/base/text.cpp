#include "feelsim/base/text.hpp"

#include <utf8/unchecked.h>

#include <algorithm>
#include <numeric>

namespace feelsim {
namespace {

struct Character {
  char32_t code = 0;
  std::size_t bytes = 1;
  bool valid = false;
};

Character firstCharacter(std::string_view text) {
  // Nearly all text is ASCII, and tables measure every character of every cell.
  if (const auto first = static_cast<unsigned char>(text[0]); first < 0x80) return {first, 1, true};
  const std::string_view start = text.substr(0, 4);
  if (utf8::find_invalid(start.begin(), start.end()) == start.begin()) return {};
  const char* end = start.data();
  const char32_t code = utf8::unchecked::next(end);
  return {code, static_cast<std::size_t>(end - start.data()), true};
}

bool isShown(Character character) {
  const char32_t code = character.code;
  // U+FFFE and U+FFFF are not allowed in XML.
  return character.valid && code >= 0x20 && (code < 0x7F || code > 0x9F) && code != 0xFFFE && code != 0xFFFF;
}

bool isWide(char32_t code) {
  return (code >= 0x2E80 && code <= 0xA4CF) || (code >= 0xAC00 && code <= 0xD7A3) ||
         (code >= 0xFF00 && code <= 0xFF60) || (code >= 0x1F300 && code <= 0x1FAFF);
}

/// Counts the edits that turn `a` into `b`, where swapping two neighbours is one edit.
std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(previous.begin(), previous.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0U : 1U)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
    older.swap(previous);
    previous.swap(row);
  }
  return previous[b.size()];
}

}  // namespace

std::string_view trim(std::string_view text) {
  const auto isSpace = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::string asciiLower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (true) {
    const std::size_t end = text.find_first_of(separators);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i > 0) text += separator;
    text += parts[i];
  }
  return text;
}

std::string listOf(const std::vector<std::string>& parts, std::string_view conjunction) {
  if (parts.size() < 2) return join(parts, "");
  return join({parts.begin(), parts.end() - 1}, ", ") + " " + std::string(conjunction) + " " + parts.back();
}

std::string shortListOf(std::vector<std::string> parts, std::size_t most, std::string_view conjunction) {
  if (const std::size_t count = parts.size(); count > most) {
    parts.resize(most);
    parts.push_back(std::to_string(count - most) + " more");
  }
  return listOf(parts, conjunction);
}

std::string counted(std::size_t count, std::string_view singular, std::string_view plural) {
  std::string text = std::to_string(count) + " ";
  if (count == 1) return text.append(singular);
  return plural.empty() ? text.append(singular).append("s") : text.append(plural);
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const Character character = firstCharacter(text);
    for (const char c : text.substr(0, character.bytes)) {
      if (isShown(character)) {
        shown += c;
        continue;
      }
      constexpr std::string_view hex = "0123456789abcdef";
      const auto byte = static_cast<unsigned char>(c);
      shown += {'\\', 'x', hex[byte >> 4U], hex[byte & 15U]};
    }
    text.remove_prefix(character.bytes);
  }
  return shown;
}

bool isPrintable(std::string_view text) { return printable(text).size() == text.size(); }

std::string_view firstCharacterOf(std::string_view text) { return text.substr(0, firstCharacter(text).bytes); }

std::string inQuotes(std::string_view text) {
  constexpr std::size_t longest = 70;
  std::size_t end = 0;
  while (end < text.size() && end < longest) end += firstCharacter(text.substr(end)).bytes;
  return '"' + printable(text.substr(0, end)) + (end < text.size() ? "...\"" : "\"");
}

std::string quotedPrintable(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

std::size_t displayWidth(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const Character character = firstCharacter(text);
    width += isWide(character.code) ? 2U : 1U;
    text.remove_prefix(character.bytes);
  }
  return width;
}

std::string padRight(std::string_view text, std::size_t width) {
  return std::string(text).append(width - std::min(width, displayWidth(text)), ' ');
}

std::string padLeft(std::string_view text, std::size_t width) {
  return std::string(width - std::min(width, displayWidth(text)), ' ').append(text);
}

std::string nearestName(std::string_view unknown, const std::vector<std::string>& known) {
  const std::string typed = asciiLower(unknown.substr(0, 100));
  std::string nearest;
  std::size_t least = std::max<std::size_t>(1, (typed.size() + 1) / 3) + 1;
  for (const std::string& name : known) {
    const std::size_t distance = editDistance(typed, asciiLower(name));
    if (distance < least) {
      least = distance;
      nearest = name;
    }
  }
  if (!nearest.empty() || typed.size() < 3) return nearest;
  // "coyoteTime" and "window" are far from "coyote" and "queue.window" in edits, but one holds the other.
  for (const std::string& name : known) {
    const std::string lower = asciiLower(name);
    const bool related = typed.find(lower) != std::string::npos || lower.find(typed) != std::string::npos;
    if (related && name.size() >= 3 && name.size() > nearest.size()) nearest = name;
  }
  return nearest;
}

std::string suggestName(std::string_view unknown, const std::vector<std::string>& known) {
  const std::string nearest = nearestName(unknown, known);
  return nearest.empty() ? "use " + listOf(known, "or") : "did you mean " + inQuotes(nearest) + "?";
}

}  // namespace feelsim
