#include <csignal>
#include <new>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "feelsim/io/driver/process.hpp"

namespace feelsim::cli {
namespace {

/// Ends as the signal would have, but leaves no half-written file and no driver behind.
void endOnSignal(int signal) {
  AtomicFile::abandonAll();
  DriverProcess::killAll();
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

void handleSignal(int signal) {
  if (std::signal(signal, endOnSignal) == SIG_IGN) static_cast<void>(std::signal(signal, SIG_IGN));
}

void handleSignals() {
  for (const int signal : {SIGINT, SIGTERM}) handleSignal(signal);
#ifndef _WIN32
  for (const int signal : {SIGHUP, SIGPIPE, SIGQUIT}) handleSignal(signal);
  // A file size limit should be a failed write with a message, like a full disk.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
#endif
}

Exit runProgram(const std::vector<std::string>& words) {
  handleSignals();
  const std::vector<Command> commands{
      runCommand(),   checkCommand(), explainCommand(),  sweepCommand(),  tuneCommand(),
      auditCommand(), plotCommand(),  settingsCommand(), schemaCommand(),
  };
  const Exit exit = dispatch(commands, words);
  standardOutput().flush();
  return exit;
}

}  // namespace
}  // namespace feelsim::cli

int main(int argc, char** argv) {
  using feelsim::cli::printMessage;
  try {
    return static_cast<int>(feelsim::cli::runProgram({argv + 1, argv + argc}));
  } catch (const feelsim::Error& error) {
    printMessage(error.what());
  } catch (const std::bad_alloc&) {
    printMessage("feelsim: there is not enough memory; give it a smaller job");
  } catch (const std::exception&) {
    printMessage("feelsim: an internal error stopped the command; please report it with the input that you gave");
  }
  return static_cast<int>(feelsim::cli::Exit::error);
}
