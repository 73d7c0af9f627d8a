// A body in a level. It decides nothing about jumps: it is told of them, and reports its contacts to the rules.
#pragma once

#include <optional>
#include <string_view>

#include "feelsim/core/press.hpp"
#include "feelsim/world/body_config.hpp"
#include "feelsim/world/scratch.hpp"

namespace feelsim {

enum class Animation : std::uint8_t { idle, run, jump, fall, land, wallSlide, dash, climb };
std::string_view nameOf(Animation animation);

/// The body's input on one running frame, after latency.
struct BodyInput {
  Instant now;
  double dt = 0;
  JumpKind jump = JumpKind::none;
  bool jumpHeld = false;
  bool dash = false;
  bool drop = false;
  int vertical = 0;  ///< -1 is down, and 1 is up.
  double steer = 0;  ///< From -1, left, to 1, right.
};

/// What happened during a step, and where.
struct BodyEvents {
  BodyEvents();

  std::optional<Point> takeoff;  ///< Where it left by a jump, an edge, a spring, a drop or a dash.
  std::optional<Point> apex;
  std::optional<Point> landing;
  bool hazard = false;
  bool goal = false;
  bool dash = false;
  bool spring = false;
  double airTime = 0;
};

// The constructor is defined outside the struct, or g++ clears every byte of the struct on every frame, which takes as
// long as a fall's arithmetic.
inline BodyEvents::BodyEvents() = default;

/// Since when something has lasted.
struct Stopwatch {
  bool running = false;
  Instant since;
  double elapsed = 0;  ///< For the exact integrator: the time moved through, in parts of a frame too.
};

struct BodyState {
  Point position;
  Point velocity;
  bool justSpawned = true;
  bool grounded = false;
  Walls walls;
  int lastWall = 0;  ///< The side of the last wall, for a wall jump just after leaving it.
  int facing = 1;
  double groundSlope = 0;
  bool jumpStillHeld = false;  ///< Jump has been held ever since the launch.
  bool boosted = false;        ///< A dash or a wall jump may exceed `maxAirSpeed`.
  bool inAirJump = false;
  bool dashing = false;
  bool climbing = false;
  bool onSpring = false;
  Stopwatch jump;
  Stopwatch wallJump;
  Stopwatch dash;
  Stopwatch landing;

  int wall() const { return walls.side(facing); }
  bool touchesWall() const { return walls.left || walls.right; }

  /// To the rules, a ladder is ground.
  bool isSupported() const { return grounded || climbing; }
};

/// What stays the same while a body moves: its settings and its level. Threads may share a `Body`.
class Body {
 public:
  /// `deriveJump` must accept `config`. The level must outlive the body.
  Body(const BodyConfig& config, const Level& level, double fps, Clock clock);

  /// Empty caches, for `step`.
  Scratch scratch() const { return {collider()}; }

  /// Returns the state of a body at rest at the level's start.
  const BodyState& spawn() const { return spawn_; }

  const BodyConfig& config() const { return config_; }

  /// Advances the body by one frame: it launches, dashes, cuts the jump, moves and feels its contacts. `events` must be
  /// freshly constructed.
  void step(BodyState& state, Scratch& scratch, const BodyInput& input, BodyEvents& events) const;

  bool canDropThrough(const BodyState& state, Scratch& scratch) const {
    return config_.dropThrough && state.grounded && scratch.collider.canDropThrough(state.position);
  }

  /// Returns the animation to show. `now` and `steer` are those of the last step.
  Animation animation(const BodyState& state, Instant now, double steer) const;

 private:
  friend class BodyStep;

  Collider collider() const { return {*level_, config_.width, config_.height, maxSlope_}; }

  BodyConfig config_;
  const Level* level_;
  double maxSlope_;
  BodyState spawn_;
  double fps_;
  Clock clock_;
  bool hasSprings_;
  bool hasLadders_;
};

}  // namespace feelsim
