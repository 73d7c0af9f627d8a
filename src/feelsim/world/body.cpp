#include "feelsim/world/body.hpp"

#include <array>
#include <cmath>

#include "feelsim/world/body_step.hpp"
#include "feelsim/world/portable_math.hpp"

namespace feelsim {

std::string_view nameOf(Animation animation) {
  constexpr std::array<std::string_view, 8> names{"idle", "run", "jump", "fall", "land", "wallSlide", "dash", "climb"};
  return names[static_cast<std::size_t>(animation)];
}

Body::Body(const BodyConfig& config, const Level& level, double fps, Clock clock)
    : config_(config),
      level_(&level),
      maxSlope_(tangentOfDegrees(config.maxSlope)),
      fps_(fps),
      clock_(clock),
      hasSprings_(level.has(Role::spring)),
      hasLadders_(level.has(Role::ladder)) {
  deriveJump(config_, fps);
  config_.gravityFirst = config.gravityFirst && config.integrator == Integrator::euler;
  Collider atStart = collider();
  spawn_.position = level.start();
  const std::optional<Support> ground = atStart.ground(spawn_.position, 0);
  spawn_.grounded = ground.has_value();
  spawn_.groundSlope = ground ? ground->slope : 0;
  spawn_.walls = atStart.walls(spawn_.position);
  spawn_.lastWall = spawn_.wall();
}

// Flattened, since a step is many small calls and a sweep makes millions of steps. The rare moves are `noinline`, or
// each would bring its own copy of the walking and flying code, and the whole would not fit the processor's cache.
[[gnu::flatten]] void Body::step(BodyState& state, Scratch& scratch, const BodyInput& input, BodyEvents& events) const {
  BodyStep(*this, state, scratch, input, events).take();
}

Animation Body::animation(const BodyState& state, Instant now, double steer) const {
  const auto recent = [&](const Stopwatch& watch, Duration limit) {
    return watch.running && limit.amount > 0 && within(watch.since, now, limit, {Boundary::exclusive, clock_});
  };
  if (state.climbing) return Animation::climb;
  if (recent(state.dash, config_.dashTime)) return Animation::dash;
  if (state.grounded) {
    if (recent(state.landing, config_.landTime)) return Animation::land;
    // Friction never quite stops the body, so a crawl counts as standing.
    return std::fabs(state.velocity.x) > config_.runSpeed / 80 ? Animation::run : Animation::idle;
  }
  if (state.velocity.y > 0) return Animation::jump;
  return state.wall() * steer > 0 && config_.wallSlideSpeed != 0 ? Animation::wallSlide : Animation::fall;
}

}  // namespace feelsim
