// Seeded scripts and settings for property tests. A seed gives the same values on every platform.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "feelsim/script/input/script_builder.hpp"
#include "feelsim/script/settings/settings.hpp"

namespace feelsim::test {

/// The standard distributions differ between libraries, so a failing seed would not travel.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// Both ends included.
  int between(int low, int high);
  bool chance(int percent) { return between(0, 99) < percent; }

  template <class Value>
  Value pick(std::initializer_list<Value> values) {
    return values.begin()[between(0, static_cast<int>(values.size()) - 1)];
  }

 private:
  std::uint64_t state_;
};

struct ScriptShape {
  int frames = 120;
  bool actions = true;        ///< Presses of left, right and attack besides jump.
  bool interruptions = true;  ///< Paused, frozen and reset frames.
  bool unevenFrames = true;   ///< Some scripts get frames of varying length.
};

/// One entry a frame, each with its time, for a test that edits them before `scriptOf`.
std::vector<FrameEntry> randomFrames(Random& random, const ScriptShape& shape = {});

/// Keys 1, 2 and 3 are left, right and attack.
Script scriptOf(const std::vector<FrameEntry>& frames, double fps = 60);

inline Script randomScript(Random& random, const ScriptShape& shape = {}) {
  return scriptOf(randomFrames(random, shape));
}

/// Varies every rule. `shift` and `tickRate` stay off.
Settings randomSettings(Random& random);

}  // namespace feelsim::test
