// Writes a run's `MoveEvents` from the state of the rules after each frame.
#pragma once

#include "feelsim/script/run/runner.hpp"
#include "feelsim/sim/step.hpp"

namespace feelsim {

class MoveRecorder {
 public:
  using Rules = RulesState<FullCapacities::queuedPresses, FullCapacities::cooldowns>;

  MoveRecorder(const SimConfig& config, Outcome& outcome) : config_(&config), outcome_(&outcome) {}

  void pressEnded(const PressReport& report, Frame frame);
  void endFrame(Frame frame, const FrameResult& result, const Rules& rules);

 private:
  void noteRefusedDash(Hold hold, Key action);
  void noteOpenCancels(Frame frame, const FrameResult& result);
  void extend(MoveSpan span, Frame frame);

  const SimConfig* config_;
  Outcome* outcome_;
  std::vector<PressId> firedNow_;
  std::vector<std::size_t> running_;  ///< The spans that reached the frame before.

  // The last action, as the next frame will find it.
  const ActionConfig* last_ = nullptr;
  Instant actedAt_;
  Duration busyFor_;
  Frame actedOn_ = 0;
  Frame jumpedOn_ = 0;
};

}  // namespace feelsim
