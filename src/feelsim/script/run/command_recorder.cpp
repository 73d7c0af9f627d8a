#include "feelsim/script/run/command_recorder.hpp"

#include <algorithm>

namespace feelsim {

CommandRecorder::CommandRecorder(const Script& script, const SimConfig& config, const Commands* state,
                                 const Frame& frame, Outcome* outcome)
    : script_(&script),
      commands_(&config.keys->commands),
      timing_(config.controller.rules.timing),
      state_(state),
      frame_(&frame),
      outcome_(outcome),
      events_(outcome ? &outcome->commands : &unrecorded_) {}

PressId CommandRecorder::newPressId(const MotionCommand& command) {
  events_->unpressed.push_back({*frame_, command.key});
  if (outcome_) outcome_->presses.emplace_back();
  return static_cast<PressId>(script_->presses.size() + events_->unpressed.size() - 1);
}

void CommandRecorder::entered(Direction direction, Instant now) {
  enteredAt_[direction] = now;
  for (std::size_t i = 0; outcome_ && i < commands_->size(); ++i) {
    const Motion& motion = (*commands_)[i].motion;
    const auto& progress = state_->matching.progress[i];
    if ((*commands_)[i].trigger != Trigger::direction || motion.chargeCount() < 2) continue;
    for (std::size_t step = 0; step < motion.chargeCount(); ++step) {
      // A first charge that does not lead into the second was no attempt at this command.
      const bool isAttempt = step == 0 ? progress.charging && holdsDirection(direction, motion.steps[1])
                                       : progress.later[step - 1].charging;
      if (!isAttempt || holdsDirection(direction, motion.steps[step])) continue;
      if (const std::optional<CommandMiss> miss = findShortCharge(i, step))
        events_->brokenCharges.emplace_back(*frame_, *miss);
    }
  }
}

void CommandRecorder::pressed(const OpenInput& input) {
  for (std::size_t i = 0; outcome_ && i < commands_->size(); ++i) {
    const MotionCommand& command = (*commands_)[i];
    if (command.trigger != Trigger::press || !command.hasButton(input.press.key)) continue;
    // If the other buttons do come, `matched` takes this back.
    const std::optional<CommandMiss> miss = (input.candidates & commandBit(i)) != 0
                                                ? CommandMiss{i, MissKind::buttons, 0, {}, {}}
                                                : findMiss(i, input.since);
    if (miss && (miss->kind != MissKind::buttons || command.buttonCount > 1)) {
      events_->readings[input.press.id].misses.push_back(*miss);
    }
  }
}

void CommandRecorder::waited(PressId id, Instant since) {
  if (outcome_) events_->readings[id].waitedFrom = since;
}

void CommandRecorder::matched(PressId id, std::size_t winner, CommandSet candidates) {
  if (!outcome_) return;
  const MotionCommand& command = (*commands_)[winner];
  CommandReading& reading = events_->readings[id];
  reading.winner = winner;
  reading.matched = candidates;
  reading.listedAs = command.listedAs;
  std::erase_if(reading.misses, [&](const CommandMiss& miss) { return miss.command >= winner; });
  if (command.trigger != Trigger::direction && command.motion.stepCount > 0) enteredAt_ = {};
}

void CommandRecorder::mistimed(std::size_t command, const HeldButton& button, Instant now) {
  const MissKind kind = (*commands_)[command].isTap ? MissKind::overlong : MissKind::brief;
  if (outcome_) events_->readings[button.id].misses.push_back({command, kind, 0, button.since, now});
}

void CommandRecorder::joined(PressId id, std::size_t winner) {
  lastJoined_ = id;
  if (outcome_) events_->readings[id] = {winner, commandBit(winner), true, (*commands_)[winner].listedAs, {}, {}};
}

/// Returns a miss for the last hold of a charge's direction, if there was such a hold and it was too short.
std::optional<CommandMiss> CommandRecorder::findShortCharge(std::size_t command, std::size_t step) const {
  const auto& progress = state_->matching.progress[command];
  const Instant from = step == 0 ? progress.chargeFrom : progress.later[step - 1].from;
  const Instant to = step == 0 ? progress.chargeTo : progress.later[step - 1].to;
  if (from.frame == to.frame || compareAge(from, to, (*commands_)[command].motion.chargeOf(step), timing_.clock) >= 0)
    return std::nullopt;
  return CommandMiss{command, MissKind::charge, step, from, to};
}

std::optional<CommandMiss> CommandRecorder::findMiss(std::size_t command, Instant now) const {
  const Motion& motion = (*commands_)[command].motion;
  const auto& progress = state_->matching.progress[command];
  if (motionComplete(motion, progress, now, timing_)) return CommandMiss{command, MissKind::held, 0, {}, {}};
  // What is more than a second outside the window was no attempt at this command.
  const Duration horizon{motion.within.amount + (motion.within.inFrames ? script_->fps : 1), motion.within.inFrames};
  const auto isRecent = [&](Instant then) { return within(then, now, horizon, timing_); };
  // A recent later charge counts the charges before it as reached, though they may have ended long ago.
  std::size_t reached = 0;
  for (std::size_t step = 1; step < motion.chargeCount() && step <= progress.reached; ++step) {
    if (progress.later[step - 1].to.frame != progress.later[step - 1].from.frame &&
        isRecent(progress.later[step - 1].to))
      reached = step;
  }
  while (reached < progress.reached && isRecent(progress.startedAt[reached])) ++reached;
  const auto wasEntered = [&](Direction step) { return enteredAt_[step] && isRecent(*enteredAt_[step]); };
  if (reached == 0 && std::none_of(motion.steps.begin(), motion.steps.begin() + motion.stepCount, wasEntered)) {
    return std::nullopt;
  }
  if (reached == motion.stepCount) return CommandMiss{command, MissKind::slow, 0, progress.startedAt[reached - 1], now};
  const std::optional<CommandMiss> charge =
      reached < motion.chargeCount() ? findShortCharge(command, reached) : std::nullopt;
  if (charge && isRecent(charge->to)) return charge;
  return CommandMiss{command, MissKind::step, reached, {}, {}};
}

}  // namespace feelsim
