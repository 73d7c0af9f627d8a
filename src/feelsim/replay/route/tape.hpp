// A route's inputs as the buttons that are held on each frame, which is the easiest form to edit.
#pragma once

#include <cstdint>
#include <vector>

#include "feelsim/script/input/script.hpp"

namespace feelsim::route {

/// A bit for each key of a list that begins with jump, left and right.
using Buttons = std::uint32_t;
using Tape = std::vector<Buttons>;

inline constexpr std::size_t mostButtons = 32;
inline constexpr Buttons jumpButton = 1;
inline constexpr Buttons leftButton = 2;
inline constexpr Buttons rightButton = 4;
inline constexpr Buttons sideButtons = leftButton | rightButton;

constexpr Buttons buttonOf(std::size_t key) { return Buttons{1} << key; }
constexpr Buttons buttonToward(double dx) { return dx < 0 ? leftButton : rightButton; }

/// Returns -1 for left, 1 for right, and 0 for both or neither.
constexpr int sideOf(Buttons held) { return ((held & rightButton) != 0 ? 1 : 0) - ((held & leftButton) != 0 ? 1 : 0); }

/// Splits a set into its single buttons.
std::vector<Buttons> eachButtonOf(Buttons set);

/// Converts a script to a tape, and adds its new keys to `keys`. Throws `BadValue` past `mostButtons` keys.
Tape tapeOf(const Script& script, KeyNames& keys);

Script scriptOf(const Tape& tape, const KeyNames& keys, double fps);

/// Returns the frames from `begin` to just before `end`. Past the tape's end, its last frame repeats.
Tape cut(const Tape& tape, std::size_t begin, std::size_t end);

Tape joined(Tape first, const Tape& second);

/// Sets or clears the buttons from frame `begin` to just before `end`, as far as the tape goes.
void hold(Tape& tape, std::size_t begin, std::size_t end, Buttons buttons, bool isDown);

/// One thing that a player does: presses or lets go of jump, or changes the other buttons.
struct Input {
  Frame frame = 0;
  Buttons changed = 0;
};

/// Returns the tape's inputs from frame `begin` to just before `end`.
std::vector<Input> inputsOf(const Tape& tape, std::size_t begin = 1, std::size_t end = SIZE_MAX);

/// The frame on which any of these buttons next changes, or the tape's length.
Frame nextChange(const Tape& tape, Frame after, Buttons buttons);

/// Returns the tape with one input `by` frames later. A press of jump keeps its length, and setting off from rest
/// carries all that follows with it. The result is empty if the input would pass another change of the same buttons.
Tape withInputMoved(const Tape& tape, const Input& input, int by);

}  // namespace feelsim::route
