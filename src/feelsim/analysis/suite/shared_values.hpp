// Which values `cover` changes, and which scenarios each change reaches.
#pragma once

#include "feelsim/analysis/suite/cover.hpp"

namespace feelsim::suite {

struct Subject {
  SharedValue shared;
  std::vector<const Test*> tests;
};

/// Returns the values to change, each with the tests that it reaches. `about` describes the game, if there is one.
/// Values that cannot be changed are added to `leftOut`.
std::vector<Subject> subjectsOf(const Suite& tests, const CoverOptions& options, const GameAbout& about,
                                std::vector<std::string>& leftOut);

}  // namespace feelsim::suite
