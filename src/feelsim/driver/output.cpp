#include "feelsim/driver/output.hpp"

#include <algorithm>
#include <utility>

#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

constexpr std::size_t linesRemembered = 5;
constexpr std::size_t bytesRemembered = 200;

/// Whether the line reports an error. The lines of a stack trace do not count, even if they mention one.
bool namesError(std::string_view line) {
  const std::string lower = asciiLower(line);
  const auto has = [&](std::string_view word) { return lower.find(word) != std::string::npos; };
  const bool isPlace =
      lower.starts_with("at ") || lower.starts_with("at:") || lower.starts_with("file \"") || has(": in ");
  return !isPlace && (has("error") || has("exception") || has("panic") || has("fatal") || has("assert") ||
                      lower.starts_with("lua") || lower.starts_with("what():"));
}

}  // namespace

void LineGatherer::add(std::string_view bytes, const LineHandler& take) {
  for (std::size_t end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
    std::string line = std::exchange(unfinished_, {});
    line += bytes.substr(0, end);
    bytes.remove_prefix(end + 1);
    if (line.ends_with('\r')) line.pop_back();
    take(line);
  }
  unfinished_ += bytes;
  if (unfinished_.size() > longest_) take(std::exchange(unfinished_, {}));
}

void LineGatherer::flush(const LineHandler& take) {
  if (!unfinished_.empty()) add("\n", take);
}

void GameLog::add(std::string_view line) {
  remember(line);
  if (print_) print_(line);
}

void GameLog::remember(std::string_view line) {
  line = trim(line);
  if (line.empty()) return;
  if (last_.size() == linesRemembered) last_.pop_front();
  last_.emplace_back(line.substr(0, bytesRemembered)).append(line.size() > bytesRemembered ? "..." : "");
  if (namesError(line) && (error_.empty() || line.find(": ") != std::string_view::npos)) error_ = last_.back();
}

std::string GameLog::lastLines() const {
  const bool isAmongLast = error_.empty() || std::find(last_.begin(), last_.end(), error_) != last_.end();
  const std::string error = isAmongLast ? "" : "; it said: " + printable(error_);
  return last_.empty() ? "" : error + "; its last output was: " + printable(join({last_.begin(), last_.end()}, " | "));
}

}  // namespace feelsim
