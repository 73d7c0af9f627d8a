// What changes a body's speed: jumps, dashes, steering and gravity.
#include <cmath>
#include <limits>
#include <utility>

#include "feelsim/world/body_step.hpp"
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

Glide decay(double speed, double target, double rate, double dt, DecayFactors& factors) {
  if (std::fabs(speed - target) < 1e-6) return {target, target * dt};
  if (rate == 0) return {speed, speed * dt};
  const double reached = target + (speed - target) * factors.of(rate * dt);
  return {reached, target * dt + (speed - reached) / rate};
}

}  // namespace

void BodyStep::take() {
  if (input_.steer != 0) state_.facing = input_.steer > 0 ? 1 : -1;
  if (state_.walls.left && state_.walls.right) state_.lastWall = state_.facing;
  if (state_.justSpawned || input_.jump != JumpKind::none || input_.drop || input_.dash || body_.hasLadders_)
    startMoves();
  cut();
  if (config_.integrator != Integrator::exact) {
    moveFor(input_.dt);
  } else {
    moveInPieces();
  }
  if (body_.hasSprings_) feelSpring();
  feelContacts();
}

[[gnu::noinline]] void BodyStep::startMoves() {
  // Goals and hazards are found by moving, which a body that starts in one may never do.
  if (std::exchange(state_.justSpawned, false)) travel({});
  if (input_.jump != JumpKind::none) launch();
  if (input_.drop) {
    leaveGround();
    sinkIntoPlatform();
  }
  if (input_.dash) startDash();
  if (body_.hasLadders_) grabLadder();
}

double BodyStep::moveFor(double dt) {
  if (dt <= 0 || events_.hazard) return 0;
  return state_.climbing ? climb(dt) : goesOnDashing() ? dash(dt) : state_.grounded ? run(dt) : fly(dt);
}

/// The exact integrator starts a new piece wherever a force changes. The others take the frame in one piece.
[[gnu::noinline, gnu::flatten]] void BodyStep::moveInPieces() {
  double left = input_.dt;
  for (int piece = 0; left > 0 && piece < 32 && !events_.hazard; ++piece) {
    const double spent = moveFor(left);
    for (Stopwatch* watch : {&state_.jump, &state_.wallJump, &state_.dash}) watch->elapsed += spent;
    left -= spent;
  }
}

void BodyStep::launch() {
  Point& velocity = state_.velocity;
  state_.dash.running = state_.dashing = state_.climbing = false;
  state_.inAirJump = input_.jump == JumpKind::air;
  if (input_.jump == JumpKind::wall) {
    velocity = {-state_.lastWall * config_.wallJumpAway, config_.wallJumpUp};
    state_.wallJump = {true, input_.now};
    state_.facing = -state_.lastWall;
    state_.boosted = true;
  } else if (input_.jump == JumpKind::air) {
    velocity = {velocity.x * config_.airJumpBoost, config_.jumpSpeed * config_.airJumpScale};
    state_.boosted = state_.boosted || config_.airJumpBoost > 1;
  } else {
    const double share = state_.groundSlope == 0 ? 0 : config_.normalLaunch;
    const double alongNormal = share / std::sqrt(1 + state_.groundSlope * state_.groundSlope);
    const Point aim{-state_.groundSlope * alongNormal, 1 - share + alongNormal};
    const double scale = config_.jumpSpeed / std::sqrt(aim.x * aim.x + aim.y * aim.y);
    velocity = {velocity.x + aim.x * scale, aim.y * scale};
    if (config_.jumpBoost != 0) velocity.x += input_.steer * config_.jumpBoost;
    state_.boosted = state_.boosted || config_.jumpBoost != 0;
    skipsSteering_ = config_.takeoffSteering != TakeoffSteering::steers;
    if (config_.takeoffSteering == TakeoffSteering::stops) velocity.x = 0;
  }
  hasFeltGravity_ = config_.gravityFirst;
  state_.grounded = false;
  state_.jump = {true, input_.now};
  state_.jumpStillHeld = true;
  events_.takeoff = state_.position;
}

