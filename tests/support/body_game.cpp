#include "support/body_game.hpp"

#include "feelsim/script/run/observed.hpp"

namespace feelsim::test {
namespace {

constexpr double never = 1e9;
constexpr double window = 0.1 + 1e-6;
constexpr double jumpSpeed = 500;
constexpr double gravity = 1250;

class BodyLife {
 public:
  explicit BodyLife(const BodyGame& game) : game_(&game), sinceGround_(game.spawnsWithGround ? 0 : never) {}

  /// Whether it jumped.
  bool frame(FrameFlags flags, bool pressed, bool held, double dt) {
    const auto has = [&](FrameFlags any) { return game_->heedsFlags && (flags & any) != 0; };
    if (has(flag::reset)) {
      sinceGround_ = never;
      if (!game_->keepsPressOnRespawn) sincePress_ = never;
    }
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

  double y = 0;
  bool grounded = false;

 private:
  bool stands() const { return hasFloor_ && y <= floor_ && speed_ <= 0; }

  bool tick(bool atWall, bool held, double dt) {
    sincePress_ = latched_ ? 0 : sincePress_ + dt;
    if (game_->expiresBeforeLooking && dt > 0.2) sincePress_ += dt;
    latched_ = false;
    sinceStood_ = stands() ? 0 : sinceStood_ + dt;
    sinceGround_ = stands() ? 0 : sinceGround_ + dt;
    sinceWall_ = atWall ? 0 : sinceWall_ + dt;
    if (stands()) airJumps_ = game_->airJumps;
    const bool jumped = sincePress_ <= window && jump();
    const bool cuts = game_->cutsOnlyOnRelease ? wasHeld_ : mayCut_ && !jumped;
    if (!held && cuts && speed_ > 0) {
      speed_ /= 2;
      mayCut_ = false;
    }
    wasHeld_ = held;
    const double pull = gravity * (game_->pullsByFrame ? 1.0 / 60 : dt);
    y += (speed_ - pull / 2) * dt;
    speed_ -= pull;
    if (hasFloor_ && y <= floor_) {
      y = floor_;
      speed_ = 0;
    }
    return jumped;
  }

  bool jump() {
    if (sinceGround_ <= game_->coyote + 1e-6) {
      if (!game_->keepsCoyoteAfterJump) sinceGround_ = never;
    } else if (sinceWall_ <= window) {
      if (!game_->keepsWallAfterJump) sinceWall_ = never;
    } else if (airJumps_ > 0) {
      --airJumps_;
    } else {
      return false;
    }
    speed_ = jumpSpeed + (game_->addsJumpToFall && !stands() ? speed_ : 0);
    sincePress_ = never;
    mayCut_ = true;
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
  int airJumps_ = 0;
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
  std::vector<double> heights;
  for (Frame frame = 0; frame < script.frameCount(); ++frame) {
    bool pressed = false;
    presses.upTo(frame, [&](const ScriptPress&, std::size_t) { pressed = true; });
    const double dt = frame > 0 ? script.times[frame] - script.times[frame - 1] : 1 / script.fps;
    if (life.frame(script.flags[frame], pressed, keys.at(frame).has(jumpKey), dt)) outcome.jumps.push_back({frame});
    outcome.flags.push_back(life.grounded ? flag::grounded : FrameFlags{});
    heights.push_back(life.y);
  }
  addPositions(outcome, script, {}, heights);
  if (tellsTickRate) outcome.about.tickRate = tickRate;
  return outcome;
}

}  // namespace feelsim::test
