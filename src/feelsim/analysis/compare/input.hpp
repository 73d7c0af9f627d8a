// A short script in a form that is easy to edit: made up at random, and shrunk to what shows something.
#pragma once

#include <functional>

#include "feelsim/analysis/search/random.hpp"
#include "feelsim/script/input/script_builder.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim::compare {

/// The flags that tell the rules something.
inline constexpr FrameFlags ruleFlags = flag::contacts | flag::busy | flag::stopped | flag::reset | flag::bounce;

struct Input {
  KeyNames keys{"jump"};
  double fps = 60;
  std::vector<FrameEntry> frames = {};
  std::shared_ptr<const Level> level = {};

  Script script() const;
  Trial trial(const Settings& settings) const;
};

/// Returns the frame with its presses turned into held keys. However such frames are joined, no key is pressed without
/// coming up first.
FrameEntry withPressesHeld(FrameEntry frame);

/// The flags that a script may have under these settings.
FrameFlags flagsAllowedBy(const Settings& settings);

/// Gives `input` this many frames, in which its keys and these flags come and go at paces of their own.
Input withRandomFrames(Input input, FrameFlags flags, std::size_t count, Random& random);

/// Drops frames, flags and keys for as long as `shows` still holds.
Input shrink(Input input, const std::function<bool(const Input&)>& shows);

}  // namespace feelsim::compare
