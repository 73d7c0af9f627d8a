#include "feelsim/analysis/diff/word_diff.hpp"

#include <algorithm>

#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

constexpr std::size_t wordsAround = 5;
constexpr std::size_t shownWordBytes = 40;

/// Empty at the end of the line.
std::string_view takeWord(std::string_view& line) {
  const auto isBlank = [](char c) { return c == ' ' || c == '\t'; };
  while (!line.empty() && isBlank(line.front())) line.remove_prefix(1);
  std::size_t size = 0;
  while (size < line.size() && !isBlank(line[size])) ++size;
  const std::string_view word = line.substr(0, size);
  line.remove_prefix(size);
  return word;
}

std::size_t characterStart(std::string_view text, std::size_t at) {
  if (at >= text.size()) return text.size();
  const std::size_t earliest = at - std::min<std::size_t>(at, 3);
  while (at > earliest && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80) --at;
  return at;
}

/// Of a long word, the part around the byte `focus`.
std::string shownWord(std::string_view word, std::size_t focus) {
  const std::size_t start = focus < shownWordBytes - 4 ? 0 : characterStart(word, focus - shownWordBytes / 2);
  const std::size_t end = characterStart(word, start + shownWordBytes);
  return (start > 0 ? "..." : "") + printable(word.substr(start, end - start)) + (end < word.size() ? "..." : "");
}

std::vector<std::string> excerptAround(std::string_view golden, std::string_view now, std::size_t index) {
  const std::size_t first = index - std::min(index, wordsAround);
  for (std::size_t i = 0; i < first; ++i) {
    takeWord(golden);
    takeWord(now);
  }
  std::string upper = first > 0 ? "golden: ..." : "golden:";
  std::string lower = first > 0 ? "now:    ..." : "now:   ";
  std::string mark;
  for (std::size_t i = first; i <= index + wordsAround; ++i) {
    const std::string_view a = takeWord(golden);
    const std::string_view b = takeWord(now);
    const auto parting = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
    const std::size_t focus = i == index ? static_cast<std::size_t>(parting) : 0;
    const std::string above = i == index && a.empty() ? "(end)" : shownWord(a, focus);
    const std::string below = i == index && b.empty() ? "(end)" : shownWord(b, focus);
    const std::size_t width = std::max(displayWidth(above), displayWidth(below));
    // Not carets, which in a trace mean a jump.
    if (i == index) mark = std::string(displayWidth(upper) + 1, ' ') + std::string(width, '~');
    upper += ' ' + padRight(above, width);
    lower += ' ' + padRight(below, width);
  }
  if (!takeWord(golden).empty()) upper += " ...";
  if (!takeWord(now).empty()) lower += " ...";
  return {std::string(trim(upper)), std::string(trim(lower)), mark};
}

}  // namespace

std::optional<WordDifference> diffWords(std::string_view golden, std::string_view now) {
  WordDifference difference;
  std::string_view goldenLeft = golden;
  std::string_view nowLeft = now;
  while (!goldenLeft.empty() || !nowLeft.empty()) {
    const std::string_view a = takeWord(goldenLeft);
    const std::string_view b = takeWord(nowLeft);
    if (a != b && difference.excerpt.empty()) {
      difference.index = difference.goldenWords;
      difference.golden = a;
      difference.now = b;
      difference.excerpt = excerptAround(golden, now, difference.index);
    } else if (a != b && !a.empty() && !b.empty()) {
      ++difference.laterChanges;
    }
    difference.goldenWords += a.empty() ? 0U : 1U;
    difference.nowWords += b.empty() ? 0U : 1U;
  }
  if (difference.excerpt.empty()) return std::nullopt;
  return difference;
}

}  // namespace feelsim
