// Paths as UTF-8 text, and writing that never fails in silence or leaves half a file.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "feelsim/base/text_sink.hpp"

namespace feelsim {

std::filesystem::path pathFromText(std::string_view utf8);

/// Returns the path as UTF-8, with forward slashes on every platform.
std::string pathText(const std::filesystem::path& path);

/// Returns the path by which a scenario in `folder` must name `file`. The folder need not exist yet.
std::string pathFromFolder(const std::filesystem::path& folder, const std::string& file);

/// Calls `fopen` in binary mode, for any path. Returns null on failure, with `errno` set.
std::FILE* openFile(const std::filesystem::path& path, const char* mode);

/// Adds an underscore to a name such as CON, which Windows keeps for a device whatever its ending. It does so on every
/// system, since the file may be checked out on Windows.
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

  /// Removes the hidden file of every `AtomicFile` that is still open. Safe in a signal handler.
  static void abandonAll();

 private:
  std::filesystem::path path_;
  std::string name_;  ///< The path as the user gave it, for messages.
  std::string origin_;
  std::filesystem::path draft_;
  std::FILE* stream_ = nullptr;
};

/// Writes `text` as an `AtomicFile`. Throws `Error`.
void replaceFile(const std::filesystem::path& path, std::string_view text);

}  // namespace feelsim
