// What running an engine needs of the operating system.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "feelsim/driver/output.hpp"

namespace feelsim {

/// Where copies of projects are kept between runs.
std::filesystem::path cacheFolder();

/// A command for the shell. The program keeps its settings and saves in `home`.
std::string commandWithHome(const std::vector<std::string>& words, const std::filesystem::path& home);

/// Runs a command to its end, and hands over each line that it prints. Returns how it ended, such as "exited with code
/// 0".
std::string runToEnd(const std::string& command, double seconds, const LineHandler& take);

/// Held by one program at a time, and never past its end. Making one waits for its turn.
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
