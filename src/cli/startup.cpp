#include "cli/system.hpp"

#include <csignal>

#include "feelsim/driver/process.hpp"
#include "feelsim/format/file/files.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// The next header needs windows.h before it.
#include <shellapi.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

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

}  // namespace

#ifdef _WIN32

std::vector<std::string> startUp(int /*argc*/, char** /*argv*/) {
  for (const int signal : {SIGINT, SIGTERM}) handleSignal(signal);
  // Text mode would turn each LF into CRLF, and no golden file would match.
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
    DWORD mode = 0;
    if (!GetConsoleMode(GetStdHandle(stream), &mode)) continue;
    SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    SetConsoleOutputCP(CP_UTF8);
  }
  // argv is in the system's code page, which cannot spell every file's name.
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int i = 1; i < count; ++i) {
    const int bytes = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, nullptr, 0, nullptr, nullptr);
    std::string word(static_cast<std::size_t>(bytes), '\0');
    WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, word.data(), bytes, nullptr, nullptr);
    word.pop_back();
    words.push_back(word);
  }
  LocalFree(wide);
  return words;
}

#else

std::vector<std::string> startUp(int argc, char** argv) {
  // Open /dev/null in place of a closed stream, or the next file opened would take the stream's number and get its
  // text. It is opened the wrong way round, so that using it fails as the closed stream would.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGQUIT}) handleSignal(signal);
  // A file size limit should be a failed write with a message, like a full disk.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  return {argv + 1, argv + argc};
}

#endif

}  // namespace feelsim::cli
