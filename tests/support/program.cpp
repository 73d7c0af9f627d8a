#include "support/program.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace feelsim::test {

std::filesystem::path sourceDir() { return FEELSIM_SOURCE_DIR; }

std::filesystem::path programPath() { return FEELSIM_PROGRAM; }

std::string fileText(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::vector<std::filesystem::path> filesUnder(const std::filesystem::path& folder, const std::string& extension) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.path().extension() == extension) files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::string shellQuote(const std::string& word) {
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return text + "'";
}

ProgramResult runShell(const std::string& line, const std::filesystem::path& folder, const std::string& input) {
  // The streams have a folder of their own, so that a test can see that `folder` was left untouched.
  const TempDir streams;
  streams.write("in", input);
  streams.write("line", "cd " + shellQuote(std::filesystem::absolute(folder).string()) + " || exit 125\n" +
                            "PATH=" + shellQuote(programPath().parent_path().string()) + ":$PATH\n" + line + "\n");
  const std::string command = "cd " + shellQuote(streams.path().string()) + " && sh ./line <in >out 2>err";
  const int status = std::system(command.c_str());
  if (status == -1) throw std::runtime_error("cannot start a shell");
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams.read("out"), streams.read("err")};
}

ProgramResult runProgram(const std::vector<std::string>& arguments, const std::filesystem::path& folder,
                         const std::string& input) {
  std::string line = shellQuote(programPath().string());
  for (const std::string& argument : arguments) line += " " + shellQuote(argument);
  return runShell(line, folder, input);
}

TempDir::TempDir() {
  std::string name = (std::filesystem::temp_directory_path() / "feelsim-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make a folder like " + name);
  path_ = name;
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempDir::write(const std::string& name, const std::string& text) const {
  const std::filesystem::path path = path_ / name;
  std::filesystem::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary);
  if (!(file << text << std::flush)) throw std::runtime_error("cannot write " + path.string());
  return path.string();
}

}  // namespace feelsim::test
