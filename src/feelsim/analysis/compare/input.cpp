#include "feelsim/analysis/compare/input.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "feelsim/script/input/retime.hpp"

namespace feelsim::compare {
namespace {

using Frames = std::span<FrameEntry>;

/// Switches a lane on and off at random, and calls `turnOn` for each frame on which it is on. The chance that it goes
/// on in a frame is one of `chances`, in percent.
template <class TurnOn>
void drawLane(Frames frames, const std::array<int, 4>& chances, Random& random, const TurnOn& turnOn) {
  constexpr std::array offChances{4, 15, 50, 100};
  const int on = chances[static_cast<std::size_t>(random.below(4))];
  const int off = offChances[static_cast<std::size_t>(random.below(4))];
  bool isOn = on > 0 && random.below(3) == 0;
  for (FrameEntry& frame : frames) {
    isOn = isOn ? random.below(100) >= off : random.below(100) < on;
    if (isOn) turnOn(frame);
  }
}

/// Tries `edit` on ever shorter stretches of frames, from the end, and keeps each edit after which `shows` holds. Both
/// `edit` and this function return false if they changed nothing.
bool editStretches(Input& input, const std::function<bool(const Input&)>& shows,
                   const std::function<bool(Input&, std::size_t begin, std::size_t end)>& edit) {
  bool hasChanged = false;
  for (std::size_t length = input.frames.size(); length > 0; length = length == 1 ? 0 : (length + 1) / 2) {
    for (std::size_t end = input.frames.size(); end > 0; end -= std::min(end, length)) {
      Input smaller = input;
      if (!edit(smaller, end - std::min(end, length), end) || smaller.frames.empty() || !shows(smaller)) continue;
      input = std::move(smaller);
      hasChanged = true;
    }
  }
  return hasChanged;
}

}  // namespace

Script Input::script() const {
  ScriptBuilder builder;
  for (const std::string& key : keys) builder.key(key);
  for (const FrameEntry& frame : frames) builder.add(frame);
  Script built = builder.finish(fps);
  built.level = level;
  return built;
}

Trial Input::trial(const Settings& settings) const {
  return {retime(std::make_shared<const Script>(script()), settings), settings};
}

FrameEntry withPressesHeld(FrameEntry frame) {
  frame.held.insert(frame.held.end(), frame.presses.begin(), frame.presses.end());
  frame.presses.clear();
  return frame;
}

FrameFlags flagsAllowedBy(const Settings& settings) {
  return settings.tickRate == 0 ? ruleFlags : ruleFlags & ~(flag::stopped | flag::reset);
}

Input withRandomFrames(Input input, FrameFlags flags, std::size_t count, Random& random) {
  input.frames.assign(count, {});
  for (const NamedFlag& named : namedFlags()) {
    if ((flags & named.flag) == 0) continue;
    const std::array chances = named.flag == flag::grounded ? std::array{5, 10, 25, 90} : std::array{0, 0, 2, 10};
    drawLane(input.frames, chances, random, [&](FrameEntry& frame) { frame.flags |= named.flag; });
  }
  for (std::size_t key = 0; key < input.keys.size(); ++key) {
    drawLane(input.frames, {key == jumpKey ? 5 : 0, 10, 30, 100}, random,
             [&](FrameEntry& frame) { frame.held.push_back(static_cast<Key>(key)); });
  }
  return input;
}

Input shrink(Input input, const std::function<bool(const Input&)>& shows) {
  const auto clearLane = [&](const std::function<bool(FrameEntry&)>& clear) {
    return editStretches(input, shows, [&](Input& edited, std::size_t begin, std::size_t end) {
      bool wasOn = false;
      for (FrameEntry& frame : Frames(edited.frames).subspan(begin, end - begin)) wasOn = clear(frame) || wasOn;
      return wasOn;
    });
  };
  for (bool hasChanged = true; hasChanged;) {
    hasChanged = editStretches(input, shows, [](Input& edited, std::size_t begin, std::size_t end) {
      const auto first = edited.frames.begin();
      edited.frames.erase(first + static_cast<std::ptrdiff_t>(begin), first + static_cast<std::ptrdiff_t>(end));
      return true;
    });
    // The rare flags are cleared first, so that the result uses only ground and presses if it can.
    for (FrameFlags bit = std::bit_floor(ruleFlags); bit != 0; bit /= 2) {
      const auto others = static_cast<FrameFlags>(~bit);
      hasChanged |= clearLane([&](FrameEntry& frame) {
        return (std::exchange(frame.flags, static_cast<FrameFlags>(frame.flags & others)) & bit) != 0;
      });
    }
    for (std::size_t key = input.keys.size(); key-- > 0;) {
      hasChanged |= clearLane(
          [&](FrameEntry& frame) { return std::erase(frame.held, key) + std::erase(frame.presses, key) > 0; });
    }
  }
  return input;
}

}  // namespace feelsim::compare
