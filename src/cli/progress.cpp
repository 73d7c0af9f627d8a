#include "cli/progress.hpp"

#include <string>
#include <utility>

#include "cli/console.hpp"
#include "feelsim/base/number.hpp"

namespace feelsim::cli {
namespace {

std::string roughTime(double seconds) {
  if (seconds < 90) return formatRounded(seconds + 0.5, 0) + " s";
  return seconds < 5'400 ? formatRounded(seconds / 60, 0) + " min" : formatRounded(seconds / 3'600, 1) + " h";
}

}  // namespace

ProgressLine::ProgressLine() : enabled_(isTerminal(stderr)), start_(std::chrono::steady_clock::now()) {}

double ProgressLine::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void ProgressLine::update(double done) {
  const double elapsed = this->elapsed();
  if (!enabled_ || done <= 0 || elapsed < 0.3 || (shown_ && elapsed < shownAt_ + 0.2)) return;
  const std::string line =
      "\r" + formatFixed(done * 100, 1) + "% done, " + roughTime(elapsed * (1 - done) / done) + " left\x1b[K";
  static_cast<void>(std::fputs(line.c_str(), stderr));
  shown_ = true;
  shownAt_ = elapsed;
}

void ProgressLine::say(const std::string& text) {
  const double elapsed = this->elapsed();
  if (elapsed < shownAt_ + (enabled_ ? 0.3 : 10)) return;
  shownAt_ = elapsed;
  if (!enabled_) return printMessage(text);
  // Turn wrapping off while printing, since only the last row of a wrapped line could be erased.
  static_cast<void>(std::fputs(("\r\x1b[?7l" + text + "\x1b[K\x1b[?7h\r").c_str(), stderr));
  shown_ = true;
}

void ProgressLine::sayPhase(const std::string& text) {
  if (enabled_) return say(text + " (" + formatRounded(elapsed(), 0) + " s)");
  if (elapsed() >= 2 && std::exchange(phase_, text) != text) printMessage(text);
}

void ProgressLine::clear() {
  if (shown_) static_cast<void>(std::fputs("\r\x1b[K", stderr));
  shown_ = false;
}

}  // namespace feelsim::cli
