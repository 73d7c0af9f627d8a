#include "feelsim/format/file/files.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <system_error>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "feelsim/base/error.hpp"
#include "feelsim/format/file/drafts.hpp"
#include "feelsim/format/file/protected_inputs.hpp"

namespace feelsim {
namespace {

namespace fs = std::filesystem;
using NativeName = const fs::path::value_type*;

#ifdef _WIN32
bool mayWrite(const fs::path& path) { return _waccess(path.c_str(), 2) == 0; }
bool syncToDisk(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }
void removeNative(NativeName name) { _wunlink(name); }
bool standsForStream(const fs::path& path) { return path == "NUL" || path == "nul" || path == "CON" || path == "con"; }
#else
bool mayWrite(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }
void removeNative(NativeName name) { unlink(name); }

// Some file systems cannot sync at all, which is no reason to refuse them.
bool syncToDisk(std::FILE* stream) { return fsync(fileno(stream)) == 0 || errno == EINVAL || errno == ENOTSUP; }

// Whether the path names an open stream. Such a path may lead to a regular file, but the shell holds that open.
bool standsForStream(const fs::path& path) {
  return path == "/dev/stdout" || path == "/dev/stderr" || path.parent_path() == "/dev/fd" ||
         path.parent_path() == "/proc/self/fd";
}
#endif

// The names of the open hidden files. The list is fixed and lock-free, because a signal handler reads it.
std::array<std::atomic<NativeName>, 16> openDrafts{};

void swapOpenDraft(NativeName before, NativeName after) {
  for (std::atomic<NativeName>& slot : openDrafts) {
    NativeName expected = before;
    if (slot.compare_exchange_strong(expected, after)) return;
  }
}

std::string adviceOnWriting(std::error_code reason) {
  if (reason == std::errc::no_space_on_device) return "free some space and try again";
  if (reason == std::errc::no_such_file_or_directory) return "create its folder first";
  if (reason == std::errc::is_a_directory) return "give the name of a file";
  if (reason == std::errc::permission_denied) return "check the permissions of the file and its folder";
  return "check that it can be written to";
}

[[noreturn]] void failToWrite(const std::string& name, std::error_code reason = {errno, std::generic_category()}) {
  throw Error(name, "cannot write: " + reason.message() + "; " + adviceOnWriting(reason));
}

void writeAll(std::FILE* stream, std::string_view text, const std::string& name) {
  if (!text.empty() && std::fwrite(text.data(), 1, text.size(), stream) != text.size()) failToWrite(name);
}

/// Follows links to the file to replace, so that a link to it stays a link. The file need not exist.
fs::path followLinks(const fs::path& path) {
  fs::path target = path;
  for (int hops = 0; hops < 40; ++hops) {
    std::error_code failure;
    if (!fs::is_symlink(fs::symlink_status(target, failure))) return target;
    target = target.parent_path() / fs::read_symlink(target, failure);
    if (failure) failToWrite(pathText(path), failure);
  }
  failToWrite(pathText(path), std::make_error_code(std::errc::too_many_symbolic_link_levels));
}

}  // namespace

fs::path pathFromText(std::string_view utf8) {
#ifdef _WIN32
  return {std::u8string(utf8.begin(), utf8.end())};
#else
  return {utf8};
#endif
}

std::string pathText(const fs::path& path) {
#ifdef _WIN32
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
#else
  return path.string();
#endif
}

std::string pathFromFolder(const std::filesystem::path& folder, const std::string& file) {
  return pathText(std::filesystem::proximate(pathFromText(file), std::filesystem::absolute(folder)));
}

std::FILE* openFile(const fs::path& path, const char* mode) {
  std::string binary = mode;
  if (binary.find('b') == std::string::npos) binary.insert(std::min<std::size_t>(1, binary.size()), 1, 'b');
#ifdef _WIN32
  return _wfopen(path.c_str(), std::wstring(binary.begin(), binary.end()).c_str());
#else
  return std::fopen(path.c_str(), binary.c_str());
#endif
}

std::string withoutDeviceName(std::string fileName) {
  const std::size_t end = std::min(fileName.find('.'), fileName.size());
  const std::string stem = asciiLower(trim(std::string_view(fileName).substr(0, end)));
  const bool isPort =
      stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && stem[3] >= '0' && stem[3] <= '9';
  if (isPort || isOneOf(stem, {"con", "prn", "aux", "nul"})) fileName.insert(end, "_");
  return fileName;
}

void makeFoldersFor(const fs::path& file) {
  std::error_code failure;
  if (file.has_parent_path()) fs::create_directories(file.parent_path(), failure);
  if (failure) failToWrite(pathText(file), failure);
}

void StreamSink::write(std::string_view text) { writeAll(stream_, text, name_); }

void StreamSink::flush() {
  if (std::fflush(stream_) != 0) failToWrite(name_);
}

AtomicFile::AtomicFile(fs::path path, std::string origin)
    : path_(std::move(path)), name_(pathText(path_)), origin_(std::move(origin)) {
  if (path_.empty()) throw Error("\"\"", "cannot write: the name is empty; give the name of a file");
  std::error_code ignored;
  const fs::file_status old = fs::status(path_, ignored);
  if (fs::is_directory(old)) failToWrite(name_, std::make_error_code(std::errc::is_a_directory));
  if (standsForStream(path_) || (fs::exists(old) && !fs::is_regular_file(old))) {
    stream_ = openFile(path_, "a");
    if (!stream_) failToWrite(name_);
    return;
  }
  requireNotInput(name_, origin_);
  // A rename would replace a read-only file too, against its owner's wish.
  if (fs::exists(old) && !mayWrite(path_)) failToWrite(name_);
  path_ = followLinks(path_);
  stream_ = createDraft(path_.parent_path(), draft_);
  if (!stream_) failToWrite(name_);
  swapOpenDraft(nullptr, draft_.c_str());
  if (fs::exists(old)) fs::permissions(draft_, old.permissions(), ignored);
}

AtomicFile::~AtomicFile() {
  if (stream_) std::fclose(stream_);
  if (draft_.empty()) return;
  removeNative(draft_.c_str());
  swapOpenDraft(draft_.c_str(), nullptr);
}

void AtomicFile::write(std::string_view text) { writeAll(stream_, text, name_); }

void AtomicFile::commit() {
  if (std::fflush(stream_) != 0 || (!draft_.empty() && !syncToDisk(stream_))) failToWrite(name_);
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) failToWrite(name_);
  if (draft_.empty()) return;
  // Check again, since an output may be opened before the inputs are.
  requireNotInput(name_, origin_);
  std::error_code failure;
  fs::rename(draft_, path_, failure);
  if (failure) failToWrite(name_, failure);
  swapOpenDraft(draft_.c_str(), nullptr);
  draft_.clear();
}

void AtomicFile::abandonAll() {
  for (std::atomic<NativeName>& slot : openDrafts) {
    if (NativeName name = slot.exchange(nullptr)) removeNative(name);
  }
}

void replaceFile(const fs::path& path, std::string_view text) {
  AtomicFile file(path);
  file << text;
  file.commit();
}

}  // namespace feelsim
