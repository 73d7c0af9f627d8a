#include "cli/console.hpp"

#include <csignal>
#include <cstdlib>
#ifdef _WIN32
#include <io.h>
#else
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>
#endif

#include "feelsim/base/text.hpp"

namespace feelsim::cli {

StreamSink& standardOutput() {
  static StreamSink out(stdout, "standard output");
  return out;
}

void printMessage(std::string_view message) {
  const std::string line = printable(message) + "\n";
  // Flush first, to keep the order where both streams go to one log. There is nowhere to report a failure of either.
  static_cast<void>(std::fflush(stdout));
  static_cast<void>(std::fwrite(line.data(), 1, line.size(), stderr));
}

void printWarnings(Warnings& warnings) {
  for (const std::string& warning : warnings.take()) printMessage(warning);
}

void flushOrEnd() {
  standardOutput().flush();
#ifndef _WIN32
  pollfd output{STDOUT_FILENO, 0, 0};
  if (poll(&output, 1, 0) <= 0 || (output.revents & POLLERR) == 0) return;
  static_cast<void>(std::raise(SIGPIPE));
  throw Error("standard output", "cannot write: the pipe is closed; keep its reader running");
#endif
}

Destination::Destination(const std::optional<std::string>& path, bool holdBack) {
  if (path && *path != "-") file_.emplace(pathFromText(*path), "-o");
  if (holdBack) held_.emplace();
}

void Destination::write(std::string_view text) {
  if (file_) {
    file_->write(text);
  } else if (held_) {
    *held_ += text;
  } else {
    standardOutput().write(text);
  }
}

void Destination::commit() {
  if (file_) {
    file_->commit();
  } else {
    if (held_) standardOutput().write(*held_);
    standardOutput().flush();
  }
}

std::size_t terminalWidth() {
#ifndef _WIN32
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) return size.ws_col;
#endif
  return 80;
}

bool isTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool useColour() {
  const char* noColour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  const bool dumb = terminal != nullptr && std::string_view(terminal) == "dumb";
  return isTerminal(stdout) && !dumb && (noColour == nullptr || *noColour == '\0');
}

}  // namespace feelsim::cli
