#include "feelsim/script/run/body_recorder.hpp"

namespace feelsim {

void BodyRecorder::record(Frame frame, const FrameResult& result, const BodyState& body, double steer) {
  const BodyEvents& events = result.body;
  std::vector<PathEvent>& path = outcome_->path;
  // Euler only finds that a rise is over on the frame after the highest.
  const bool peakedBefore = events.apex && events.apex->y == last_.y && !events.takeoff && frame > 0;
  const bool landedFirst = events.landing && !body.grounded;
  const bool byJump = result.decision.jump != JumpKind::none && !landedFirst;
  if (events.dash) outcome_->dashes.push_back({frame, last_});
  if (events.takeoff && !landedFirst) path.push_back({frame, PathEventKind::takeoff, *events.takeoff, byJump});
  if (events.apex) path.push_back({peakedBefore ? frame - 1 : frame, PathEventKind::apex, *events.apex});
  if (events.landing) path.push_back({frame, PathEventKind::land, *events.landing});
  if (events.takeoff && landedFirst) path.push_back({frame, PathEventKind::takeoff, *events.takeoff, byJump});
  if (events.goal && metrics_.goalAt < 0) path.push_back({frame, PathEventKind::goal, body.position});
  if (events.hazard) path.push_back({frame, PathEventKind::hazard, body.position});
  outcome_->bodies.push_back({body.position, body.velocity, body_->animation(body, result.now, steer)});
}

BodyMetrics BodyRecorder::finish(Frame frame, const BodyState& body) {
  if (outcome_) outcome_->path.push_back({frame, PathEventKind::end, body.position});
  metrics_.distance = body.position.x - start_.x;
  return metrics_;
}

}  // namespace feelsim
