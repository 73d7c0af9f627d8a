#include "support/body_game.hpp"

#include <cmath>

#include "feelsim/base/error.hpp"
#include "feelsim/script/run/observed.hpp"

namespace feelsim::test {
namespace {

constexpr double never = 1e9;
constexpr double window = 0.1 + 1e-6;
constexpr double jumpSpeed = 500;
constexpr double gravity = 1250;

/// The keys besides jump.
struct OtherKeys {
  int steer = 0;
  bool dash = false;
};

class BodyLife {
 public:
  explicit BodyLife(const BodyGame& game) : game_(&game), sinceGround_(game.spawnsWithGround ? 0 : never) {}

  /// Whether it jumped.
  bool frame(FrameFlags flags, bool pressed, bool held, OtherKeys keys, double dt) {
    keys_ = keys;
    const auto has = [&](FrameFlags any) { return game_->heedsFlags && (flags & any) != 0; };
    if (has(flag::reset)) {
      sinceGround_ = never;
      airJumps_ = game_->airJumps;
      if (!game_->keepsPressOnRespawn) sincePress_ = never;
      owesJump_ =
          owesJump_ || (is(Twist::owesLostPresses) && hasLostPress_) || (is(Twist::takesPressWhileDead) && pressed);
      return false;
    }
    if (has(flag::bounce)) bounce();
    if (has(flag::paused)) pressed = pressed && game_->takesPressInPause;
    if (has(flag::frozen)) pressed = pressed && !game_->dropsPressInHitStop;
    latched_ = pressed || (latched_ && !game_->dropsPressBetweenTicks);
    if (has(flag::stopped)) return false;
    if ((flags & flag::grounded) != 0 && !hasFloor_) floor_ = y;
    hasFloor_ = (flags & flag::grounded) != 0;
    grounded = stands();
    if (game_->tickRate == 0) return tick(has(flag::wall), held, dt);
    bool jumped = false;
    const double length = 1 / game_->tickRate;
    for (owed_ += dt; owed_ >= length - 1e-9;) {
      owed_ -= length;
      if (!tick(has(flag::wall), held, length)) continue;
      jumped = true;
      grounded = grounded || sinceStood_ == 0;
    }
    return jumped;
  }

  double x = 0;
  double y = 0;
  bool grounded = false;

 private:
  bool stands() const { return hasFloor_ && y <= floor_ && speed_ <= 0; }

  bool is(Twist twist) const { return game_->twist == twist; }

  void bounce() {
    speed_ = 800;
    mayCut_ = mayCut_ && is(Twist::releaseCutsSpring);
    if (!is(Twist::jumpReplacesSpring)) sinceGround_ = never;
  }

  bool tick(bool atWall, bool held, double dt) {
    const bool dashes = keys_.dash && !before_.dash;
    const bool turns = keys_.steer != 0 && keys_.steer != before_.steer;
    const bool isShutOut = (is(Twist::steeringEatsPress) && turns) || (is(Twist::dashShutsOutJump) && dashes);
    const bool pressed = (std::exchange(latched_, false) && !isShutOut) || (is(Twist::dashIsJump) && dashes);
    noteContacts(atWall, dt);
    sincePress_ = pressed && !isInHole(dt) ? 0 : sincePress_ + dt;
    if (game_->expiresBeforeLooking && dt > 0.2) sincePress_ += dt;
    dash(dashes, dt);
    const bool isBlocked = is(Twist::dashBlocksJump) && dashLeft_ > 0;
    const bool jumped = (sincePress_ <= window || std::exchange(owesJump_, false)) && !isBlocked && jump();
    hasLostPress_ = hasLostPress_ || (pressed && !jumped);
    cut(held, jumped);
    if (speed_ > 0 && ((is(Twist::steeringEndsRise) && turns) || (is(Twist::wallEndsRise) && atWall))) speed_ = 0;
    if (is(Twist::turningSpendsAirJump) && keys_.steer * before_.steer < 0) airJumps_ = 0;
    move(dt, jumped);
    before_ = keys_;
    return jumped;
  }

  void noteContacts(bool atWall, double dt) {
    sinceStood_ = stands() ? 0 : sinceStood_ + dt;
    sinceGround_ = stands() ? 0 : sinceGround_ + dt;
    if (stands()) leftAtRun_ = std::fabs(across_) > 100;
    if (is(Twist::onlyRunGivesCoyote) && !stands() && !leftAtRun_) sinceGround_ = never;
    restFrames_ = !stands() ? restFrames_ : hasFallen_ ? 0 : restFrames_ + 1;
    hasFallen_ = hasFallen_ || !stands();
    if (is(Twist::onlyFirstRestGivesCoyote) && !stands() && restFrames_ < 2) sinceGround_ = never;
    sinceWall_ = atWall ? 0 : sinceWall_ + dt;
    if (stands()) hasJumped_ = hasRefilled_ = false;
    if (stands() && !is(Twist::landingKeepsHeavyFall))
      weight_ = is(Twist::dashLeavesLowGravity) || is(Twist::dashIsMode) ? weight_ : 1;
    const bool refills = stands() && !(is(Twist::landingKeepsAirJumpsSpent) && hasAirJumped_);
    if (refills || (atWall && is(Twist::wallRefillsAirJumps))) airJumps_ = game_->airJumps;
    if (is(Twist::ledgeLosesAirJumps) && !hasJumped_ && sinceGround_ > window) airJumps_ = 0;
  }

  bool isInHole(double dt) const {
    return (is(Twist::holeInCoyote) && std::lround(sinceGround_ / dt) == 2) ||
           (is(Twist::holeAtApex) && hasJumped_ && speed_ <= 0 && speed_ > -gravity * dt);
  }

