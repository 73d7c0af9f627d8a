#include "feelsim/world/body.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "feelsim/world/portable_math.hpp"

namespace feelsim {
namespace {

constexpr double forever = std::numeric_limits<double>::infinity();

/// A change of horizontal speed, and the true distance covered during it.
struct Glide {
  double speed = 0;
  double distance = 0;
};

Glide accelerate(double speed, double target, double acceleration, double dt) {
  const double change = std::fabs(target - speed);
  if (change > acceleration * dt) {
    const double reached = speed + std::copysign(acceleration * dt, target - speed);
    return {reached, (speed + reached) / 2 * dt};
  }
  return {target, target * dt - (change == 0 ? 0 : (target - speed) / 2 * change / acceleration)};
}

Glide decay(double speed, double target, double rate, double dt) {
  if (std::fabs(speed - target) < 1e-6) return {target, target * dt};
  if (rate == 0) return {speed, speed * dt};
  const double reached = target + (speed - target) * decayFactor(rate * dt);
  return {reached, target * dt + (speed - reached) / rate};
}

}  // namespace

std::string_view nameOf(Animation animation) {
  constexpr std::array<std::string_view, 7> names{"idle", "run", "jump", "fall", "land", "wallSlide", "dash"};
  return names[static_cast<std::size_t>(animation)];
}

Body::Body(const BodyConfig& config, const Level& level, double fps, Clock clock)
    : config_(config),
      collider_(level, config.width, config.height, tangentOfDegrees(config.maxSlope)),
      start_(level.start()),
      fps_(fps),
      clock_(clock) {
  deriveJump(config_, fps);
  respawn();
}

void Body::respawn() {
  state_ = {};
  state_.position = start_;
  const std::optional<Support> ground = collider_.ground(start_, 0);
  state_.grounded = ground.has_value();
  state_.groundSlope = ground ? ground->slope : 0;
  state_.wall = state_.lastWall = collider_.wall(start_);
}

// Flattened, since a step is many small calls and a sweep makes millions of steps.
[[gnu::flatten]] const BodyEvents& Body::step(const BodyInput& input) {
  input_ = &input;
  events_.clear();
  // Goals and hazards are found by moving, which a body that starts in one may never do.
  if (std::exchange(state_.justSpawned, false)) travel({});
  if (input.steer != 0) state_.facing = input.steer > 0 ? 1 : -1;
  if (input.jump != JumpKind::none) launch();
  if (input.dash) startDash();
  cut();
  // Euler takes the frame in one piece. The exact integrator starts a new piece wherever a force changes.
  double left = input.dt;
  for (int piece = 0; left > 0 && piece < 32 && !events_.hazard; ++piece) {
    const double spent = state_.grounded ? left * walk(steer(left)) : fly(left);
    for (Stopwatch* watch : {&state_.jump, &state_.wallJump, &state_.dash}) watch->elapsed += spent;
    left = config_.integrator == Integrator::exact ? left - spent : 0;
  }
  feelContacts();
  // Copied last: the processor stalls on a wide read of fields that were only just written.
  lastInput_ = input;
  input_ = nullptr;
  return events_;
}

void Body::launch() {
  Point& velocity = state_.velocity;
  state_.dash.running = false;
  if (input_->jump == JumpKind::wall) {
    velocity = {-state_.lastWall * config_.wallJumpAway, config_.wallJumpUp};
    state_.wallJump = {true, input_->now};
    state_.facing = -state_.lastWall;
    state_.boosted = true;
  } else if (input_->jump == JumpKind::air) {
    velocity.y = config_.jumpSpeed * config_.airJumpScale;
  } else {
    const double share = state_.groundSlope == 0 ? 0 : config_.normalLaunch;
    const double alongNormal = share / std::sqrt(1 + state_.groundSlope * state_.groundSlope);
    const Point aim{-state_.groundSlope * alongNormal, 1 - share + alongNormal};
    const double scale = config_.jumpSpeed / std::sqrt(aim.x * aim.x + aim.y * aim.y);
    velocity = {velocity.x + aim.x * scale, aim.y * scale};
  }
  state_.grounded = false;
  state_.jump = {true, input_->now};
  state_.jumpStillHeld = true;
  events_.takeoff = state_.position;
}

void Body::cut() {
  if (!state_.jumpStillHeld || input_->jumpHeld) return;
  state_.jumpStillHeld = false;
  if (state_.velocity.y > 0) state_.velocity.y *= config_.releaseCut;
}

void Body::startDash() {
  if (state_.velocity.y > 0) events_.apex = state_.position;
  state_.velocity = {state_.facing * config_.dashSpeed, 0};
  state_.dash = {true, input_->now};
  state_.jump.running = false;
  state_.jumpStillHeld = false;
  state_.boosted = true;
}

double Body::timeLeft(const Stopwatch& watch, Duration limit) const {
  if (!watch.running || limit.amount == 0) return 0;
  if (config_.integrator == Integrator::euler)
    return compareAge(watch.since, input_->now, limit, clock_) < 0 ? forever : 0;
  const double left = inSeconds(limit, fps_) - watch.elapsed;
  return left > 1e-9 ? left : 0;
}

double Body::steer(double dt) {
  double& speed = state_.velocity.x;
  Glide glide;
  if (state_.grounded) {
    const double target = input_->steer * config_.runSpeed;
    if (input_->steer == 0) {
      glide = decay(speed, 0, config_.groundFriction, dt);
    } else {
      glide = config_.runAcceleration == 0 ? Glide{target, target * dt}
                                           : accelerate(speed, target, config_.runAcceleration, dt);
    }
  } else {
    const double most = config_.maxAirSpeed != 0 ? config_.maxAirSpeed : config_.runSpeed;
    state_.boosted = state_.boosted && std::fabs(speed) > most;
    if (config_.maxAirSpeed != 0 && !state_.boosted) speed = std::clamp(speed, -most, most);
    const double target = input_->steer * most;
    const bool gains = (target - speed) * input_->steer > 0;
    glide = gains ? accelerate(speed, target, config_.airControl, dt) : decay(speed, target, config_.airDrag, dt);
  }
  speed = glide.speed;
  return config_.integrator == Integrator::exact ? glide.distance : speed * dt;
}

/// Shortens `lasts` to the time for which this gravity holds, as far as timers decide that.
double Body::gravityNow(double& lasts) const {
  const auto during = [&](const Stopwatch& watch, Duration limit) {
    const double left = timeLeft(watch, limit);
    if (left > 0) lasts = std::min(lasts, left);
    return left > 0;
  };
  const double vy = state_.velocity.y;
  if (during(state_.dash, config_.dashTime)) return 0;
  double gravity = config_.gravity;
  if (state_.jumpStillHeld) {
    if (vy > 0 && during(state_.jump, config_.sustainTime)) return 0;
    if (during(state_.jump, config_.holdTime)) gravity *= config_.holdGravity;
  } else if (state_.jump.running && vy > 0) {
    gravity *= config_.releaseGravity;
  }
  if (vy <= config_.apexSpeed && vy > -config_.apexSpeed && state_.jump.running) gravity *= config_.apexGravity;
  if (input_->down && vy <= 0) gravity *= config_.fastFall;
  return gravity;
}

double Body::fallLimit() const {
  const bool onWall = state_.wall * input_->steer > 0 && config_.wallSlideSpeed != 0;
  return std::min(onWall ? config_.wallSlideSpeed : forever,
                  config_.maxFallSpeed != 0 ? config_.maxFallSpeed : forever);
}

/// Flies for `dt` or, under the exact integrator, until a force changes. Returns the time taken.
double Body::fly(double dt) {
  const bool exact = config_.integrator == Integrator::exact;
  const double lowest = -fallLimit();
  const double before = state_.velocity.y = std::max(state_.velocity.y, lowest);
  const double gravity = before == lowest ? 0 : gravityNow(dt);
  const double locked =
      std::max(timeLeft(state_.dash, config_.dashTime), timeLeft(state_.wallJump, config_.wallJumpTime));
  if (locked > 0) dt = std::min(dt, locked);
  double after = std::max(before - gravity * dt, lowest);
  for (const double turn : {config_.apexSpeed, 0.0, -config_.apexSpeed, lowest}) {
    if (!exact || before <= turn || before - gravity * dt >= turn) continue;
    dt = (before - turn) / gravity;
    after = turn;
  }
  state_.velocity.y = after;
  const double dx = locked > 0 ? state_.velocity.x * dt : steer(dt);
  const Point from = state_.position;
  events_.airTime += dt * moveThroughAir({dx, (exact ? (before + after) / 2 : after) * dt});
  if (before > 0 && state_.velocity.y <= 0 && !events_.hazard)
    events_.apex = from.y > state_.position.y ? from : state_.position;
  return dt;
}

Animation Body::animation() const {
  const auto recent = [&](const Stopwatch& watch, Duration limit) {
    return watch.running && limit.amount > 0 &&
           within(watch.since, lastInput_.now, limit, {Boundary::exclusive, clock_});
  };
  if (state_.grounded) {
    if (recent(state_.landing, config_.landTime)) return Animation::land;
    // Friction never quite stops the body, so a crawl counts as standing.
    return std::fabs(state_.velocity.x) > config_.runSpeed / 80 ? Animation::run : Animation::idle;
  }
  if (recent(state_.dash, config_.dashTime)) return Animation::dash;
  if (state_.velocity.y > 0) return Animation::jump;
  return state_.wall * lastInput_.steer > 0 && config_.wallSlideSpeed != 0 ? Animation::wallSlide : Animation::fall;
}

}  // namespace feelsim
