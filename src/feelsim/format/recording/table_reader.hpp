// Reads a table as games and spreadsheets save it, a row at a time.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "feelsim/format/file/line_reader.hpp"

namespace feelsim {

/// How well a line's cells would do as the header.
struct HeaderFit {
  std::size_t knownNames = 0;
  bool complete = false;
};

class TableReader {
 public:
  using JudgeHeader = std::function<HeaderFit(const std::vector<std::string>&)>;

  /// Finds the separator, and the header below any notes. Failing a complete header, it takes the likeliest line,
  /// so that the caller can say what is missing from it. Throws `Error`.
  TableReader(TextSource& source, const JudgeHeader& judge);

  const std::vector<std::string>& header() const { return header_; }
  std::string whereHeader() const { return lines_.where(headerLine_); }

  /// Moves to the next row that has something in it. False at the end. Throws `Error`.
  bool next();

  /// Trimmed and unquoted. Empty past the end of a short row.
  std::string_view cell(std::size_t column) const {
    return column < cells_.size() ? cells_[column] : std::string_view();
  }
  std::size_t cellCount() const { return cells_.size(); }

  std::string whereRow() const { return lines_.where(rowLine_); }
  std::string whereCell(std::size_t column) const;

  /// The file stops in this row, with no line end.
  bool lacksLineEnd() const { return lines_.lacksLineEnd(); }

  /// It also stops inside quotes, or with fewer cells than any row before.
  bool isCutOff() const { return isCutOff_; }

 private:
  enum class Quote { outside, open, closed, misplaced };

  HeaderFit tryAsHeader(const JudgeHeader& judge, HeaderFit best);
  bool nextFilledLine();
  Quote splitLine(char separator, Quote quote);
  void readRow();
  bool isFiller() const;

  LineReader lines_;
  std::string separators_ = ",;\t";
  char separator_ = ',';
  std::vector<std::string> header_;
  std::uint32_t headerLine_ = 1;
  std::vector<std::string> cells_;
  std::uint32_t rowLine_ = 0;
  std::size_t fewestCells_ = 0;
  bool lineWaits_ = false;  ///< The search for the header has read the first row's line.
  bool isCutOff_ = false;
};

}  // namespace feelsim
