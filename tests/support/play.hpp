// Short ways to write a script and settings, and to read what the rules made of them.
#pragma once

#include <string>
#include <string_view>

#include "feelsim/script/run/runner.hpp"

namespace feelsim::test {

/// A word a frame, such as "- jump -*2 grounded+left". A word's parts, joined by "+", are flags by name, presses of
/// keys, "_key" for a key that is held, and "@seconds". "-" is an empty frame, and "*N" at the end is `repeat`.
Script scriptFrom(std::string_view frames, double fps = 60);

/// "buffer=3f coyote=0".
Assignments assignmentsFrom(std::string_view text, const std::string& origin = "test");

/// A run of the built-in rules, with its results as words to compare.
struct Play {
  Play(Script script, const Settings& settings);
  explicit Play(std::string_view frames, std::string_view settings = "", double fps = 60);

  std::string trace() const;    ///< "0 1* 2^"
  std::string jumps() const;    ///< "2:ground 7:air"
  std::string actions() const;  ///< "2:left 3:right"
  std::string fates() const;    ///< "expired@3 fired@7", in the order pressed.

  Trial trial;
  Outcome outcome;
};

}  // namespace feelsim::test
