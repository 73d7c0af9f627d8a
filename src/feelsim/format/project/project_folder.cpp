#include "feelsim/format/project/project_folder.hpp"

#include <fstream>

#include "feelsim/base/error.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"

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

std::optional<std::string> ProjectFolder::read(std::string_view name) const {
  std::ifstream file(pathOf(name), std::ios::binary);
  if (std::error_code failed; !file || !std::filesystem::is_regular_file(pathOf(name), failed)) return std::nullopt;
  std::string text(std::istreambuf_iterator<char>(file), {});
  // A checkout on Windows may have added them.
  std::erase(text, '\r');
  return text;
}

void ProjectFolder::refresh(std::string_view name, std::string_view text) {
  const std::string copy = ".feelsim/" + std::string(name);
  const bool isNew = !isNameTaken(pathOf(name));
  const std::optional<std::string> now = read(name);
  const bool isTheUsers = !isNew && (!now || (now != text && now != read(copy)));
  if (!isTheUsers && now != text) writeProjectFile(pathOf(name), text);
  writeProjectFile(pathOf(copy), text);
  report(isNew         ? "created "
         : isTheUsers  ? "kept    "
         : now == text ? "same    "
                       : "updated ",
         name, isTheUsers ? ", which you changed; a fresh one is in .feelsim" : "");
}

}  // namespace feelsim
