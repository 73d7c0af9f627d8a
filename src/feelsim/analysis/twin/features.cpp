#include "feelsim/analysis/twin/features.hpp"

#include <algorithm>

namespace feelsim::twin {
namespace {

constexpr double atOnce = limits::length;

Parameter factor(double BodyConfig::*field, double value) { return {field, value, 0.01, 100}; }

/// Returns a function that resets `field` to its default. A setting that another stands in for then stays out of the
/// saved file.
std::function<void(BodyConfig&)> dropping(double BodyConfig::*field) {
  return [field](BodyConfig& body) { body.*field = BodyConfig{}.*field; };
}

}  // namespace

BodyConfig plainBody() {
  BodyConfig body;
  body.holdGravity = body.releaseCut = body.fastFall = body.airJumpScale = body.landingScale = 1;
  body.groundFriction = body.airControl = body.airDrag = atOnce;
  body.wallSlideSpeed = 0;
  return body;
}

BodyConfig withFeatures(BodyConfig body, const Features& features) {
  for (const Feature& feature : features) {
    for (const Parameter& parameter : feature.parameters) body.*parameter.field = parameter.value;
    if (feature.setRest) feature.setRest(body);
  }
  return body;
}

Features verticalFeatures(const InitialGuess& guess) {
  using B = BodyConfig;
  const double seconds = guess.riseFrames / guess.fps;
  const double speed = 2 * guess.height / seconds;
  Features features{{"jump", {{&B::jumpSpeed, speed}, {&B::gravity, speed / seconds}}},
                    {"release", {{&B::releaseCut, 0.5, 0, 1}}},
                    {"release", {factor(&B::releaseGravity, 2)}},
                    {"release", {{&B::releaseSpeed, 0.3 * speed}}},
                    {"release", {{&B::releaseSpeed, 0.7 * speed}}},
                    {"release", {{&B::releaseCut, 0.7, 0, 1}, factor(&B::releaseGravity, 1.5)}, {}, 1},
                    {"fall", {factor(&B::fallGravity, 1.5)}},
                    {"limit", {{&B::maxFallSpeed, 0.95 * guess.fastestFall}}}};
  // Many games ask whether the body sinks, so a body at rest has its plain gravity for a frame.
  features.push_back(
      {"fall", {factor(&B::fallGravity, 1.5), {&B::fallFrom, -speed / 1e4, -speed / 1e3, -speed / 1e5}}});
  for (const double share : {0.1, 0.2, 0.3, 0.45}) {
    features.push_back({"apex", {{&B::apexSpeed, share * speed}, factor(&B::apexGravity, 0.5)}, {}, 1});
  }
  // Each length of a timer is a feature of its own: timers end on whole frames, so no slope would lead the search.
  const int stride = 1 + guess.riseFrames / 40;
  for (int frames = 2; frames <= guess.riseFrames + 1; frames += stride) {
    const Duration time = Duration::frames(static_cast<std::uint32_t>(frames));
    features.push_back({"hold", {factor(&B::holdGravity, 0.5)}, [time](B& body) { body.holdTime = time; }, rarest});
    features.push_back(
        {"fall", {factor(&B::fallGravity, 1.5), {&B::fallFrom, speed * (frames - 1.5) / guess.riseFrames}}, {}, 1});
    features.push_back({"hold", {}, [time](B& body) { body.sustainTime = time; }, rarest});
  }
  features.push_back(
      {"hold", {factor(&B::holdGravity, 0.5)}, [](B& body) { body.holdTime = Duration::seconds(10); }, rarest});
  if (!guess.hasAirJump) return features;
  features.push_back({"air jump", {factor(&B::airJumpScale, 0.8)}});
  features.push_back({"air release", {}, [](B& body) { body.airJumpCut = 1; }});
  features.push_back({"air release", {{&B::airJumpCut, 0.5, 0, 1}}});
  return features;
}

Features horizontalFeatures(const InitialGuess& guess) {
  using B = BodyConfig;
  const double speed = guess.runSpeed;
  Features features{{"run", {{&B::runSpeed, speed}}}};
  // An eased run can pass for a steady one with quick turns, and the fit would not find its way back from there. So
  // the eased ones count as rare, which gives the steady ones a fit of their own first.
  for (const double rate : {3.0, 12.0}) {
    features.push_back({"start", {{&B::runAcceleration, rate * speed}}});
    features.push_back({"start", {{&B::runEase, rate}}, {}, 1});
    features.push_back({"stop", {{&B::runDeceleration, rate * speed}}, dropping(&B::groundFriction)});
    features.push_back({"stop", {{&B::groundFriction, rate, 0}}});
    features.push_back({"steer", {{&B::airControl, rate * speed, 0}}});
    features.push_back({"steer", {{&B::airEase, rate}}, dropping(&B::airControl), 1});
    features.push_back({"drift", {{&B::airDeceleration, rate * speed}}, dropping(&B::airDrag)});
    features.push_back({"drift", {{&B::airDrag, rate, 0}}});
  }
  // A game that asks for the floor before it moves still finds it on the frame of a jump, and some for longer.
  for (int frames = 1; frames <= guess.fps / 5; ++frames) {
    const Duration time = Duration::frames(static_cast<std::uint32_t>(frames));
    features.push_back({"grip", {}, [time](B& body) { body.gripTime = time; }, frames == 1 ? 0 : rarest});
  }
  for (const TakeoffSteering steering : {TakeoffSteering::coasts, TakeoffSteering::stops})
    features.push_back({"take-off", {}, [steering](B& body) { body.takeoffSteering = steering; }});
  features.push_back({"leap", {{&B::jumpBoost, speed / 2}}});
  features.push_back({"turn", {factor(&B::turnScale, 2)}});
  features.push_back({"air speed", {{&B::maxAirSpeed, 0.9 * speed}}});
  features.push_back({"landing", {{&B::landingScale, 0.7, 0, 1}}});
  if (guess.hasAirJump) features.push_back({"boost", {{&B::airJumpBoost, 1.5, 0, 100}}});
  return features;
}

}  // namespace feelsim::twin
