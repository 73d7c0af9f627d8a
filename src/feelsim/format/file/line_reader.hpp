// Text line by line, holding no more than one line.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "feelsim/format/file/text_source.hpp"

namespace feelsim {

class LineReader {
 public:
  explicit LineReader(TextSource& source) : source_(&source) {}

  /// Moves to the next line. False at the end. Throws `Error`.
  bool next();

  /// Without its line end. Valid until `next`.
  std::string_view text() const { return text_; }
  std::uint32_t number() const { return number_; }

  /// The file stops in this line, which may therefore be cut off.
  bool lacksLineEnd() const { return lacksLineEnd_; }

  const std::string& fileName() const { return source_->name(); }
  std::string where(std::uint32_t line) const { return fileName() + ":" + std::to_string(line); }

 private:
  TextSource* source_;
  std::string_view rest_;
  std::string joined_;  ///< A line that spans pieces of the source.
  std::string_view text_;
  std::uint32_t number_ = 0;
  bool lacksLineEnd_ = false;
};

}  // namespace feelsim
