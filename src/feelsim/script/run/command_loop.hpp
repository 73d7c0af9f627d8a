// The commands' part in the frame loop: it steps the controller with the matcher, and notes what the matcher saw.
#pragma once

#include <array>
#include <optional>

#include "feelsim/core/command_controller.hpp"
#include "feelsim/script/input/directions.hpp"
#include "feelsim/script/run/frame_loop.hpp"

namespace feelsim {

class CommandLoop {
 public:
  /// With an `outcome`, it also records there which commands matched and which nearly did.
  CommandLoop(const Script& script, const Settings& settings, const KeyRoles& roles, Outcome* outcome);

  template <class Report>
  Decision step(const ControllerConfig& config, SimController& controller, const ControllerInput<Keys>& input,
                Frame frame, FrameFlags flags, const Report& report) {
    frame_ = frame;
    if (dropCause(input.buttons) != DropCause::none) enteredAt_ = {};
    const CommandInput directions{keys_.in(input.buttons.held), (flags & flag::facingLeft) != 0};
    return stepCommandController(config, config_, controller, state_, input, directions, report, *this);
  }

  template <class Report>
  void finish(SimController& controller, const Report& report) {
    finishCommandController(controller, state_, report);
  }

  /// Buttons pressed together count as one press, and so does a command that has none.
  void count(Metrics& metrics, const PressReport& report, Frame frame, Instant now) const {
    if (report.press.key != jumpKey && report.fate == Fate::replaced) return;
    metrics.count(report, events_->press(*script_, report.press.id).frame, frame, now);
  }

  // The matcher's listener.
  PressId newPressId(const MotionCommand& command);
  void entered(Direction direction, Instant now) { enteredAt_[direction] = now; }
  void pressed(const OpenInput& input);
  void waited(PressId id, Instant since);
  void matched(PressId id, std::size_t winner, CommandSet candidates);
  void joined(PressId id, std::size_t winner);

 private:
  std::optional<CommandMiss> findMiss(std::size_t command, Instant now) const;

  const Script* script_;
  CommandConfig config_;
  Timing timing_;
  DirectionKeys keys_;
  Outcome* outcome_;
  CommandEvents unrecorded_;
  CommandEvents* events_;
  Frame frame_ = 0;
  std::array<std::optional<Instant>, 10> enteredAt_{};  ///< By direction, since the last motion was spent.
  CommandControllerState<CommandState<maxCommands, maxMotionSteps, 16>> state_;
};

}  // namespace feelsim
