// One step of a body, with the scratch that its parts share. Only `Body` uses it.
#pragma once

#include "feelsim/world/body.hpp"

namespace feelsim {

class BodyStep {
 public:
  BodyStep(const Body& body, BodyState& state, const BodyInput& input, BodyEvents& events)
      : body_(body), config_(body.config_), collider_(body.collider_), state_(state), input_(input), events_(events) {}

  void take();

 private:
  // The forces, in body_forces.cpp.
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
  int slipPastCorner();
  void land(double slope);
  Hit travel(Point by);
  void feelContacts();

  const Body& body_;
  const BodyConfig& config_;
  const Collider& collider_;
  BodyState& state_;
  const BodyInput& input_;
  BodyEvents& events_;
};

}  // namespace feelsim
