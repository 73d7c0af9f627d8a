// Follows a body from frame to frame: its metrics, and on request its samples and the events of its path.
#pragma once

#include <algorithm>

#include "feelsim/script/run/runner.hpp"
#include "feelsim/sim/step.hpp"

namespace feelsim {

class BodyRecorder {
 public:
  BodyRecorder(const Body& body, Outcome* outcome) : body_(&body), start_(body.spawn().position), outcome_(outcome) {
    metrics_.apex = start_.y;
  }

  void add(Frame frame, const FrameResult& result, const BodyState& body, double steer) {
    if (outcome_) record(frame, result, body, steer);
    const BodyEvents& events = result.body;
    metrics_.hazards += events.hazard ? 1 : 0;
    metrics_.airTime += events.airTime;
    metrics_.apex = std::max(metrics_.apex, body.position.y);
    if (events.apex) metrics_.apex = std::max(metrics_.apex, events.apex->y);
    if (events.goal && metrics_.goalAt < 0) metrics_.goalAt = frame;
  }

  /// Call it once, with the last frame.
  BodyMetrics finish(Frame frame, const BodyState& body);

 private:
  void record(Frame frame, const FrameResult& result, const BodyState& body, double steer);

  const Body* body_;
  Point start_;
  Outcome* outcome_;
  Point last_ = start_;
  BodyMetrics metrics_;
};

}  // namespace feelsim