void BodyStep::cut() {
  if (!state_.jumpStillHeld || input_.jumpHeld) return;
  state_.jumpStillHeld = false;
  double& rise = state_.velocity.y;
  if (config_.gravityFirst && rise > 0 && !std::exchange(hasFeltGravity_, true)) {
    double lasts = input_.dt;
    rise -= gravityNow(lasts) * input_.dt;
  }
  if (rise <= 0) return;
  rise *= hasOwnCut() ? config_.airJumpCut : config_.releaseCut;
  if (config_.releaseSpeed != 0 && !hasOwnCut()) rise = std::min(rise, config_.releaseSpeed);
}

void BodyStep::startDash() {
  const int up = config_.dashAim == DashAim::held ? input_.vertical : 0;
  const int across = up != 0 && input_.steer == 0 ? 0 : state_.facing;
  const double speed = config_.dashSpeed * (up != 0 && across != 0 ? std::sqrt(0.5) : 1);
  if (state_.grounded && up > 0) leaveGround();
  if (!state_.grounded && !state_.climbing && state_.velocity.y > 0 && up <= 0) events_.apex = state_.position;
  state_.velocity = {across * speed, up * speed};
  if (state_.grounded) state_.velocity.x /= stretchOf(state_.groundSlope);
  state_.dashing = true;
  state_.climbing = false;
  state_.dash = {true, input_.now};
  events_.dash = true;
  state_.jump.running = false;
  state_.jumpStillHeld = false;
  state_.boosted = true;
}

bool BodyStep::goesOnDashing() {
  if (!state_.dashing || timeLeft(state_.dash, config_.dashTime) > 0) return state_.dashing;
  state_.velocity = {state_.velocity.x * config_.dashEndScale, state_.velocity.y * config_.dashEndScale};
  state_.dashing = false;
  return false;
}

/// Returns the ground's length for each unit across if speed is measured along slopes, or else 1.
double BodyStep::stretchOf(double slope) const {
  return config_.slopeSpeed == SlopeSpeed::along ? std::sqrt(1 + slope * slope) : 1;
}

double BodyStep::timeLeft(const Stopwatch& watch, Duration limit) const {
  if (!watch.running || limit.amount == 0) return 0;
  if (config_.integrator != Integrator::exact)
    return compareAge(watch.since, input_.now, limit, body_.clock_) < 0 ? forever : 0;
  const double left = inSeconds(limit, body_.fps_) - watch.elapsed;
  return left > 1e-9 ? left : 0;
}

double BodyStep::gripLeft() const { return state_.inAirJump ? 0 : timeLeft(state_.jump, config_.gripTime); }

double BodyStep::steer(double dt) {
  double& speed = state_.velocity.x;
  const auto speedUp = [&](double target, double ease, double acceleration) {
    const double scale = speed * target < 0 ? config_.turnScale : 1;
    return ease != 0 ? decay(speed, target, ease * scale, dt, decayFactors_)
                     : accelerate(speed, target, acceleration * scale, dt);
  };
  const auto slowDown = [&](double target, double deceleration, double rate) {
    return deceleration != 0 ? accelerate(speed, target, deceleration, dt)
                             : decay(speed, target, rate, dt, decayFactors_);
  };
  Glide glide;
  if (state_.grounded || gripLeft() > 0) {
    const double target = input_.steer * config_.runSpeed;
    const bool isAtOnce = config_.runAcceleration == 0 && config_.runEase == 0;
    glide = input_.steer == 0 ? slowDown(0, config_.runDeceleration, config_.groundFriction)
            : isAtOnce        ? Glide{target, target * dt}
                              : speedUp(target, config_.runEase, config_.runAcceleration);
  } else {
    const double most = config_.maxAirSpeed != 0 ? config_.maxAirSpeed : config_.runSpeed;
    state_.boosted = state_.boosted && std::fabs(speed) > most;
    if (config_.maxAirSpeed != 0 && !state_.boosted) speed = std::clamp(speed, -most, most);
    const double target = input_.steer * most;
    const bool gains = (target - speed) * input_.steer > 0;
    glide = gains ? speedUp(target, config_.airEase, config_.airControl)
                  : slowDown(target, config_.airDeceleration, config_.airDrag);
  }
  speed = glide.speed;
  return config_.integrator == Integrator::exact ? glide.distance : speed * dt;
}

