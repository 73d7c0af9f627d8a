// Compares two lines word by word, and shows the place where they part.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace feelsim {

struct WordDifference {
  std::size_t index = 0;  ///< Of the first word that differs.
  std::string golden;     ///< That word. Empty past the end of its line.
  std::string now;
  std::size_t laterChanges = 0;  ///< Among the words that both lines have.
  std::size_t goldenWords = 0;
  std::size_t nowWords = 0;
  std::vector<std::string> excerpt;  ///< Both lines around the word, then a mark under it. Short and printable.
};

/// Empty if the lines differ in nothing but their spacing.
std::optional<WordDifference> diffWords(std::string_view golden, std::string_view now);

}  // namespace feelsim
