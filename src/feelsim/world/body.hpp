// A body in a level. It decides nothing about jumps: it is told of them, and reports the contacts for the next.
#pragma once

#include <optional>
#include <string_view>

#include "feelsim/core/press.hpp"
#include "feelsim/world/body_config.hpp"
#include "feelsim/world/collision.hpp"

namespace feelsim {

enum class Animation : std::uint8_t { idle, run, jump, fall, land, wallSlide, dash };
std::string_view nameOf(Animation animation);

/// One running frame, after latency.
struct BodyInput {
  Instant now;
  double dt = 0;
  JumpKind jump = JumpKind::none;
  bool jumpHeld = false;
  bool dash = false;
  bool down = false;
  double steer = 0;  ///< From -1, left, to 1, right.
};

/// What happened during a step, and where.
struct BodyEvents {
  std::optional<Point> takeoff;  ///< By a jump, or off an edge.
  std::optional<Point> apex;
  std::optional<Point> landing;
  bool hazard = false;
  bool goal = false;
  double airTime = 0;

  /// Much cheaper than assigning `{}`, which writes every byte.
  void clear() {
    takeoff.reset();
    apex.reset();
    landing.reset();
    hazard = goal = false;
    airTime = 0;
  }
};

/// Since when something has lasted.
struct Stopwatch {
  bool running = false;
  Instant since;
  double elapsed = 0;  ///< The time moved through, which unlike the clock's also counts parts of a frame.
};

struct BodyState {
  Point position;
  Point velocity;
  bool justSpawned = true;
  bool grounded = false;
  int wall = 0;
  int lastWall = 0;  ///< For a wall jump just after leaving it.
  int facing = 1;
  double groundSlope = 0;
  bool jumpStillHeld = false;  ///< Ever since the launch.
  bool boosted = false;        ///< A dash or a wall jump may exceed `maxAirSpeed`.
  Stopwatch jump;
  Stopwatch wallJump;
  Stopwatch dash;
  Stopwatch landing;
};

class Body {
 public:
  /// `deriveJump` must accept `config`. The level must outlive the body.
  Body(const BodyConfig& config, const Level& level, double fps, Clock clock);

  /// Back to the start, at rest.
  void respawn();

  /// Launch, cut, steer, gravity, move, collide. The result is valid until the next call.
  const BodyEvents& step(const BodyInput& input);

  const BodyState& state() const { return state_; }
  Animation animation() const;

 private:
  // The forces, in body.cpp.
  void launch();
  void cut();
  void startDash();
  double timeLeft(const Stopwatch& watch, Duration limit) const;
  double steer(double dt);
  double fly(double dt);
  double gravityNow(double& lasts) const;
  double fallLimit() const;

  // Moving through the level, in body_movement.cpp.
  double walk(double dx);
  bool walkOffEdge(double dx);
  double moveThroughAir(Point by);
  bool slipPastCorner();
  void land(double slope);
  Hit travel(Point by);
  void feelContacts();

  BodyConfig config_;
  Collider collider_;
  Point start_;
  double fps_;
  Clock clock_;
  BodyState state_;
  const BodyInput* input_ = nullptr;  ///< During a step.
  BodyInput lastInput_;
  BodyEvents events_;
};

}  // namespace feelsim
