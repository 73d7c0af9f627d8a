// Do two settings behave differently? The answer is the shortest input that shows it, or a proof that there is none.
#pragma once

#include "feelsim/analysis/compare/input.hpp"

namespace feelsim::compare {

enum class Verdict : std::uint8_t { different, same, sameWithin, agrees };
std::string_view nameOf(Verdict verdict);

using Sides = std::array<Settings, 2>;

struct Options {
  double fps = 60;
  std::size_t budget = 8'000'000;  ///< The most transitions that the search may try.
  bool comparesKinds = false;
  bool wantsShortest = true;  ///< If false, the first difference that is found will do.
  FrameFlags flags = ruleFlags;
  bool isForPlayer =
      false;  ///< Only the first side's buttons are pressed, and each comes up before it is pressed again.
};

struct Comparison {
  Verdict verdict = Verdict::same;
  /// The input that shows the difference, with no frames if there is none. Its rate is that of the comparison.
  Input input;
  bool isShortest = false;
  std::string bound;                     ///< The scripts that were searched, if not all were.
  std::vector<std::string> notCompared;  ///< The settings that differ and were not searched.
  std::size_t states = 0;
  std::size_t transitions = 0;
};

/// Compares two settings. Both must be able to run a script at `options.fps`.
Comparison compareSettings(Sides sides, const Options& options);

/// Returns jump, the listed actions and the commands' buttons, with `spare` more keys for those that no list names.
KeyNames keysOf(const Sides& sides, std::size_t spare);

/// Returns the keys that a player can press. An action that only a chain leads to has no key.
KeyNames buttonsOf(const Settings& settings);

/// What `run` would print for the input, with the `kinds` line if asked, and in a world with the `path` line.
std::string traceOn(const Input& input, const Settings& settings, bool withKinds);

/// Tries `count` random inputs with the keys, rate and level of `blank`. Returns the first on which the two sides
/// differ, shrunk.
std::optional<Input> sampleDifference(const Input& blank, const Sides& sides, const Options& options, int count);

/// Finds the first press that fired differently in two runs of the built-in rules. Failing that, it finds the first
/// that fired as another kind of jump.
std::optional<PressId> firstChangedPress(const Trial& trial, const Outcome& one, const Outcome& other);

/// The first action that only one of the two outcomes has.
std::optional<ActionEvent> firstChangedAction(const Outcome& one, const Outcome& other);

}  // namespace feelsim::compare
