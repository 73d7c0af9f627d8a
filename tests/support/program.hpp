// Runs the real program as a user would. Needs a POSIX shell.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace feelsim::test {

/// The top of the repository.
std::filesystem::path sourceDir();

/// The built `feelsim`.
std::filesystem::path programPath();

/// A file's bytes. Throws if it cannot be read.
std::string fileText(const std::filesystem::path& path);

/// Every file with this extension (".json") at any depth under `folder`, sorted.
std::vector<std::filesystem::path> filesUnder(const std::filesystem::path& folder, const std::string& extension);

struct ProgramResult {
  int exitCode = 0;  ///< 128 or more after a signal.
  std::string out;
  std::string err;
};

/// One word of a shell line, whatever it holds.
std::string shellQuote(const std::string& word);

/// Runs a line of `sh` in `folder`, with the built `feelsim` first on the PATH and `input` as standard input.
ProgramResult runShell(const std::string& line, const std::filesystem::path& folder, const std::string& input = "");

/// Runs `feelsim` in `folder`. The arguments reach it as they are.
ProgramResult runProgram(const std::vector<std::string>& arguments, const std::filesystem::path& folder = sourceDir(),
                         const std::string& input = "");

/// A new empty folder, removed at the end of the scope. File names are relative to it.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  const std::filesystem::path& path() const { return path_; }

  /// Makes the folders on the way, and returns the file's full path.
  std::string write(const std::string& name, const std::string& text) const;
  std::string read(const std::string& name) const { return fileText(path_ / name); }
  bool exists(const std::string& name) const { return std::filesystem::exists(path_ / name); }

  ProgramResult run(const std::vector<std::string>& arguments, const std::string& input = "") const {
    return runProgram(arguments, path_, input);
  }
  ProgramResult shell(const std::string& line, const std::string& input = "") const {
    return runShell(line, path_, input);
  }

 private:
  std::filesystem::path path_;
};

}  // namespace feelsim::test
