// Which values `cover` changes, and which scenarios each change reaches.
#pragma once

#include "feelsim/analysis/suite/cover.hpp"

namespace feelsim::suite {

struct Subject {
  SharedValue shared;
  std::vector<const Test*> tests;
};

/// `about` is the game's, if there is one. What cannot be changed is added to `leftOut`.
std::vector<Subject> subjectsOf(const Suite& tests, const CoverOptions& options, const GameAbout& about,
                                std::vector<std::string>& leftOut);

}  // namespace feelsim::suite
