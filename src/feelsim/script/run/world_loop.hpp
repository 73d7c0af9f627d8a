// The body's part in the frame loop: it gives the rules their contacts, and moves on their decision.
#pragma once

#include "feelsim/script/input/directions.hpp"
#include "feelsim/script/run/frame_loop.hpp"
#include "feelsim/script/run/stick_steering.hpp"
#include "feelsim/world/body.hpp"

namespace feelsim {

class WorldLoop {
 public:
  /// With an `outcome`, it also records the body there.
  WorldLoop(const Script& script, const Settings& settings, const SteeringKeys& keys, Outcome* outcome);

  /// The script's flags with the body's contacts, and with a reset after a hazard.
  FrameFlags beginFrame(FrameFlags flags);

  void notePress(const PressReport& report) {
    dashPressed_ = dashPressed_ || (report.press.key == keys_.dash && report.fate == Fate::fired);
  }

  void endFrame(Frame frame, FrameFlags flags, Instant now, const Decision& decision, SimController& controller);

  /// Call it once, after the last frame.
  BodyMetrics finish();

 private:
  void record(Frame frame, const BodyEvents& events, Point before);

  Body body_;
  SteeringKeys keys_;
  std::unique_ptr<StickSteering> stick_;  ///< Null where only buttons steer.
  std::optional<SocdSteering> socd_;      ///< Without it, left and right cancel and up means nothing.
  int airJumps_;
  double frameTime_;
  Point start_;
  Outcome* outcome_;
  std::optional<double> lastTime_;
  bool dashPressed_ = false;
  bool hitHazard_ = false;
  BodyMetrics metrics_;
};

}  // namespace feelsim
