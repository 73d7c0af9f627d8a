#include "feelsim/replay/route/tape.hpp"

#include <algorithm>

#include "feelsim/base/error.hpp"
#include "feelsim/script/input/script_builder.hpp"

namespace feelsim::route {

std::vector<Buttons> eachButtonOf(Buttons set) {
  std::vector<Buttons> buttons;
  for (std::size_t key = 0; key < mostButtons; ++key) {
    if ((set & buttonOf(key)) != 0) buttons.push_back(buttonOf(key));
  }
  return buttons;
}

Tape tapeOf(const Script& script, KeyNames& keys) {
  std::vector<Buttons> buttons;
  for (const std::string& name : script.keyNames) {
    const Key key = addKey(keys, name);
    if (key >= mostButtons) throw BadValue("a route can have 32 keys at most; leave some out");
    buttons.push_back(buttonOf(key));
  }
  Tape tape(script.frameCount());
  HeldCursor cursor(script.heldChanges);
  for (Frame frame = 1; frame < tape.size(); ++frame) {
    const Keys& held = cursor.at(frame);
    for (std::size_t key = 0; key < buttons.size(); ++key) {
      if (held.has(static_cast<Key>(key))) tape[frame] |= buttons[key];
    }
  }
  return tape;
}

Script scriptOf(const Tape& tape, const KeyNames& keys, double fps) {
  ScriptBuilder builder;
  for (Frame frame = 0; frame < tape.size();) {
    FrameEntry entry;
    for (std::size_t key = 0; key < keys.size(); ++key) {
      if ((tape[frame] & buttonOf(key)) != 0) entry.held.push_back(builder.key(keys[key]));
    }
    std::sort(entry.held.begin(), entry.held.end());
    const Frame end = nextChange(tape, frame, ~Buttons{0});
    entry.repeat = end - frame;
    builder.add(entry);
    frame = end;
  }
  return builder.finish(fps);
}

Tape cut(const Tape& tape, std::size_t begin, std::size_t end) {
  Tape part;
  for (std::size_t frame = begin; frame < end; ++frame) part.push_back(tape[std::min(frame, tape.size() - 1)]);
  return part;
}

Tape joined(Tape first, const Tape& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void hold(Tape& tape, std::size_t begin, std::size_t end, Buttons buttons, bool isDown) {
  for (std::size_t frame = begin; frame < std::min(end, tape.size()); ++frame)
    tape[frame] = isDown ? tape[frame] | buttons : tape[frame] & ~buttons;
}

std::vector<Input> inputsOf(const Tape& tape, std::size_t begin, std::size_t end) {
  std::vector<Input> inputs;
  for (std::size_t frame = std::max<std::size_t>(begin, 1); frame < std::min(end, tape.size()); ++frame) {
    const Buttons changed = tape[frame] ^ tape[frame - 1];
    for (const Buttons group : {changed & ~jumpButton, changed & jumpButton}) {
      if (group != 0) inputs.push_back({static_cast<Frame>(frame), group});
    }
  }
  return inputs;
}

Frame nextChange(const Tape& tape, Frame after, Buttons buttons) {
  Frame frame = after + 1;
  while (frame < tape.size() && ((tape[frame] ^ tape[after]) & buttons) == 0) ++frame;
  return frame;
}

Tape withInputMoved(const Tape& tape, const Input& input, int by) {
  constexpr Frame framesAtRest = 10;
  const Frame at = input.frame;
  if (static_cast<int>(at) + by < 1) return {};
  const auto to = static_cast<Frame>(static_cast<int>(at) + by);
  const Frame restBegin = at - std::min(at, framesAtRest);
  if (input.changed != jumpButton && tape[restBegin] == 0 && nextChange(tape, restBegin, ~Buttons{0}) == at) {
    if (to <= restBegin) return {};
    return joined(joined(cut(tape, 0, restBegin), Tape(to - restBegin)), cut(tape, at, tape.size()));
  }
  if (by < 0 && nextChange(tape, to - 1, input.changed) < at) return {};
  const Frame end = nextChange(tape, at, input.changed);
  Tape moved = tape;
  if (input.changed == jumpButton && (tape[at] & jumpButton) != 0) {
    const Frame next = end < tape.size() ? nextChange(tape, end, jumpButton) : end;
    if (to + 1 >= next) return {};
    hold(moved, at, end, jumpButton, false);
    hold(moved, to, next < tape.size() ? std::min(to + end - at, next - 1) : to + end - at, jumpButton, true);
    return moved;
  }
  if (to >= end && end < tape.size()) return {};
  for (Frame frame = std::min(at, to); frame < std::max(at, to) && frame < tape.size(); ++frame)
    moved[frame] ^= input.changed;
  return moved;
}

}  // namespace feelsim::route
