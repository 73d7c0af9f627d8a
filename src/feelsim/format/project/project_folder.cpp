#include "feelsim/format/project/project_folder.hpp"

#include "feelsim/base/error.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/project/golden_files.hpp"

namespace feelsim {
namespace {

bool isNameTaken(const std::filesystem::path& path) {
  std::error_code failed;
  return std::filesystem::exists(std::filesystem::symlink_status(path, failed));
}

void writeProjectFile(const std::filesystem::path& path, std::string_view text) {
  std::error_code failed;
  std::filesystem::create_directories(path.parent_path(), failed);
  if (failed)
    throw Error(pathText(path.parent_path()), "cannot make the folder: " + failed.message() + "; choose another");
  replaceFile(path, text);
}

/// A checkout on Windows may have added them.
std::optional<std::string> withoutReturns(std::optional<std::string> text) {
  if (text) std::erase(*text, '\r');
  return text;
}

}  // namespace

std::filesystem::path ProjectFolder::pathOf(std::string_view name) const { return root_ / pathFromText(name); }

void ProjectFolder::report(std::string_view verb, std::string_view name, std::string_view more) {
  *log_ << verb << printable(pathText(pathOf(name).lexically_normal())) << more << "\n";
}

bool ProjectFolder::create(std::string_view name, std::string_view text) {
  const bool isNew = !isNameTaken(pathOf(name));
  if (isNew) writeProjectFile(pathOf(name), text);
  report(isNew ? "created " : "kept    ", name);
  return isNew;
}

void ProjectFolder::refresh(std::string_view name, std::string_view text) {
  const std::string copy = ".feelsim/" + std::string(name);
  const GoldenFolder files(pathText(root_));
  const bool isNew = !isNameTaken(pathOf(name));
  const std::optional<std::string> now = withoutReturns(files.read(pathFromText(name)));
  const bool isTheUsers = !isNew && now != text && now != withoutReturns(files.read(pathFromText(copy)));
  if (!isTheUsers && now != text) writeProjectFile(pathOf(name), text);
  writeProjectFile(pathOf(copy), text);
  report(isNew         ? "created "
         : isTheUsers  ? "kept    "
         : now == text ? "same    "
                       : "updated ",
         name, isTheUsers ? ", which you changed; a fresh one is in .feelsim" : "");
}

}  // namespace feelsim