/// Returns the gravity that acts now, and shortens `lasts` to the time until a timer changes it.
double BodyStep::gravityNow(double& lasts) const {
  const auto during = [&](const Stopwatch& watch, Duration limit) {
    const double left = timeLeft(watch, limit);
    if (left > 0) lasts = std::min(lasts, left);
    return left > 0;
  };
  const double vy = state_.velocity.y;
  double gravity = config_.gravity;
  if (state_.jumpStillHeld) {
    if (vy > 0 && during(state_.jump, config_.sustainTime)) return 0;
    if (during(state_.jump, config_.holdTime)) gravity *= config_.holdGravity;
  } else if (state_.jump.running && vy > std::max(config_.fallFrom, 0.0) && !hasOwnCut()) {
    gravity *= config_.releaseGravity;
  }
  if (vy <= config_.apexSpeed && vy > -config_.apexSpeed && state_.jump.running) gravity *= config_.apexGravity;
  if (vy <= config_.fallFrom) gravity *= config_.fallGravity;
  if (input_.vertical < 0 && vy <= 0) gravity *= config_.fastFall;
  return gravity;
}

double BodyStep::fallLimit() const {
  const bool onWall = state_.touchesWall() && state_.wall() * input_.steer > 0 && config_.wallSlideSpeed != 0;
  return std::min(onWall ? config_.wallSlideSpeed : forever,
                  config_.maxFallSpeed != 0 ? config_.maxFallSpeed : forever);
}

double BodyStep::run(double dt) {
  if (config_.slopeSpeed != SlopeSpeed::along) return dt * walk(steer(dt));
  const double stretch = stretchOf(state_.groundSlope);
  state_.velocity.x *= stretch;
  const double distance = steer(dt);
  state_.velocity.x /= stretch;
  return dt * walk(distance);
}

/// Moves a dashing body in a straight line or along the ground, without gravity or steering.
[[gnu::noinline]] double BodyStep::dash(double dt) {
  dt = std::min(dt, timeLeft(state_.dash, config_.dashTime));
  const Point velocity = state_.velocity;
  if (state_.grounded) return dt * walk(velocity.x * stretchOf(state_.groundSlope) * dt);
  events_.airTime += dt * moveThroughAir({velocity.x * dt, velocity.y * dt});
  if (velocity.y > 0 && state_.velocity.y <= 0 && !events_.hazard) events_.apex = state_.position;
  return dt;
}

double BodyStep::fly(double dt) {
  const bool exact = config_.integrator == Integrator::exact;
  const double lowest = -fallLimit();
  const double before = state_.velocity.y = std::max(state_.velocity.y, lowest);
  const double gravity = before == lowest || hasFeltGravity_ ? 0 : gravityNow(dt);
  const double locked = timeLeft(state_.wallJump, config_.wallJumpTime);
  if (locked > 0) dt = std::min(dt, locked);
  if (const double grip = gripLeft(); grip > 0) dt = std::min(dt, grip);
  double after = std::max(before - gravity * dt, lowest);
  if (exact) {
    for (const double turn : {config_.apexSpeed, 0.0, config_.fallFrom, -config_.apexSpeed, lowest}) {
      if (before <= turn || before - gravity * dt >= turn) continue;
      dt = (before - turn) / gravity;
      after = turn;
    }
  }
  state_.velocity.y = after;
  const double dx = locked > 0 || skipsSteering_ ? state_.velocity.x * dt : steer(dt);
  const Point from = state_.position;
  events_.airTime +=
      dt * moveThroughAir({dx, (config_.integrator == Integrator::euler ? after : (before + after) / 2) * dt});
  if (before > 0 && state_.velocity.y <= 0 && !events_.hazard)
    events_.apex = from.y > state_.position.y ? from : state_.position;
  return dt;
}

}  // namespace feelsim
