#include "support/timer_controller.hpp"

namespace feelsim::test {
namespace {

/// One life of a `TimerController`. A timer is open while it is not below zero.
class TimerLife {
 public:
  TimerLife(const TimerController& design, double fps)
      : design_(&design),
        fps_(fps),
        buffer_(has(Flaw::jumpsAtSpawn) ? design.buffer : -1),
        airJumps_(design.airJumps) {}

  bool senses(const Script& script, int frame) const {
    const int sinceJump = frame - jumpedOn_;
    if (hasJumped_ && sinceJump > design_->linger && sinceJump < design_->flight * fps_) return false;
    const int seen = frame - design_->sensorLag;
    return frame >= design_->settle && seen >= 0 && (script.flags[static_cast<Frame>(seen)] & flag::grounded) != 0;
  }

  bool step(int frame, bool grounded, bool pressed, bool held) {
    const bool landed = grounded && !wasGrounded_ && frame > 0;
    hasLanded_ = hasLanded_ || landed;
    wasGrounded_ = grounded;
    if (!design_->runsDownAtOnce) runDown();
    if (grounded) {
      airJumps_ = design_->airJumps;
      if (hasLanded_ || !has(Flaw::noCoyoteOnFirstLedge)) coyote_ = design_->coyote;
    }
    const bool asks = has(Flaw::heldButtonRepeats) ? held : pressed;
    if (asks && (hasJumped_ || !has(Flaw::bufferOnlyAfterJump))) buffer_ = design_->buffer;
    if (design_->runsDownAtOnce) runDown();
    if (has(Flaw::neverJumps) || (has(Flaw::eatsPressOnLanding) && landed && pressed)) {
      buffer_ = -1;
      return false;
    }
    return (asks || buffer_ >= 0) && jump(frame, grounded);
  }

 private:
  bool has(Flaw flaw) const { return design_->flaw == flaw; }

  void runDown() {
    const double dt = 1 / (has(Flaw::countsFrames) ? 60 : fps_);
    if (!has(Flaw::bufferNeverExpires)) buffer_ -= dt;
    if (!has(Flaw::coyoteNeverExpires)) coyote_ -= dt;
  }

  bool jump(int frame, bool grounded) {
    if (hasJumped_ && frame - jumpedOn_ < design_->cooldown * fps_) return false;
    if (!grounded && coyote_ < 0) {
      if (airJumps_ == 0) return false;
      --airJumps_;
    }
    if (!has(Flaw::pressNotSpent)) buffer_ = -1;
    if (!has(Flaw::coyoteNotSpent)) coyote_ = -1;
    hasJumped_ = true;
    jumpedOn_ = frame;
    return true;
  }

  const TimerController* design_;
  double fps_;
  double buffer_;
  double coyote_ = -1;
  int airJumps_;
  int jumpedOn_ = 0;
  bool hasJumped_ = false;
  bool hasLanded_ = false;
  bool wasGrounded_ = false;
};

}  // namespace

Outcome TimerController::run(const Trial& trial) {
  const Script& script = *trial.script;
  TimerLife life(*this, script.fps);
  HeldCursor keys(script.heldChanges);
  Outcome outcome;
  bool wasHeld = false;
  for (int frame = 0; frame < static_cast<int>(script.frameCount()); ++frame) {
    const bool held = frame >= latency && keys.at(static_cast<Frame>(frame - latency)).has(jumpKey);
    const bool grounded = life.senses(script, frame);
    outcome.flags.push_back(grounded ? flag::grounded : FrameFlags{});
    if (life.step(frame, grounded, held && !wasHeld, held)) outcome.jumps.push_back({static_cast<Frame>(frame)});
    wasHeld = held;
  }
  return outcome;
}

}  // namespace feelsim::test
