#include "feelsim/format/recording/table_reader.hpp"

#include <algorithm>

#include "feelsim/base/error.hpp"
#include "feelsim/base/limits.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

constexpr std::uint32_t linesSearchedForHeader = 1'000;

bool isEmptyCell(const std::string& cell) { return cell.empty(); }

/// Spreadsheets and web pages pad with no-break spaces too.
void trimCell(std::string& cell) {
  constexpr std::string_view noBreakSpace = "\xC2\xA0";
  std::string_view kept = trim(cell);
  while (kept.starts_with(noBreakSpace)) kept = trim(kept.substr(noBreakSpace.size()));
  while (kept.ends_with(noBreakSpace)) kept = trim(kept.substr(0, kept.size() - noBreakSpace.size()));
  if (kept.size() != cell.size()) cell = std::string(kept);
}

/// The character that a line such as `sep=;` names, or zero.
char declaredSeparator(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(1);
  return line.size() > 4 && asciiLower(line.substr(0, 4)) == "sep=" ? line[4] : '\0';
}

}  // namespace

TableReader::TableReader(TextSource& source, const JudgeHeader& judge) : lines_(source) {
  HeaderFit best;
  while (nextFilledLine()) {
    if (const char declared = header_.empty() ? declaredSeparator(lines_.text()) : '\0') {
      separators_ = declared;
      continue;
    }
    best = tryAsHeader(judge, best);
    // A note may list the columns too, so the header is the last of the lines in a row that could be it.
    lineWaits_ = best.complete && headerLine_ != lines_.number();
    if (lineWaits_ || (!best.complete && lines_.number() > linesSearchedForHeader)) break;
  }
  if (header_.empty()) throw Error(lines_.fileName(), "the file is empty; give it a header and a row for each frame");
  fewestCells_ = header_.size();
  while (fewestCells_ > 1 && header_[fewestCells_ - 1].empty()) --fewestCells_;
}

HeaderFit TableReader::tryAsHeader(const JudgeHeader& judge, HeaderFit best) {
  for (const char separator : separators_) {
    splitLine(separator, Quote::outside);
    if (cells_.front().starts_with('#')) cells_.front().erase(0, 1);
    std::for_each(cells_.begin(), cells_.end(), trimCell);
    const HeaderFit fit = judge(cells_);
    const bool isLikelier =
        fit.knownNames > best.knownNames || (best.knownNames == 0 && cells_.size() > header_.size());
    if (!fit.complete && (best.complete || !isLikelier)) continue;
    best = fit;
    header_ = cells_;
    headerLine_ = lines_.number();
    separator_ = separator;
    if (fit.complete) break;
  }
  return best;
}

bool TableReader::nextFilledLine() {
  while (lines_.next()) {
    if (lines_.text().find_first_not_of(" \t,;") != std::string_view::npos) return true;
  }
  return false;
}

/// Starts a row, or carries on with one whose quote is `open`.
TableReader::Quote TableReader::splitLine(char separator, Quote quote) {
  if (quote == Quote::open) {
    cells_.back() += '\n';
  } else {
    cells_.clear();
    cells_.emplace_back();
  }
  char previous = 0;
  for (const char c : lines_.text()) {
    std::string& cell = cells_.back();
    if (quote == Quote::open) {
      if (c == '"') quote = Quote::closed;
      if (c != '"') cell += c;
    } else if (c == separator) {
      if (cells_.size() == limits::columns) {
        throw Error(lines_.where(lines_.number()), "the row is past the limit of 65,536 columns; leave some out");
      }
      cells_.emplace_back();
      quote = Quote::outside;
    } else if (c == '"' && (quote == Quote::closed ? previous == '"' : trim(cell).empty())) {
      if (quote == Quote::closed) cell += '"';
      quote = Quote::open;
    } else if (quote == Quote::outside) {
      cell += c;
    } else if (c != ' ' && c != '\t') {
      return Quote::misplaced;
    }
    previous = c;
  }
  return quote;
}

void TableReader::readRow() {
  rowLine_ = lines_.number();
  Quote quote = splitLine(separator_, Quote::outside);
  while (quote == Quote::open && cells_.back().size() <= limits::lineBytes && lines_.next()) {
    quote = splitLine(separator_, quote);
  }
  const bool endsInQuotes = quote == Quote::open && lines_.number() == rowLine_ && lacksLineEnd();
  if ((quote == Quote::open && !endsInQuotes) || quote == Quote::misplaced) {
    throw Error(whereCell(cells_.size() - 1),
                "the quotes do not pair up; close them at the end of the cell, and double any quote inside it");
  }
  std::for_each(cells_.begin(), cells_.end(), trimCell);
  isCutOff_ = endsInQuotes || (lacksLineEnd() && cells_.size() < fewestCells_);
}

/// An empty row, a comment, a Markdown fence, or the header again, as some loggers repeat it.
bool TableReader::isFiller() const {
  const bool isComment = cells_.front().starts_with("# ") && cells_.size() != header_.size();
  const bool isFence = cells_.size() == 1 && cells_.front() == "```";
  return isComment || isFence || cells_ == header_ || std::all_of(cells_.begin(), cells_.end(), isEmptyCell);
}

bool TableReader::next() {
  do {
    if (!lineWaits_ && !nextFilledLine()) return false;
    lineWaits_ = false;
    readRow();
  } while (isFiller());
  const auto pastHeader = cells_.begin() + static_cast<std::ptrdiff_t>(std::min(cells_.size(), header_.size()));
  if (!std::all_of(pastHeader, cells_.end(), isEmptyCell)) {
    throw Error(whereRow(),
                "the row has " + counted(cells_.size(), "cell") + " and the header has " +
                    std::to_string(header_.size()) +
                    "; name every column, and quote a cell that holds the separator, such as a decimal comma");
  }
  fewestCells_ = std::min(fewestCells_, cells_.size());
  return true;
}

std::string TableReader::whereCell(std::size_t column) const {
  const bool isNamed = column < header_.size() && !header_[column].empty();
  return whereRow() + ": column " + (isNamed ? inQuotes(header_[column]) : std::to_string(column + 1));
}

}  // namespace feelsim
