// Mutation testing for a suite: each shared value is changed by one step, to see whether any test notices.
#pragma once

#include <functional>

#include "feelsim/analysis/compare/comparison.hpp"
#include "feelsim/analysis/suite/suite.hpp"

namespace feelsim::suite {

/// What came of a change. It is `undecided` if no test notices it and no input was found that would, but the search
/// could not prove that there is none.
enum class Fallout : std::uint8_t { caught, missed, noEffect, undecided };
std::string_view nameOf(Fallout fallout);

struct Change {
  SettingValue value;
  Fallout fallout = Fallout::caught;
  std::string caughtBy = {};
  /// The search for a change that was not caught. For a missed change, it has an input that shows the change.
  compare::Comparison comparison = {};
  Assignments own = {};  ///< What a scenario must set for itself, for that input to show it.
};

/// One end of the range in which all tests pass.
struct RangeEnd {
  SettingValue value;
  bool isOpen = false;  ///< All values that were tried this way pass, so the range may go further.
};

struct SharedValue {
  const Setting* setting = nullptr;
  SettingValue value;
  std::string source;   ///< The file or option that gives the value, or empty for a default or a game's own.
  std::string extends;  ///< The file that the scenarios with this value extend, or empty.
  Assignments layers;   ///< All the settings that those scenarios share.
  Assignments preset;   ///< The preset, if those scenarios all name the same one for themselves.
  double fps = 60;
  bool isCount = false;  ///< The value is a game's number that steps by whole numbers.
  std::vector<Change> changes = {};
  /// The lowest and highest values with which all tests pass. A flag or a choice has no range.
  std::optional<std::array<RangeEnd, 2>> range = {};

  Settings settingsWith(const SettingValue& other, const Assignments& own = {}) const;
};

struct Coverage {
  std::vector<SharedValue> values;
  std::vector<std::string> leftOut;  ///< Each line names a value that was not changed, and says why.
  bool isRangeSampled = false;       ///< The tests are slow, so each step of a range was twice the one before.

  std::size_t count(Fallout fallout) const;
};

struct CoverOptions {
  Assignments overrides;  ///< The settings from the command line.
  Runner* game = nullptr;
  bool gameTakesRules = false;  ///< The game is sent the rules' settings, and may apply them.
  std::function<void(double done)> progress = {};
};

/// Throws `Error` if a test fails as it is, or the game fails.
Coverage cover(const Suite& tests, const CoverOptions& options);

}  // namespace feelsim::suite
