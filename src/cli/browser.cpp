#include "cli/system.hpp"

#include <chrono>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

#ifdef _WIN32
#include <process.h>
#else
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace feelsim::cli {

#ifdef _WIN32
bool openInBrowser(const std::filesystem::path& page) {
  const wchar_t* chosen = _wgetenv(L"BROWSER");
  const std::wstring opener = chosen != nullptr && *chosen != L'\0' ? L'"' + std::wstring(chosen) + L"\" " : L"";
  return _wsystem((L"start \"\" " + opener + L'"' + page.wstring() + L'"').c_str()) == 0;
}
#else
bool openInBrowser(const std::filesystem::path& page) {
#ifdef __APPLE__
  std::string command = "open";
#else
  std::string command = "xdg-open";
#endif
  if (const char* chosen = std::getenv("BROWSER"); chosen != nullptr && *chosen != '\0') command = chosen;
  // The path is an argument of the shell, so nothing in it is read as a command.
  const std::size_t place = command.find("%s");
  command = place == std::string::npos ? command + R"( "$1")" : command.replace(place, 2, R"("$1")");
  const pid_t child = fork();
  if (child == 0) {
    setsid();
    const int nowhere = open("/dev/null", O_RDWR);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
    execl("/bin/sh", "sh", "-c", command.c_str(), "sh", page.c_str(), nullptr);
    _exit(127);
  }
  for (int wait = 0; child > 0 && wait < 100; ++wait) {
    int status = 0;
    if (waitpid(child, &status, WNOHANG) == child) return WIFEXITED(status) && WEXITSTATUS(status) == 0;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return child > 0;
}
#endif

}  // namespace feelsim::cli
