// Paths as UTF-8 text, and writing that never fails in silence or leaves half a file.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "feelsim/base/text_sink.hpp"

namespace feelsim {

std::filesystem::path pathFromText(std::string_view utf8);

/// With forward slashes on every platform.
std::string pathText(const std::filesystem::path& path);

/// `file` as a scenario in `folder` must name it. The folder need not exist yet.
std::string pathFromFolder(const std::filesystem::path& folder, const std::string& file);

/// `fopen` in binary mode, for any path. Null on failure, with `errno` set.
std::FILE* openFile(const std::filesystem::path& path, const char* mode);

/// For a file that is named after a level or a title. Windows keeps names such as CON for devices, with any ending, so
/// those get an underscore. That is so on every system, since the file may be checked out on Windows.
std::string withoutDeviceName(std::string fileName);

/// Makes the folders that `file` goes in. Throws `Error`.
void makeFoldersFor(const std::filesystem::path& file);

/// Writes to a stream that it does not own. Call `flush` at the end, or a failure may go unseen.
class StreamSink : public TextSink {
 public:
  StreamSink(std::FILE* stream, std::string name) : stream_(stream), name_(std::move(name)) {}
  void write(std::string_view text) override;
  void flush();

 private:
  std::FILE* stream_;
  std::string name_;
};

/// A file that is replaced whole on `commit`, or not at all. The text waits in a hidden file beside it.
/// A device or a pipe cannot be replaced, so it is written directly. A file that the program has opened as an input is
/// refused with an `Error`.
class AtomicFile : public TextSink {
 public:
  /// `origin` is the option that named the file, for messages.
  explicit AtomicFile(std::filesystem::path path, std::string origin = "feelsim");
  ~AtomicFile() override;
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view text) override;
  void commit();

  /// Removes the hidden files of all that are still open. Safe in a signal handler.
  static void abandonAll();

 private:
  std::filesystem::path path_;
  std::string name_;  ///< As the user gave it, for messages.
  std::string origin_;
  std::filesystem::path draft_;
  std::FILE* stream_ = nullptr;
};

/// Writes `text` as an `AtomicFile`. Throws `Error`.
void replaceFile(const std::filesystem::path& path, std::string_view text);

}  // namespace feelsim
