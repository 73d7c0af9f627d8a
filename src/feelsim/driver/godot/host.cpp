#include "feelsim/driver/godot/host.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <thread>

#include "feelsim/base/limits.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/driver/process.hpp"
#include "feelsim/format/file/files.hpp"

#ifdef _WIN32
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace feelsim {
namespace {

#ifdef _WIN32
std::string shellWord(const std::string& word) { return '"' + word + '"'; }
#else
std::string shellWord(const std::string& word) {
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + '\'';
}
#endif

}  // namespace

std::filesystem::path cacheFolder() {
  for (const auto& [variable, inside] : {std::pair{"XDG_CACHE_HOME", ""}, {"LOCALAPPDATA", ""}, {"HOME", ".cache"}}) {
    const char* folder = std::getenv(variable);
    if (folder != nullptr && *folder != '\0') return std::filesystem::absolute(folder) / inside / "feelsim";
  }
  return std::filesystem::temp_directory_path() / "feelsim-cache";
}

std::string commandWithHome(const std::vector<std::string>& words, const std::filesystem::path& home,
                            Isolation isolation) {
  std::string command;
#ifdef _WIN32
  for (const char* variable : {"APPDATA=", "LOCALAPPDATA="}) {
    if (isolation == Isolation::whole) command += "set " + shellWord(variable + pathText(home)) + " &&";
  }
#else
  // The key to the user's X display is in the real home, so XAUTHORITY keeps pointing there.
  if (isolation == Isolation::whole)
    command = R"(XAUTHORITY="${XAUTHORITY:-$HOME/.Xauthority}" HOME=)" + shellWord(pathText(home)) + ' ';
  for (const char* variable : {"XDG_DATA_HOME=", "XDG_CONFIG_HOME=", "XDG_CACHE_HOME="}) {
    if (isolation != Isolation::none) command += variable + shellWord(pathText(home)) + ' ';
  }
#endif
  for (const std::string& word : words) command += ' ' + shellWord(word);
  return command;
}

std::string runToEnd(const std::string& command, double seconds, const WatchLine& watch) {
  DriverProcess process(command, Transport::pipe);
  process.closeInput();
  LineGatherer output(limits::replyBytes);
  LineGatherer errors(longestLogLine);
  const auto after = [](double wait) { return std::chrono::steady_clock::now() + std::chrono::duration<double>(wait); };
  auto deadline = after(std::max(seconds, 10.0));
  const LineHandler take = [&](std::string_view line) {
    if (watch(line)) deadline = after(seconds);
  };
  while (std::chrono::steady_clock::now() < deadline) {
    const std::optional<std::string> ending = process.ending();
    const Traffic traffic = process.exchange({}, std::chrono::milliseconds(ending ? 0 : 20));
    errors.add(traffic.log, take);
    output.add(traffic.replies, take);
    if (!ending || !traffic.log.empty() || !traffic.replies.empty()) continue;
    errors.flush(take);
    output.flush(take);
    return *ending;
  }
  return "did not get on within " + formatNumber(seconds) + " s";
}

#ifdef _WIN32
FileLock::FileLock(const std::filesystem::path& path) {
  while ((descriptor_ = _wsopen(path.c_str(), _O_CREAT | _O_RDWR | _O_NOINHERIT, _SH_DENYRW, _S_IREAD | _S_IWRITE)) <
             0 &&
         errno == EACCES) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

FileLock::~FileLock() {
  if (descriptor_ >= 0) _close(descriptor_);
}
#else
FileLock::FileLock(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600)) {
  if (descriptor_ >= 0) flock(descriptor_, LOCK_EX);
}

FileLock::~FileLock() {
  if (descriptor_ >= 0) close(descriptor_);
}
#endif

}  // namespace feelsim
