// A script's frames as the input of `step`, one after the other.
#pragma once

#include <vector>

#include "feelsim/script/input/script.hpp"
#include "feelsim/sim/config.hpp"

namespace feelsim {

template <class Held = Keys>
class ScriptFeed {
 public:
  /// `script` and `keys` must outlive the feed.
  ScriptFeed(const Script& script, const KeyRoles& keys)
      : times_(script.times.data()),
        flags_(script.flags.data()),
        keys_(&keys),
        presses_(script.presses),
        held_(script.heldChanges),
        strengths_(script.strengthChanges) {}

  /// Returns one frame's input, which is valid until the next call. Ask for frames in order.
  const FrameInput<Held>& at(Frame frame) {
    input_.time = times_[frame];
    input_.flags = flags_[frame];
    input_.presses = {};
    if (frame >= nextChange_) takeChanges(frame);
    return input_;
  }

  /// The first frame to come on which a key or a stick changes. Frames before it need not be asked for.
  Frame nextChange() const { return nextChange_; }

 private:
  [[gnu::noinline]] void takeChanges(Frame frame) {
    pressed_.clear();
    presses_.upTo(frame, [&](const ScriptPress& press, std::size_t index) {
      if (keys_->used.has(press.key)) pressed_.push_back({press.key, static_cast<PressId>(index)});
    });
    input_.presses = pressed_;
    held_.upTo(frame,
               [&](const HeldChange& change, std::size_t /*index*/) { input_.held.set(change.key, change.down); });
    strengths_.upTo(frame, [&](const StrengthChange& change, std::size_t /*index*/) {
      if (change.key == keys_->directions.left) input_.strength.left = change.strength;
      if (change.key == keys_->directions.right) input_.strength.right = change.strength;
    });
    nextChange_ = std::min({presses_.nextFrame(), held_.nextFrame(), strengths_.nextFrame()});
  }

  const double* times_;
  const FrameFlags* flags_;
  const KeyRoles* keys_;
  FrameCursor<ScriptPress> presses_;
  FrameCursor<HeldChange> held_;
  FrameCursor<StrengthChange> strengths_;
  Frame nextChange_ = 0;
  std::vector<Press> pressed_;
  FrameInput<Held> input_;
};

}  // namespace feelsim
