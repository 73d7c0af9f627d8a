// How far a stick holds left and right, as the body gets to know it: as late as the keys, and in order with them.
#pragma once

#include "feelsim/script/run/frame_loop.hpp"

namespace feelsim {

class StickSteering {
 public:
  StickSteering(const Script& script, const Settings& settings, const SteeringKeys& keys)
      : changes_(script.strengthChanges),
        keys_(keys),
        latency_(settings.controller.latency),
        jitter_(settings.jitter) {}

  /// `direction` is -1, 0 or 1 by the held keys. Call it on each running frame, after the controller's step.
  double scale(double direction, Frame frame, decltype(SimController::delay)& delay) {
    const Strengths before = made_;
    changes_.upTo(frame, [&](const StrengthChange& change, std::size_t /*index*/) {
      if (change.key == keys_.left) made_.left = change.strength;
      if (change.key == keys_.right) made_.right = change.strength;
    });
    if (made_ != before) line_.push(made_, scheduleChange(delay, delay.frame, latency_, jitter_.lateness(delay.frame)));
    while (line_.hasDue(delay.frame)) arrived_ = line_.pop();
    return direction * (direction < 0 ? arrived_.left : arrived_.right);
  }

 private:
  struct Strengths {
    double left = 1;
    double right = 1;
    bool operator==(const Strengths& other) const = default;
  };

  FrameCursor<StrengthChange> changes_;
  SteeringKeys keys_;
  int latency_;
  Jitter jitter_;
  Strengths made_;
  Strengths arrived_;
  DelayLine<Strengths, maxLatency + 1> line_;
};

}  // namespace feelsim