  void dash(bool starts, double dt) {
    if (starts && is(Twist::dashCrashes)) throw Error("--driver", "no such key");
    if (starts && dashLeft_ <= 0 && !is(Twist::dashIsJump)) {
      dashLeft_ = 0.15;
      speed_ = std::min(speed_, 0.0);
      if (is(Twist::dashSpendsAirJump) && !stands()) airJumps_ = 0;
      if (is(Twist::dashLeavesLowGravity)) weight_ = 0.7;
      if (is(Twist::dashIsMode)) weight_ = weight_ == 1 ? 0.7 : 1;
    }
    const bool ends = dashLeft_ > 0 && dashLeft_ <= dt;
    dashLeft_ -= dt;
    if (ends && (is(Twist::dashRefillsAirJumps) || (is(Twist::dashRefillsOnce) && !std::exchange(hasRefilled_, true))))
      airJumps_ = game_->airJumps;
  }

  void cut(bool held, bool jumped) {
    const bool cuts = game_->cutsOnlyOnRelease ? wasHeld_ : mayCut_ && !jumped;
    if (!held && cuts && speed_ > 0) {
      speed_ = is(Twist::lateReleaseBoosts) ? jumpSpeed / 2 : speed_ / 2;
      mayCut_ = false;
      if (is(Twist::tapLosesAirJumps)) airJumps_ = 0;
    }
    if (is(Twist::holdLosesAirJumps) && held && mayCut_ && speed_ < 0) airJumps_ = 0;
    wasHeld_ = held;
  }

  void move(double dt, bool jumped) {
    const double frames = dt * 60;
    if (keys_.steer != 0) across_ = keys_.steer * 200 * (is(Twist::runsByFrame) ? frames : 1);
    if (keys_.steer == 0) across_ *= std::pow(0.85, is(Twist::slidesByFrame) ? 1 : frames);
    drained_ = stands() ? 1 : drained_ * std::pow(0.98, is(Twist::drainsInAirByFrame) ? 1 : frames);
    x += across_ * drained_ * dt;
    if (is(Twist::landingKeepsHeavyFall) && speed_ < -700) weight_ = 1.5;
    const double pull = gravity * weight_ * (game_->pullsByFrame ? 1.0 / 60 : dt);
    y += (speed_ - pull / 2) * dt;
    speed_ -= pull;
    if (hasFloor_ && y <= floor_ + (is(Twist::snapsToFloor) && jumped ? 2 : 0)) {
      y = floor_;
      speed_ = 0;
    }
  }

  bool jump() {
    if (is(Twist::holeInBuffer) && sincePress_ > 0.04 && sincePress_ < 0.06) {
      sincePress_ = stands() ? never : sincePress_;
      return false;
    }
    if (sinceGround_ <= game_->coyote + 1e-6) {
      if (!game_->keepsCoyoteAfterJump) sinceGround_ = never;
      if (is(Twist::bufferLosesAirJumps) && sincePress_ > 0) airJumps_ = 0;
    } else if (sinceWall_ <= (is(Twist::noWallCoyote) ? 0 : window)) {
      if (!game_->keepsWallAfterJump) sinceWall_ = never;
    } else if (airJumps_ > 0) {
      --airJumps_;
      hasAirJumped_ = true;
    } else {
      return false;
    }
    speed_ = jumpSpeed + (game_->addsJumpToFall && !stands() ? speed_ : 0);
    speed_ += std::fabs(across_) * (is(Twist::runningLowersJump) ? -0.4 : is(Twist::runningRaisesJump) ? 0.4 : 0);
    sincePress_ = never;
    mayCut_ = hasJumped_ = true;
    return true;
  }

  const BodyGame* game_;
  double sinceGround_;
  double sinceStood_ = never;
  double sincePress_ = never;
  double sinceWall_ = never;
  double speed_ = 0;
  double floor_ = 0;
  double owed_ = 0;
  double across_ = 0;
  double drained_ = 1;
  double weight_ = 1;
  double dashLeft_ = 0;
  OtherKeys keys_;
  OtherKeys before_;
  int airJumps_ = 0;
  int restFrames_ = 0;
  bool hasFallen_ = false;
  bool leftAtRun_ = false;
  bool hasJumped_ = false;
  bool hasAirJumped_ = false;
  bool hasRefilled_ = false;
  bool hasLostPress_ = false;
  bool owesJump_ = false;
  bool hasFloor_ = false;
  bool latched_ = false;
  bool wasHeld_ = false;
  bool mayCut_ = false;
};

}  // namespace

Outcome BodyGame::run(const Trial& trial) {
  const Script& script = *trial.script;
  BodyLife life(*this);
  HeldCursor keys(script.heldChanges);
  FrameCursor presses(script.presses);
  Outcome outcome;
  std::vector<double> across;
  std::vector<double> heights;
  for (Frame frame = 0; frame < script.frameCount(); ++frame) {
    bool pressed = false;
    presses.upTo(frame, [&](const ScriptPress& press, std::size_t) { pressed = pressed || press.key == jumpKey; });
    const auto holds = [&](const char* name) {
      return keys.at(frame).has(findKey(script.keyNames, name).value_or(absentKey));
    };
    const OtherKeys others{int{holds("right")} - int{holds("left")}, holds("dash")};
    const double dt = frame > 0 ? script.times[frame] - script.times[frame - 1] : 1 / script.fps;
    if (life.frame(script.flags[frame], pressed, holds("jump"), others, dt)) outcome.jumps.push_back({frame});
    outcome.flags.push_back(life.grounded ? flag::grounded : FrameFlags{});
    across.push_back(life.x);
    heights.push_back(life.y);
  }
  addPositions(outcome, script, across, heights);
  if (tellsTickRate) outcome.about.tickRate = tickRate;
  return outcome;
}

}  // namespace feelsim::test
