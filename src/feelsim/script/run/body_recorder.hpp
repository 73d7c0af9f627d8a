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
    if ((result.flags & flag::reset) != 0) {
      last_ = start_;
      jumpedFrom_.reset();
    }
    if (outcome_) record(frame, result, body, steer);
    const BodyEvents& events = result.body;
    metrics_.airTime += events.airTime;
    metrics_.apex = std::max(metrics_.apex, body.position.y);
    if (events.hazard) ++metrics_.hazards;
    if (events.apex) metrics_.apex = std::max(metrics_.apex, events.apex->y);
    if (result.decision.jump != JumpKind::none) {
      jumpedFrom_ = last_.y;
      metrics_.lastJumpHeight = 0;
    }
    if (jumpedFrom_) {
      metrics_.lastJumpHeight = std::max(metrics_.lastJumpHeight, events.apex.value_or(body.position).y - *jumpedFrom_);
      if (events.apex || body.grounded) jumpedFrom_.reset();
    }
    last_ = body.position;
    if (events.goal && metrics_.goalAt < 0) metrics_.goalAt = frame;
  }

  /// Returns the metrics. Call it once, with the last frame.
  BodyMetrics finish(Frame frame, const BodyState& body);

 private:
  void record(Frame frame, const FrameResult& result, const BodyState& body, double steer);

  const Body* body_;
  Point start_;
  Outcome* outcome_;
  Point last_ = start_;
  std::optional<double> jumpedFrom_;  ///< The take-off height, while a jump rises.
  BodyMetrics metrics_;
};

}  // namespace feelsim
