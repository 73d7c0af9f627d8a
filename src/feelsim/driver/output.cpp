#include "feelsim/driver/output.hpp"

#include <utility>

#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

constexpr std::size_t linesRemembered = 5;
constexpr std::size_t bytesRemembered = 200;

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
}

std::string GameLog::lastLines() const {
  return last_.empty() ? "" : "; its last output was: " + printable(join({last_.begin(), last_.end()}, " | "));
}

}  // namespace feelsim
