// Mutation testing for a suite: each shared value is changed by one step, to see whether any test notices.
#pragma once

#include <functional>

#include "feelsim/analysis/compare/comparison.hpp"
#include "feelsim/analysis/suite/suite.hpp"

namespace feelsim::suite {

/// A change is `undecided` if no test notices it, no input was found that would, and that is not proved of all inputs.
enum class Fallout : std::uint8_t { caught, missed, noEffect, undecided };
std::string_view nameOf(Fallout fallout);

struct Change {
  SettingValue value;
  Fallout fallout = Fallout::caught;
  std::string caughtBy = {};
  compare::Comparison comparison = {};  ///< If it was not caught. For a missed change it has an input that shows it.
  Assignments own = {};                 ///< What a scenario must set for itself, for that input to show it.
};

/// One end of the range in which all tests pass.
struct RangeEnd {
  SettingValue value;
  bool isOpen = false;  ///< Nothing beyond it was tried.
};

struct SharedValue {
  const Setting* setting = nullptr;
  SettingValue value;
  std::string source;   ///< The file or option that gives it, or empty for a default or a game's own.
  std::string extends;  ///< The file that its scenarios extend, or empty.
  Assignments layers;   ///< All that its scenarios share.
  Assignments preset;   ///< If they all name the same one for themselves.
  double fps = 60;
  bool isCount = false;  ///< For a game's number.
  std::vector<Change> changes = {};
  std::optional<std::array<RangeEnd, 2>> range = {};  ///< A choice has none.

  Settings settingsWith(const SettingValue& other, const Assignments& own = {}) const;
};

struct Coverage {
  std::vector<SharedValue> values;
  std::vector<std::string> leftOut;  ///< Each names a value that was not changed, and says why.
  bool isRangeSampled = false;       ///< The tests are slow, so each step of a range was twice the one before.

  std::size_t count(Fallout fallout) const;
};

struct CoverOptions {
  Assignments overrides;  ///< From the command line.
  Runner* game = nullptr;
  bool gameTakesRules = false;  ///< It is sent the rules' settings, and may apply them.
  std::function<void(double done)> progress = {};
};

/// Throws `Error` if a test fails as it is, or the game fails.
Coverage cover(const Suite& tests, const CoverOptions& options);

}  // namespace feelsim::suite
