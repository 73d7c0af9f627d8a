#include "feelsim/script/run/world_loop.hpp"

#include <utility>

namespace feelsim {

WorldLoop::WorldLoop(const Script& script, const Settings& settings, const SteeringKeys& keys, Outcome* outcome)
    : body_(settings.body, *script.level, script.fps, settings.controller.rules.timing.clock),
      keys_(keys),
      airJumps_(settings.controller.rules.jump.airJumps),
      frameTime_(1 / script.fps),
      start_(script.level->start()),
      outcome_(outcome) {
  metrics_.apex = start_.y;
  if (!script.strengthChanges.empty()) stick_ = std::make_unique<StickSteering>(script, settings, keys);
  static const std::size_t socd = settingIndex(settingNamed("socd"));
  if (settings.commands || settings.given[socd]) socd_.emplace(script, settings.socd);
  if (outcome) outcome->bodies.reserve(script.frameCount());
}

FrameFlags WorldLoop::beginFrame(FrameFlags flags) {
  if (std::exchange(hitHazard_, false)) flags |= flag::reset;
  if ((flags & flag::reset) != 0) body_.respawn();
  if (body_.state().grounded) flags |= flag::grounded;
  if (body_.state().wall != 0) flags |= flag::wall;
  return flags;
}

void WorldLoop::endFrame(Frame frame, FrameFlags flags, Instant now, const Decision& decision,
                         SimController& controller) {
  const BodyState& state = body_.state();
  if ((flags & flag::stopped) == 0) {
    const auto& held = controller.delay.held;
    const bool mayDash =
        std::exchange(dashPressed_, false) && !decision.busy && !state.grounded && decision.jump == JumpKind::none;
    BodyInput input{now,
                    lastTime_ ? now.seconds - *lastTime_ : frameTime_,
                    decision.jump,
                    held.has(jumpKey),
                    mayDash && spendJump(airJumps_, controller.rules.jump.airJumpsUsed),
                    held.has(keys_.down),
                    (held.has(keys_.right) ? 1.0 : 0.0) - (held.has(keys_.left) ? 1.0 : 0.0)};
    if (socd_) {
      const Lever lever = socd_->lever(held, flags);
      input.steer = lever.x;
      input.down = lever.y < 0;
    }
    if (stick_) input.steer = stick_->scale(input.steer, frame, controller.delay);
    lastTime_ = now.seconds;
    const Point before = state.position;
    const BodyEvents& events = body_.step(input);
    if (outcome_) record(frame, events, before);
    hitHazard_ = events.hazard;
    metrics_.hazards += events.hazard ? 1 : 0;
    metrics_.airTime += events.airTime;
    metrics_.apex = std::max({metrics_.apex, state.position.y, events.apex.value_or(state.position).y});
    if (events.goal && metrics_.goalAt < 0) metrics_.goalAt = frame;
  }
  if (outcome_) outcome_->bodies.push_back({state.position, state.velocity, body_.animation()});
}

void WorldLoop::record(Frame frame, const BodyEvents& events, Point before) {
  std::vector<PathEvent>& path = outcome_->path;
  // Euler only finds that a rise is over on the frame after the highest.
  const bool peakedBefore = events.apex && events.apex->y == before.y && !events.takeoff && frame > 0;
  const bool landedFirst = events.landing && !body_.state().grounded;
  if (events.takeoff && !landedFirst) path.push_back({frame, PathEventKind::takeoff, *events.takeoff});
  if (events.apex) path.push_back({peakedBefore ? frame - 1 : frame, PathEventKind::apex, *events.apex});
  if (events.landing) path.push_back({frame, PathEventKind::land, *events.landing});
  if (events.takeoff && landedFirst) path.push_back({frame, PathEventKind::takeoff, *events.takeoff});
  if (events.goal && metrics_.goalAt < 0) path.push_back({frame, PathEventKind::goal, body_.state().position});
  if (events.hazard) path.push_back({frame, PathEventKind::hazard, body_.state().position});
}

BodyMetrics WorldLoop::finish() {
  const Point end = body_.state().position;
  if (outcome_) outcome_->path.push_back({static_cast<Frame>(outcome_->bodies.size() - 1), PathEventKind::end, end});
  metrics_.distance = end.x - start_.x;
  return metrics_;
}

}  // namespace feelsim
