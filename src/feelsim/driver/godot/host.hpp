// What running an engine needs of the operating system.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "feelsim/driver/output.hpp"

namespace feelsim {

/// Where copies of projects are kept between runs.
std::filesystem::path cacheFolder();

/// How much of the user's home is hidden from a program. A wrapper may need some of it to find the engine.
enum class Isolation { whole, keepsHome, none };

/// Returns a shell command under which the program keeps its settings and saves in `home`, as far as `isolation`
/// allows.
std::string commandWithHome(const std::vector<std::string>& words, const std::filesystem::path& home,
                            Isolation isolation);

/// Gets a line of output, and returns whether it shows that the program is making progress.
using WatchLine = std::function<bool(std::string_view)>;

/// Runs a command to its end, or until it has made no progress for `seconds`. It gets at least ten seconds for its
/// first sign of life. Returns how it ended, such as "exited with code 0".
std::string runToEnd(const std::string& command, double seconds, const WatchLine& watch);

/// A lock that one process holds at a time, and that ends with the process. The constructor waits for its turn.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  int descriptor_ = -1;
};

}  // namespace feelsim
