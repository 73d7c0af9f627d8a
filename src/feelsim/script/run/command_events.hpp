// What the command matcher made of a run's presses.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "feelsim/core/commands.hpp"
#include "feelsim/script/input/script.hpp"

namespace feelsim {

enum class MissKind : std::uint8_t { slow, charge, step, buttons, held };

/// A command that a press came close to.
struct CommandMiss {
  std::size_t command = 0;
  MissKind kind = MissKind::step;
  std::size_t step = 0;  ///< The first that was not entered, from 0.
  Instant from;          ///< The whole of a slow motion, or of a short charge.
  Instant to;
};

struct CommandReading {
  std::optional<std::size_t> winner;
  CommandSet matched = 0;  ///< The winner, and those that it was listed before.
  bool joined = false;     ///< It was a further button of the winner, which another press stands for.
  Key listedAs = 0;        ///< The queue action that the winner waits as.
  std::vector<CommandMiss> misses;
  std::optional<Instant> waitedFrom;  ///< If it waited for a command's other buttons.
};

struct CommandEvents {
  std::map<PressId, CommandReading> readings;  ///< Only where there is something to say.

  /// Commands that a direction or a release ended, by their own keys. Their ids go on from the script's last press.
  std::vector<ScriptPress> unpressed;

  const CommandReading* find(PressId id) const {
    const auto found = readings.find(id);
    return found == readings.end() ? nullptr : &found->second;
  }

  ScriptPress press(const Script& script, PressId id) const {
    return id < script.presses.size() ? script.presses[id] : unpressed[id - script.presses.size()];
  }
};

}  // namespace feelsim
