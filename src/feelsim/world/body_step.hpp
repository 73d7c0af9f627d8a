// One step of a body, with the values that its parts share. Only `Body` uses it.
#pragma once

#include "feelsim/world/body.hpp"

namespace feelsim {

class BodyStep {
 public:
  BodyStep(const Body& body, BodyState& state, Scratch& scratch, const BodyInput& input, BodyEvents& events)
      : body_(body),
        config_(body.config_),
        collider_(scratch.collider),
        decayFactors_(scratch.decayFactors),
        state_(state),
        input_(input),
        events_(events) {}

  void take();

 private:
  void startMoves();
  double moveFor(double dt);
  void moveInPieces();

  // The ways of moving. Each moves for `dt` or, under the exact integrator, until a force changes, and returns the time
  // that it used.
  double run(double dt);
  double fly(double dt);
  double dash(double dt);
  double climb(double dt);

  // The forces, in body_forces.cpp.
  void launch();
  void cut();
  bool hasOwnCut() const { return state_.inAirJump && config_.airJumpCut >= 0; }
  void startDash();
  bool goesOnDashing();
  double timeLeft(const Stopwatch& watch, Duration limit) const;
  double gripLeft() const;
  double steer(double dt);
  double stretchOf(double slope) const;
  double gravityNow(double& lasts) const;
  double fallLimit() const;

  // One-way platforms, springs and ladders, in body_fixtures.cpp.
  void leaveGround();
  void sinkIntoPlatform();
  void grabLadder();
  void feelSpring();

  // Moving through the level, in body_movement.cpp.
  double walk(double dx);
  bool walkOffEdge(double dx);
  double moveThroughAir(Point by);
  double moveAmongShapes(Point by);
  void slideDown(Point& by, double slope);
  int slipPastCorner();
  void land(double slope);
  Hit travel(Point by);
  void feelContacts();

  const Body& body_;
  const BodyConfig& config_;
  Collider& collider_;
  DecayFactors& decayFactors_;
  BodyState& state_;
  const BodyInput& input_;
  BodyEvents& events_;
  bool metSpring_ = false;
  bool hasFeltGravity_ = false;
  bool skipsSteering_ = false;
};

}  // namespace feelsim
