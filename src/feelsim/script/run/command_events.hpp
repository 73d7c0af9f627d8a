// What the command matcher made of a run's presses.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "feelsim/core/commands.hpp"
#include "feelsim/script/input/script.hpp"

namespace feelsim {

enum class MissKind : std::uint8_t { slow, charge, step, buttons, held, brief, overlong };

/// A command that a press came close to.
struct CommandMiss {
  std::size_t command = 0;
  MissKind kind = MissKind::step;
  std::size_t step = 0;  ///< The first step that was not entered or charged, counted from 0.
  Instant from;          ///< With `to`, spans a slow motion, a short charge, or a mistimed button's hold.
  Instant to;
};

struct CommandReading {
  std::optional<std::size_t> winner;
  CommandSet matched = 0;  ///< The winner, and the commands listed after it that also matched.
  bool joined = false;     ///< The press was a further button of the winner, which another press stands for.
  Key listedAs = 0;        ///< The queue action that the winner waits as.
  std::vector<CommandMiss> misses;
  std::optional<Instant> waitedFrom;  ///< When the press began to wait for a command's other buttons.
};

struct CommandEvents {
  std::map<PressId, CommandReading> readings;  ///< Only presses with something to report have an entry.

  /// The repeats, and the commands that no press ended, each under its own key. A repeat has no reading. Their ids go
  /// on from the script's last press.
  std::vector<ScriptPress> unpressed;

  /// The frames on which a command of several charges was broken off. They are listed here because a command that ends
  /// on a direction has no press to attach the miss to.
  std::vector<std::pair<Frame, CommandMiss>> brokenCharges;

  const CommandReading* find(PressId id) const {
    const auto found = readings.find(id);
    return found == readings.end() ? nullptr : &found->second;
  }

  bool isJoined(PressId id) const { return find(id) != nullptr && find(id)->joined; }
  bool isRepeat(const Script& script, PressId id) const { return id >= script.presses.size() && find(id) == nullptr; }

  /// The id of the repeat or the command that this key got on this frame without a press.
  std::optional<PressId> findUnpressed(const Script& script, Key key, Frame frame) const {
    for (std::size_t i = 0; i < unpressed.size(); ++i) {
      if (unpressed[i].key == key && unpressed[i].frame == frame)
        return static_cast<PressId>(script.presses.size() + i);
    }
    return std::nullopt;
  }

  ScriptPress press(const Script& script, PressId id) const {
    return id < script.presses.size() ? script.presses[id] : unpressed[id - script.presses.size()];
  }
};

}  // namespace feelsim
