// The plain loop: every frame of a script through the core's controller.
#pragma once

#include <vector>

#include "feelsim/core/controller.hpp"
#include "feelsim/script/run/key_roles.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim {

using SimController = ControllerState<Keys, limits::queueCapacity, limits::delayedPresses, maxLatency>;

/// A script's frames as the controller's input, one after the other.
class InputFeed {
 public:
  /// `scratch` holds a frame's presses; the caller owns it so that its memory outlives a run.
  InputFeed(const Script& script, const Keys& used, Jitter jitter, std::vector<Press>& scratch)
      : script_(&script),
        used_(used),
        jitter_(jitter),
        scratch_(&scratch),
        presses_(script.presses),
        held_(script.heldChanges) {}

  const ControllerInput<Keys>& next(Frame frame, FrameFlags flags) {
    scratch_->clear();
    presses_.upTo(frame, [&](const ScriptPress& press, std::size_t index) {
      if (used_.has(press.key)) scratch_->push_back({press.key, static_cast<PressId>(index)});
    });
    input_.now = clock_.advance(script_->times[frame], (flags & flag::stopped) == 0);
    input_.grounded = (flags & flag::grounded) != 0;
    input_.wall = (flags & flag::wall) != 0;
    input_.busy = (flags & flag::busy) != 0;
    held_.upTo(frame, [&](const HeldChange& change, std::size_t /*index*/) {
      input_.buttons.held.set(change.key, change.down);
    });
    input_.buttons.presses = scratch_->data();
    input_.buttons.pressCount = scratch_->size();
    input_.buttons.paused = (flags & flag::paused) != 0;
    input_.buttons.frozen = (flags & flag::frozen) != 0;
    input_.buttons.reset = (flags & flag::reset) != 0;
    if (jitter_.frames != 0) {
      // A frozen frame draws as the next running one does, so that its presses and its held keys stay together.
      input_.buttons.lateness = jitter_.lateness(runningFrames_ + 1);
      if ((flags & flag::stopped) == 0) ++runningFrames_;
    }
    return input_;
  }

  Instant now() const { return input_.now; }
  const RunningClock& clock() const { return clock_; }

 private:
  const Script* script_;
  Keys used_;
  Jitter jitter_;
  std::uint32_t runningFrames_ = 0;  ///< Counted only under jitter.
  std::vector<Press>* scratch_;
  FrameCursor<ScriptPress> presses_;
  FrameCursor<HeldChange> held_;
  RunningClock clock_;
  ControllerInput<Keys> input_;
};

/// Keeps its memory between runs.
class FrameLoop {
 public:
  /// With an `outcome`, it also records what happened there.
  Metrics run(const Script& script, const Settings& settings, Outcome* outcome = nullptr);

 private:
  KeyRoles roles_;
  std::vector<Press> scratch_;
};

}  // namespace feelsim
