#include "feelsim/script/run/body_recorder.hpp"

namespace feelsim {

void BodyRecorder::record(Frame frame, const FrameResult& result, const BodyState& body, double steer) {
  const BodyEvents& events = result.body;
  std::vector<PathEvent>& path = outcome_->path;
  if ((result.flags & flag::reset) != 0) lastY_ = start_.y;
  // Euler only finds that a rise is over on the frame after the highest.
  const bool peakedBefore = events.apex && events.apex->y == lastY_ && !events.takeoff && frame > 0;
  const bool landedFirst = events.landing && !body.grounded;
  if (events.takeoff && !landedFirst) path.push_back({frame, PathEventKind::takeoff, *events.takeoff});
  if (events.apex) path.push_back({peakedBefore ? frame - 1 : frame, PathEventKind::apex, *events.apex});
  if (events.landing) path.push_back({frame, PathEventKind::land, *events.landing});
  if (events.takeoff && landedFirst) path.push_back({frame, PathEventKind::takeoff, *events.takeoff});
  if (events.goal && metrics_.goalAt < 0) path.push_back({frame, PathEventKind::goal, body.position});
  if (events.hazard) path.push_back({frame, PathEventKind::hazard, body.position});
  outcome_->bodies.push_back({body.position, body.velocity, body_->animation(body, result.now, steer)});
  lastY_ = body.position.y;
}

BodyMetrics BodyRecorder::finish(Frame frame, const BodyState& body) {
  if (outcome_) outcome_->path.push_back({frame, PathEventKind::end, body.position});
  metrics_.distance = body.position.x - start_.x;
  return metrics_;
}

}  // namespace feelsim
