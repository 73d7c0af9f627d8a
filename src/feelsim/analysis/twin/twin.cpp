#include "feelsim/analysis/twin/twin.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/analysis/twin/fit.hpp"
#include "feelsim/base/error.hpp"

namespace feelsim::twin {
namespace {

/// Of a window that wavers, the part that a player can count on.
Duration sureWindow(const audit::Window& window) {
  return window.endless
             ? Duration::seconds(10)
             : Duration::frames(static_cast<std::uint32_t>(window.range().value_or(audit::FrameRange{}).min));
}

Settings rulesOf(const audit::RateReport& rate, const GameAbout& about) {
  Settings settings;
  JumpConfig& jump = settings.controller.rules.jump;
  jump.buffer = sureWindow(rate.windows.buffer);
  jump.coyote = sureWindow(rate.windows.coyote);
  jump.airJumps = rate.profile.airJumpsEnd ? rate.profile.airJumps : unlimited;
  jump.holdToRepeat = rate.profile.repeatsWhileHeld;
  const auto has = [&](audit::ArcKind kind) {
    return std::any_of(rate.arcs.begin(), rate.arcs.end(), [&](const audit::Arc& arc) { return arc.kind == kind; });
  };
  jump.requireHold = jump.buffer.amount >= 2 && has(audit::ArcKind::buffered) && !has(audit::ArcKind::bufferedTap);
  settings.controller.rules.dash.dashes = 0;
  settings.body = plainBody();
  settings.body.slopeSpeed = about.slopeSpeed.value_or(SlopeSpeed::horizontal);
  if (about.size) {
    settings.body.width = about.size->x;
    settings.body.height = about.size->y;
  }
  return settings;
}

JumpTiming jumpTimingOf(const audit::RateReport& rate) {
  const std::vector<double>& curve = rate.arcs.front().curve;
  const auto rise = static_cast<int>(std::max_element(curve.begin(), curve.end()) - curve.begin()) + 1;
  return {audit::framesIn(1, rate.profile.fps), rise, std::max(static_cast<int>(curve.size()), rise + 2),
          1 + rate.profile.slack, rate.profile.airJumps > 0};
}

InitialGuess initialGuessFrom(const std::vector<RecordedMove>& recordings, const JumpTiming& timing,
                              const audit::RateReport& rate) {
  InitialGuess guess{rate.profile.fps, timing.rise, rate.arcs.front().height, 0, 0, timing.hasAirJump};
  for (const RecordedMove& recording : recordings) {
    const Path& path = recording.inGame();
    for (std::size_t i = 1; i < path.size(); ++i) {
      guess.fastestFall = std::max(guess.fastestFall, (path[i - 1].y - path[i].y) * guess.fps);
      if (recording.move().movement == Movement::run)
        guess.runSpeed = std::max(guess.runSpeed, (path[i].x - path[i - 1].x) * guess.fps);
    }
  }
  return guess;
}

/// Until the body moves, which in some games is a frame after the jump.
int framesBeforeRise(const Path& jump, double height) {
  const auto rising = std::find_if(jump.begin(), jump.end(), [&](Point at) { return at.y > height / 1000; });
  return rising == jump.end() ? 0 : std::min(static_cast<int>(rising - jump.begin()), int{maxLatency});
}

/// Each way of stepping can draw the others' arc, but only the game's own does so with round numbers.
BodyConfig bestRise(const Settings& plain, const Axis& up, const InitialGuess& guess) {
  const auto isWorse = [](const Fit& a, const Fit& b) { return a.error > 1.5 * b.error + smallError; };
  std::optional<Fit> best;
  for (const auto& [integrator, gravityFirst] :
       {std::pair{Integrator::euler, false}, {Integrator::euler, true}, {Integrator::exact, false}}) {
    Settings settings = plain;
    settings.body.integrator = integrator;
    settings.body.gravityFirst = gravityFirst;
    const Fit fit = fitAxis(settings, up, verticalFeatures(guess));
    if (!best || isWorse(*best, fit) || (!isWorse(fit, *best) && fit.digits < best->digits)) best = fit;
  }
  return best->body;
}

/// Height comes first, since it decides on which frames the body is in the air.
BodyConfig fitBody(const Twin& twin, const std::vector<RecordedMove>& recordings, const InitialGuess& guess) {
  Axis up{&Point::y, twin.jumpHeight, {}};
  Axis across{&Point::x, twin.jumpLength.value_or(1), {}};
  for (const RecordedMove& each : recordings) (each.move().goesAcross() ? across : up).recordings.push_back(&each);
  Settings settings = twin.settings;
  settings.body = bestRise(settings, up, guess);
  return twin.jumpLength ? fitAxis(settings, across, horizontalFeatures(guess)).body : settings.body;
}

Validation validationOf(const RecordedMove& recording, const Twin& twin) {
  Validation check{recording.move(), recording.inGame(), recording.ofBody(twin.settings)};
  check.inTwin.resize(check.inGame.size());
  for (std::size_t i = 0; i < check.inGame.size(); ++i) {
    const double across = twin.jumpLength ? (check.inTwin[i].x - check.inGame[i].x) / *twin.jumpLength : 0;
    const double up = (check.inTwin[i].y - check.inGame[i].y) / twin.jumpHeight;
    check.error = std::max(check.error, std::sqrt(across * across + up * up));
  }
  return check;
}

TwinNote noteOn(const Twin& twin) {
  TwinNote note{std::clamp(std::ceil(twin.error() * 1000) / 10, 0.1, limits::length), Movement::none};
  for (const Validation& check : twin.checks) {
    if (check.error > tolerance && note.unmatched == Movement::none) note.unmatched = check.move.movement;
  }
  if (!twin.jumpLength) note.unmatched = Movement::run;
  return note;
}

}  // namespace

double Twin::error() const {
  double worst = 0;
  for (const Validation& check : checks) worst = std::max(worst, check.error);
  return worst;
}

const audit::RateReport& rateToCopy(const audit::Report& report) {
  return *std::min_element(report.rates.begin(), report.rates.end(), [](const auto& a, const auto& b) {
    return std::fabs(a.profile.fps - 60) < std::fabs(b.profile.fps - 60);
  });
}

Twin makeTwin(Runner& game, const Settings& settings, const audit::Report& report) {
  const audit::RateReport& rate = rateToCopy(report);
  if (rate.arcs.empty() || rate.arcs.front().curve.empty()) {
    throw Error("the twin", rate.profile.jumps ? "the game gives no heights; add x and y to the driver's replies"
                                               : "the character never jumped; mend that first");
  }
  const JumpTiming timing = jumpTimingOf(rate);
  const std::vector<RecordedMove> fitted = recordMoves(game, settings, rate.profile, movesToFit(timing));
  const InitialGuess guess = initialGuessFrom(fitted, timing, rate);
  Twin twin{rulesOf(rate, report.about), guess.fps, guess.height, {}, report.about.size.has_value(), {}};
  if (const double length = guess.runSpeed * timing.flight / guess.fps; length > guess.height / 100)
    twin.jumpLength = length;
  for (const audit::Window* window : {&rate.windows.buffer, &rate.windows.coyote}) {
    const audit::FrameRange range = window->range().value_or(audit::FrameRange{});
    if (range.max > range.min + 1) twin.varyingWindows.emplace_back(window->kind, range);
  }
  twin.settings.controller.latency = framesBeforeRise(fitted.front().inGame(), guess.height);
  twin.settings.body = fitBody(twin, fitted, guess);
  for (const RecordedMove& recording : recordMoves(game, settings, rate.profile, movesToValidate(timing))) {
    if (twin.jumpLength || !recording.move().goesAcross()) twin.checks.push_back(validationOf(recording, twin));
  }
  twin.settings.twin = noteOn(twin);
  if (twin.fps != 60) twin.settings.tickRate = twin.fps;
  return twin;
}

}  // namespace feelsim::twin
