#include "feelsim/base/text_table.hpp"

#include "feelsim/base/text.hpp"

namespace feelsim {

void writeParagraph(TextSink& out, std::string_view lead, std::string_view text, std::size_t width) {
  const std::vector<std::string_view> words = split(text, " ");
  std::string line = std::string(lead).append(words.front());
  for (auto word = words.begin() + 1; word != words.end(); ++word) {
    if (displayWidth(line) + 1 + displayWidth(*word) > width) {
      out << line << "\n";
      line.assign(lead.size(), ' ');
    } else {
      line += ' ';
    }
    line += *word;
  }
  out << line << "\n";
}

}  // namespace feelsim
