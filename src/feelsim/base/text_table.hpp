// Text laid out for a terminal: rows of aligned columns, and wrapped paragraphs.
#pragma once

#include <string>
#include <vector>

#include "feelsim/base/text_sink.hpp"

namespace feelsim {

/// Widths are set before the first row is written, so that rows can stream.
class TextTable {
 public:
  enum class Align { left, right };

  void addColumn(const std::string& heading, Align align);

  /// Widens the columns to hold `cells`.
  void fit(const std::vector<std::string>& cells);

  void writeHeadings(TextSink& out) const { writeRow(out, headings_); }
  void writeRow(TextSink& out, const std::vector<std::string>& cells) const;

  /// Fits all `rows`, and writes them under the headings.
  void writeAll(TextSink& out, const std::vector<std::vector<std::string>>& rows);

 private:
  std::vector<std::string> headings_;
  std::vector<Align> aligns_;
  std::vector<std::size_t> widths_;
};

/// Writes sentences broken at spaces. The first line starts with `lead`, and the others with as many spaces. A word is
/// never broken.
void writeParagraph(TextSink& out, std::string_view lead, std::string_view text, std::size_t width);

}  // namespace feelsim
