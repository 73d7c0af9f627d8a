// Gives each reader the inputs kept under inputs/NAME. One whose file name starts with "bad" must be refused, and
// every other accepted.
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "fuzz/readers.hpp"

namespace {

int countWrongVerdicts(const std::filesystem::path& inputs) {
  int wrong = 0;
  for (const feelsim::fuzz::Reader& reader : feelsim::fuzz::readers()) {
    for (const auto& entry : std::filesystem::directory_iterator(inputs / reader.name)) {
      std::ifstream file(entry.path(), std::ios::binary);
      const std::string bytes(std::istreambuf_iterator<char>(file), {});
      if (reader.accepts(bytes) != entry.path().filename().string().starts_with("bad")) continue;
      std::printf("wrong verdict: %s\n", entry.path().c_str());
      ++wrong;
    }
  }
  return wrong;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return argc == 2 && countWrongVerdicts(argv[1]) == 0 ? 0 : 1;
  } catch (const std::exception& error) {
    std::printf("%s\n", error.what());
    return 1;
  }
}
