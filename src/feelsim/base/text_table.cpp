#include "feelsim/base/text_table.hpp"

#include <algorithm>

#include "feelsim/base/text.hpp"

namespace feelsim {

void TextTable::addColumn(const std::string& heading, Align align) {
  headings_.push_back(heading);
  aligns_.push_back(align);
  widths_.push_back(displayWidth(heading));
}

void TextTable::fit(const std::vector<std::string>& cells) {
  for (std::size_t i = 0; i < cells.size(); ++i) widths_[i] = std::max(widths_[i], displayWidth(cells[i]));
}

void TextTable::writeRow(TextSink& out, const std::vector<std::string>& cells) const {
  std::string line;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    line += aligns_[i] == Align::left ? padRight(cells[i], widths_[i]) : padLeft(cells[i], widths_[i]);
    line += "  ";
  }
  line.erase(line.find_last_not_of(' ') + 1);
  out << line << "\n";
}

void TextTable::writeAll(TextSink& out, const std::vector<std::vector<std::string>>& rows) {
  for (const auto& row : rows) fit(row);
  writeHeadings(out);
  for (const auto& row : rows) writeRow(out, row);
}

}  // namespace feelsim
