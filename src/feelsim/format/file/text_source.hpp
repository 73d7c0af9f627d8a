// The one way that text comes in. Whatever the file's encoding and line ends, readers see UTF-8 with LF.
#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace feelsim {

class TextSource {
 public:
  /// Opens one of the command's inputs, which no output can then replace. "-" is standard input. Throws `Error`.
  static TextSource open(const std::string& path);

  /// Opens a file like `open`, but only to look into it: an output may replace it afterwards.
  static TextSource inspect(const std::string& path);

  /// `bytes` must outlive the source.
  static TextSource fromMemory(std::string name, std::string_view bytes);

  const std::string& name() const { return name_; }

  /// Returns the next piece of text, which is valid until the next call and empty at the end. Throws `Error`.
  std::string_view next();

  /// What `next` will return.
  std::string_view peek();

 private:
  enum class Encoding { unknown, utf8, utf16Little, utf16Big };
  struct Closer {
    void operator()(std::FILE* file) const;
  };

  TextSource() = default;
  bool readBytes();
  void detectEncoding();
  void decodeUtf16();
  void normaliseLineEnds();

  std::string name_;
  std::unique_ptr<std::FILE, Closer> file_;
  std::string_view memory_;
  std::uint64_t bytesRead_ = 0;
  Encoding encoding_ = Encoding::unknown;
  std::string bytes_;  ///< Read but not decoded yet.
  std::string text_;
  bool afterReturn_ = false;
  bool peeked_ = false;
};

/// Throws `Error`.
std::string readWholeText(TextSource source);

}  // namespace feelsim
