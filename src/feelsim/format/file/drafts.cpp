#include "feelsim/format/file/drafts.hpp"

#include <cerrno>
#include <charconv>
#include <chrono>
#include <set>

#include "feelsim/format/file/files.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <windows.h>
#else
#include <unistd.h>

#include <csignal>
#endif

namespace feelsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draftPrefix = ".feelsim-";

#ifdef _WIN32
int ownProcess() { return _getpid(); }

bool isRunning(int process) {
  const HANDLE handle = OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(process));
  if (handle == nullptr) return GetLastError() == ERROR_ACCESS_DENIED;
  const bool running = WaitForSingleObject(handle, 0) == WAIT_TIMEOUT;
  CloseHandle(handle);
  return running;
}

// The C library's files cannot be removed while they are open, which is when a signal finds them.
std::FILE* openNew(const fs::path& path) {
  const HANDLE handle = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                                    CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (handle != INVALID_HANDLE_VALUE)
    return _fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(handle), _O_BINARY), "wb");
  switch (GetLastError()) {
    case ERROR_FILE_EXISTS: errno = EEXIST; break;
    case ERROR_PATH_NOT_FOUND: errno = ENOENT; break;
    case ERROR_DISK_FULL: errno = ENOSPC; break;
    default: errno = EACCES;
  }
  return nullptr;
}
#else
int ownProcess() { return getpid(); }
bool isRunning(int process) { return kill(process, 0) == 0 || errno == EPERM; }
std::FILE* openNew(const fs::path& path) { return std::fopen(path.c_str(), "wbx"); }
#endif

/// The process that a draft's name tells of, or 0 for any other name.
int writerOf(std::string_view name) {
  if (!name.starts_with(draftPrefix) || !name.ends_with(".tmp")) return 0;
  int process = 0;
  const char* end = std::from_chars(name.data() + draftPrefix.size(), name.data() + name.size(), process).ptr;
  return *end == '-' ? process : 0;
}

bool isStaleDraft(const fs::path& file) {
  const int writer = writerOf(pathText(file.filename()));
  if (writer <= 0) return false;
  // Process numbers are used again: by this very program in a container, or by another that runs for long.
  std::error_code failure;
  const auto age = fs::file_time_type::clock::now() - fs::last_write_time(file, failure);
  return writer == ownProcess() || !isRunning(writer) || (!failure && age > std::chrono::hours(24 * 7));
}

}  // namespace

void removeStaleDrafts(const fs::path& folder) {
  static std::set<fs::path> tidied;
  std::error_code failure;
  const fs::path real = fs::canonical(folder.empty() ? "." : folder, failure);
  if (failure || !tidied.insert(real).second) return;
  for (fs::directory_iterator entry(real, failure); !failure && entry != fs::directory_iterator();
       entry.increment(failure)) {
    std::error_code ignored;
    if (isStaleDraft(entry->path())) fs::remove(entry->path(), ignored);
  }
}

std::FILE* createDraft(const fs::path& folder, fs::path& path) {
  removeStaleDrafts(folder);
  static unsigned count = 0;
  while (true) {
    // It leaves out the file's own name, which may already be as long as a name can be.
    path = folder / (std::string(draftPrefix) + std::to_string(ownProcess()) + '-' + std::to_string(count++) + ".tmp");
    if (std::FILE* stream = openNew(path); stream != nullptr || errno != EEXIST) return stream;
  }
}

}  // namespace feelsim
