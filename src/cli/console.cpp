#include "cli/console.hpp"

#include <cstdlib>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "feelsim/sim/text.hpp"

namespace feelsim::cli {

StreamSink& standardOutput() {
  static StreamSink out(stdout, "standard output");
  return out;
}

void printMessage(std::string_view message) {
  const std::string line = printable(message) + "\n";
  // Keeps the order where both streams go to one log. There is nowhere to report a failure of either.
  static_cast<void>(std::fflush(stdout));
  static_cast<void>(std::fwrite(line.data(), 1, line.size(), stderr));
}

void printWarnings(Warnings& warnings) {
  for (const std::string& warning : warnings.take()) printMessage(warning);
}

bool isTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool useColour() {
  const char* noColour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  const bool dumb = terminal != nullptr && std::string_view(terminal) == "dumb";
  return isTerminal(stdout) && !dumb && (noColour == nullptr || *noColour == '\0');
}

}  // namespace feelsim::cli
