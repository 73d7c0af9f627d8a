#include "feelsim/script/run/move_recorder.hpp"

#include <algorithm>

namespace feelsim {

void MoveRecorder::pressEnded(const PressReport& report, Frame frame) {
  const KeyRoles& keys = *config_->keys;
  if (!keys.marked.has(report.press.key)) outcome_->moves.unqueuedDashes[report.press.id] = {report, frame};
  if (report.fate == Fate::fired && report.kind == JumpKind::none) firedNow_.push_back(report.press.id);
}

void MoveRecorder::endFrame(Frame frame, const FrameResult& result, const Rules& rules) {
  const RulesConfig& config = config_->controller.rules;
  const Decision& decision = result.decision;
  MoveEvents& moves = outcome_->moves;
  if (result.dashRefused) noteRefusedDash(result.dashHeldBy, decision.action);
  firedNow_.clear();
  if (decision.cancels) moves.cancels.push_back(frame);
  if (decision.drops) moves.drops.push_back(frame);
  std::erase_if(running_, [&](std::size_t span) { return moves.spans[span].end < frame; });
  if (last_ != nullptr && (result.flags & flag::reset) == 0) noteOpenCancels(frame, result);
  if (decision.action != noAction) actedOn_ = frame;
  if (decision.jump != JumpKind::none) jumpedOn_ = frame;
  if (decision.action != noAction || rules.moves.lastAction == noAction)
    last_ = findAction(config.queue, rules.moves.lastAction);
  actedAt_ = rules.queue.actedAt;
  busyFor_ = rules.queue.busyFor;
  for (std::size_t i = 0; i < rules.moves.coolingCount; ++i) {
    const Cooldown& cooldown = rules.moves.cooling[i];
    const bool startsNow = result.ran() && cooldown.since.frame == result.now.frame;
    const auto isIts = [&](std::size_t span) {
      return moves.spans[span].kind == MoveSpanKind::cooldown && moves.spans[span].owner == cooldown.action;
    };
    const auto before = std::find_if(running_.begin(), running_.end(), isIts);
    extend({MoveSpanKind::cooldown, cooldown.action, 0, cooldown.action,
            startsNow || before == running_.end() ? frame : moves.spans[*before].since},
           frame);
  }
  if (config.jump.airJumps != 0 && airJumpDelayed(config.jump, rules.jump, result.now, config.timing.clock)) {
    extend({MoveSpanKind::airJumpDelay, jumpKey, 0, jumpKey, jumpedOn_}, frame);
  }
}

void MoveRecorder::noteRefusedDash(Hold hold, Key action) {
  for (const PressId id : firedNow_) {
    const auto unqueued = outcome_->moves.unqueuedDashes.find(id);
    const bool isQueued = unqueued == outcome_->moves.unqueuedDashes.end();
    PressReport& report = isQueued ? outcome_->presses[id].report : unqueued->second.report;
    if (isQueued && action != config_->keys->dash) continue;
    report.heldBy = hold;
    if (!isQueued) report.fate = Fate::dropped;
  }
}

/// A window without `as` means nothing once the action is over.
void MoveRecorder::noteOpenCancels(Frame frame, const FrameResult& result) {
  const Clock clock = config_->controller.rules.timing.clock;
  const bool isBusy = compareAge(actedAt_, result.now, busyFor_, clock) < 0;
  for (std::size_t i = 0; frame > actedOn_ && result.now.frame != actedAt_.frame && i < last_->cancelCount; ++i) {
    const CancelConfig& cancel = last_->cancels[i];
    if ((isBusy || cancel.as) && isOpen(cancel, actedAt_, busyFor_, result.now, clock)) {
      extend({MoveSpanKind::cancel, last_->key, i, cancel.into, actedOn_}, frame);
    }
  }
}

void MoveRecorder::extend(MoveSpan span, Frame frame) {
  std::vector<MoveSpan>& spans = outcome_->moves.spans;
  for (const std::size_t place : running_) {
    MoveSpan& known = spans[place];
    if (known.kind != span.kind || known.owner != span.owner || known.cancel != span.cancel ||
        known.since != span.since)
      continue;
    known.end = frame + 1;
    return;
  }
  span.begin = frame;
  span.end = frame + 1;
  running_.push_back(spans.size());
  spans.push_back(span);
}

}  // namespace feelsim
