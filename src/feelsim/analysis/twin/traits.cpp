#include "feelsim/analysis/twin/traits.hpp"

#include <algorithm>

namespace feelsim::twin {
namespace {

constexpr double atOnce = limits::length;

Knob factor(double BodyConfig::*field, double value) { return {field, value, 0.01, 100}; }

/// A setting that another stands in for goes back to its default, and so stays out of the saved file.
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

BodyConfig withTraits(BodyConfig body, const Traits& traits) {
  for (const Trait& trait : traits) {
    for (const Knob& knob : trait.knobs) body.*knob.field = knob.value;
    if (trait.setRest) trait.setRest(body);
  }
  return body;
}

Traits verticalTraits(const Hints& hints) {
  using B = BodyConfig;
  const double seconds = hints.riseFrames / hints.fps;
  const double speed = 2 * hints.height / seconds;
  Traits traits{{"jump", {{&B::jumpSpeed, speed}, {&B::gravity, speed / seconds}}},
                {"release", {{&B::releaseCut, 0.5, 0, 1}}},
                {"release", {factor(&B::releaseGravity, 2)}},
                {"release", {{&B::releaseSpeed, 0.3 * speed}}},
                {"release", {{&B::releaseSpeed, 0.7 * speed}}},
                {"release", {{&B::releaseCut, 0.7, 0, 1}, factor(&B::releaseGravity, 1.5)}, {}, 1},
                {"fall", {factor(&B::fallGravity, 1.5)}},
                {"limit", {{&B::maxFallSpeed, 0.95 * hints.fastestFall}}}};
  // Many games ask whether the body sinks, so one at rest has its plain gravity for a frame.
  traits.push_back({"fall", {factor(&B::fallGravity, 1.5), {&B::fallFrom, -speed / 1e4, -speed / 1e3, -speed / 1e5}}});
  for (const double share : {0.1, 0.2, 0.3, 0.45}) {
    traits.push_back({"apex", {{&B::apexSpeed, share * speed}, factor(&B::apexGravity, 0.5)}, {}, 1});
  }
  // Timers end on whole frames, where no slope would lead the search.
  const int stride = 1 + hints.riseFrames / 40;
  for (int frames = 2; frames <= hints.riseFrames + 1; frames += stride) {
    const Duration time = Duration::frames(static_cast<std::uint32_t>(frames));
    traits.push_back({"hold", {factor(&B::holdGravity, 0.5)}, [time](B& body) { body.holdTime = time; }, rarest});
    traits.push_back(
        {"fall", {factor(&B::fallGravity, 1.5), {&B::fallFrom, speed * (frames - 1.5) / hints.riseFrames}}, {}, 1});
    traits.push_back({"hold", {}, [time](B& body) { body.sustainTime = time; }, rarest});
  }
  traits.push_back(
      {"hold", {factor(&B::holdGravity, 0.5)}, [](B& body) { body.holdTime = Duration::seconds(10); }, rarest});
  if (!hints.hasAirJump) return traits;
  traits.push_back({"air jump", {factor(&B::airJumpScale, 0.8)}});
  traits.push_back({"air release", {}, [](B& body) { body.airJumpCut = 1; }});
  traits.push_back({"air release", {{&B::airJumpCut, 0.5, 0, 1}}});
  return traits;
}

Traits horizontalTraits(const Hints& hints) {
  using B = BodyConfig;
  const double speed = hints.runSpeed;
  Traits traits{{"run", {{&B::runSpeed, speed}}}};
  for (const double rate : {3.0, 12.0}) {
    traits.push_back({"start", {{&B::runAcceleration, rate * speed}}});
    traits.push_back({"start", {{&B::runEase, rate}}});
    traits.push_back({"stop", {{&B::runDeceleration, rate * speed}}, dropping(&B::groundFriction)});
    traits.push_back({"stop", {{&B::groundFriction, rate, 0}}});
    traits.push_back({"steer", {{&B::airControl, rate * speed, 0}}});
    traits.push_back({"steer", {{&B::airEase, rate}}, dropping(&B::airControl)});
    traits.push_back({"drift", {{&B::airDeceleration, rate * speed}}, dropping(&B::airDrag)});
    traits.push_back({"drift", {{&B::airDrag, rate, 0}}});
  }
  // A game that asks for the floor before it moves still finds it on the frame of a jump, and some for longer.
  for (int frames = 1; frames <= hints.fps / 5; ++frames) {
    const Duration time = Duration::frames(static_cast<std::uint32_t>(frames));
    traits.push_back({"grip", {}, [time](B& body) { body.gripTime = time; }, frames == 1 ? 0 : rarest});
  }
  traits.push_back({"leap", {{&B::jumpBoost, speed / 2}}});
  traits.push_back({"turn", {factor(&B::turnScale, 2)}});
  traits.push_back({"air speed", {{&B::maxAirSpeed, 0.9 * speed}}});
  traits.push_back({"landing", {{&B::landingScale, 0.7, 0, 1}}});
  if (hints.hasAirJump) traits.push_back({"boost", {{&B::airJumpBoost, 1.5, 0, 100}}});
  return traits;
}

}  // namespace feelsim::twin
