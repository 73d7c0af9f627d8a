#include "feelsim/analysis/explain/facts.hpp"

#include <algorithm>
#include <array>

namespace feelsim {
namespace {

/// Returns the span from the last of `contacts` to `frame`, unless a jump, a reset or a loss of the ground came
/// between.
std::optional<FrameSpan> unspentContact(const RunTimeline& run, const FrameSet& contacts, Frame frame) {
  const std::optional<Frame> touched = contacts.lastBefore(frame + 1);
  if (!touched || run.jumps.anyIn(*touched, frame) || run.resets.anyIn(*touched + 1, frame + 1)) return std::nullopt;
  if (&contacts == &run.ground && run.groundLosses.anyIn(*touched, frame + 1)) return std::nullopt;
  return FrameSpan{*touched, frame};
}

/// Returns the shortest span from an unspent contact to an idle frame from `begin` up to `end`. Only one jump press
/// waits at a time, so over all presses this visits each frame once.
std::optional<FrameSpan> nearestContact(const RunTimeline& run, const FrameSet& contacts, Frame begin, Frame end) {
  std::optional<FrameSpan> nearest;
  for (Frame frame = run.idle.next(begin).value_or(end); frame < end; frame = run.idle.next(frame + 1).value_or(end)) {
    const std::optional<FrameSpan> span = unspentContact(run, contacts, frame);
    if (span && (!nearest || run.age(*span) <= run.age(*nearest))) nearest = span;
  }
  return nearest;
}

std::optional<Frame> jumpBefore(const RunTimeline& run, Frame frame) {
  const std::optional<Frame> jump = run.jumps.lastBefore(frame);
  return jump && !run.resets.anyIn(*jump + 1, frame + 1) ? jump : std::nullopt;
}

std::optional<FrameSpan> hiddenByGuard(const RunTimeline& run, Frame ground) {
  const std::optional<Frame> jump = jumpBefore(run, ground);
  if (!jump) return std::nullopt;
  JumpState state;
  state.hasJumped = true;
  state.jumpedAt = run.times[*jump];
  if (!takeoffGuarded(run.rules().jump, state, run.times[ground], run.rules().timing)) return std::nullopt;
  return FrameSpan{*jump, ground};
}

void readContacts(const RunTimeline& run, PressFacts& press, Frame begin, Frame end) {
  press.sinceGround = nearestContact(run, run.ground, begin, end);
  press.sinceWall = nearestContact(run, run.wall, begin, end);
  if (press.sinceGround && !run.isObserved()) press.guardedGround = hiddenByGuard(run, press.sinceGround->from);
}

std::size_t actionsBefore(const Outcome& outcome, Frame frame) {
  const auto isEarlier = [&](const ActionEvent& action) { return action.frame < frame; };
  return static_cast<std::size_t>(std::partition_point(outcome.actions.begin(), outcome.actions.end(), isEarlier) -
                                  outcome.actions.begin());
}

/// Fills in the surroundings of a lost press, which waited from `begin` up to `end`.
void readWait(const RunTimeline& run, PressFacts& press, Frame begin, Frame end) {
  const auto ahead = [&](const FrameSet& frames, Frame from) {
    const std::optional<Frame> frame = frames.next(from);
    return frame && !run.interruptions.anyIn(begin + 1, *frame + 1) ? frame : std::nullopt;
  };
  press.couldAct = run.idle.anyIn(begin, end);
  press.metBusy = run.busy.anyIn(begin, end);
  if (press.metBusy) press.busyEnd = ahead(run.free, *run.busy.lastBefore(end));
  if (press.key != jumpKey) {
    press.actionsAhead = actionsBefore(run.outcome, end) - actionsBefore(run.outcome, begin);
    return;
  }
  readContacts(run, press, begin, end);
  press.lastJump = jumpBefore(run, begin);
  if (!run.ground.has(begin)) press.landing = ahead(run.ground, begin);
}

/// Returns the cause of a loss for what held the press back. `Hold::none` maps to busy, since a dash that skips the
/// queue reports no hold when the character was busy.
LossCause causeOf(Hold hold) {
  using enum LossCause;
  constexpr std::array causes{busy, cooldown, when, when, airJumpDelay, groundDash, jumpFirst, noDashLeft};
  return causes[static_cast<std::size_t>(hold)];
}

LossCause expiryCause(const RunTimeline& run, const PressFacts& press, Hold hold) {
  if (hold != Hold::none) return causeOf(hold);
  if (!press.couldAct) return LossCause::busy;
  if (press.key != jumpKey) return LossCause::otherActions;
  if (press.guardedGround && run.age(*press.sinceGround) == 0) return LossCause::takeoffGuard;
  return run.ground.anyIn(*press.arrivedOn, press.endedOn) && press.metBusy ? LossCause::busy : LossCause::airborne;
}

std::optional<LossCause> lossCause(const RunTimeline& run, const PressFacts& press, const PressReport& report) {
  if (press.fate != Fate::fired && run.isObserved()) return LossCause::unknown;
  switch (press.fate) {
    case Fate::fired: return std::nullopt;
    case Fate::expired: return expiryCause(run, press, report.heldBy);
    case Fate::replaced: return run.outcome.commands.isJoined(press.id) ? LossCause::joined : LossCause::nextPress;
    case Fate::released: return LossCause::requireHold;
    case Fate::pending: return LossCause::scriptEnded;
    case Fate::dropped: break;
  }
  switch (report.cause) {
    case DropCause::none: return causeOf(report.heldBy);
    case DropCause::pause: return LossCause::pause;
    case DropCause::reset: return LossCause::reset;
    case DropCause::delayFull: return LossCause::delayFull;
    case DropCause::queueFull: return LossCause::queueFull;
    default: return LossCause::consumed;
  }
}

}  // namespace

std::string_view nameOf(LossCause cause) {
  constexpr std::array<std::string_view, 20> names{
      "airborne", "busy",      "takeoffGuard", "otherActions", "nextPress",   "requireHold", "pause",
      "reset",    "delayFull", "queueFull",    "consumed",     "scriptEnded", "joined",      "unknown",
      "cooldown", "when",      "airJumpDelay", "groundDash",   "jumpFirst",   "noDashLeft"};
  return names[static_cast<std::size_t>(cause)];
}

PressFacts readPressFacts(const RunTimeline& run, PressId id) {
  const auto& [report, endedOn] = run.outcome.press(id);
  PressFacts press;
  press.id = id;
  const ScriptPress made = run.outcome.commands.press(run.script(), id);
  const CommandReading* reading = run.outcome.commands.find(id);
  press.key = made.key;
  press.listedAs = reading && reading->winner ? reading->listedAs : made.key;
  press.isUnpressed = id >= run.script().presses.size();
  press.isRepeat = run.outcome.commands.isRepeat(run.script(), id);
  press.pressedOn = made.frame;
  press.endedOn = endedOn;
  press.fate = report.fate;
  press.kind = report.kind;
  if (report.arrived) {
    press.arrivedOn = run.frameAt(report.arrivedAt);
    if (press.fate != Fate::fired) {
      readWait(run, press, *press.arrivedOn, press.fate == Fate::pending || run.isObserved() ? endedOn + 1 : endedOn);
    } else if (press.key == jumpKey) {
      readContacts(run, press, endedOn, endedOn + 1);
    }
  }
  press.cause = lossCause(run, press, report);
  return press;
}

ActionWindow actionWindow(const Trial& trial, Key key) {
  const NamedAction* action = trial.settings.findAction(trial.script->keyNames[key]);
  if (action && action->window) return {"queue.actions." + action->key + ".window", *action->window};
  return {"queue.window", trial.settings.controller.rules.queue.window};
}

}  // namespace feelsim
