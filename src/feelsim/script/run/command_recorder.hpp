// Listens to the command matcher, and notes which commands matched and which nearly did.
#pragma once

#include <array>
#include <optional>

#include "feelsim/script/run/runner.hpp"
#include "feelsim/sim/state.hpp"

namespace feelsim {

class CommandRecorder {
 public:
  /// Without an `outcome`, the recorder only numbers the commands that have no press. `state` is null where there are
  /// no commands, and `frame` is the loop's own counter.
  CommandRecorder(const Script& script, const SimConfig& config, const Commands* state, const Frame& frame,
                  Outcome* outcome);

  Frame pressedOn(PressId id) const { return events_->press(*script_, id).frame; }
  bool hasJustJoined(PressId id) const { return lastJoined_ == id; }
  void forgetDirections() { enteredAt_ = {}; }

  PressId newPressId(const MotionCommand& command);
  void entered(Direction direction, Instant now);
  void pressed(const OpenInput& input);
  void waited(PressId id, Instant since);
  void matched(PressId id, std::size_t winner, CommandSet candidates);
  void joined(PressId id, std::size_t winner);
  void mistimed(std::size_t command, const HeldButton& button, Instant now);

 private:
  std::optional<CommandMiss> findMiss(std::size_t command, Instant now) const;
  std::optional<CommandMiss> findShortCharge(std::size_t command, std::size_t step) const;

  const Script* script_;
  const std::vector<MotionCommand>* commands_;
  Timing timing_;
  const Commands* state_;
  const Frame* frame_;
  Outcome* outcome_;
  CommandEvents unrecorded_;
  CommandEvents* events_;
  std::optional<PressId> lastJoined_;
  /// When each direction was last entered, since a motion was spent.
  std::array<std::optional<Instant>, 10> enteredAt_{};
};

}  // namespace feelsim
