#include "feelsim/format/file/protected_inputs.hpp"

#include <sys/stat.h>

#include <optional>
#include <set>

#include "feelsim/base/error.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"

namespace feelsim {
namespace {

/// Returns a text that is the same for every name of one regular file. Returns nothing for anything else, since writing
/// to a device loses nothing.
std::optional<std::string> identityOf(const std::string& path) {
#ifdef _WIN32
  std::error_code failure;
  if (path == "-" || !std::filesystem::is_regular_file(pathFromText(path), failure)) return std::nullopt;
  return asciiLower(pathText(std::filesystem::canonical(pathFromText(path), failure)));
#else
  struct stat status {};
  if ((path == "-" ? fstat(0, &status) : stat(path.c_str(), &status)) != 0 || !S_ISREG(status.st_mode))
    return std::nullopt;
  return std::to_string(status.st_dev) + ':' + std::to_string(status.st_ino);
#endif
}

std::set<std::string>& protectedInputs() {
  static std::set<std::string> identities;
  return identities;
}

}  // namespace

void protectInput(const std::string& path) {
  if (const std::optional<std::string> identity = identityOf(path)) protectedInputs().insert(*identity);
}

void releaseInput(const std::string& path) { protectedInputs().erase(identityOf(path).value_or("")); }

void requireNotInput(const std::string& path, const std::string& origin) {
  const std::optional<std::string> identity = identityOf(path == "-" ? "./-" : path);
  if (identity && protectedInputs().contains(*identity))
    throw Error(origin, inQuotes(path) + " is one of the files being read; give the output another name");
}

}  // namespace feelsim
