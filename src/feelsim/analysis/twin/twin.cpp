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

Pace paceOf(const audit::RateReport& rate) {
  const std::vector<double>& curve = rate.arcs.front().curve;
  const auto rise = static_cast<int>(std::max_element(curve.begin(), curve.end()) - curve.begin()) + 1;
  return {audit::framesIn(1, rate.profile.fps), rise, std::max(static_cast<int>(curve.size()), rise + 2),
          1 + rate.profile.slack, rate.profile.airJumps > 0};
}

Hints hintsFrom(const std::vector<Performance>& performances, const Pace& pace, const audit::RateReport& rate) {
  Hints hints{rate.profile.fps, pace.rise, rate.arcs.front().height, 0, 0, pace.hasAirJump};
  for (const Performance& performance : performances) {
    const Path& path = performance.inGame();
    for (std::size_t i = 1; i < path.size(); ++i) {
      hints.fastestFall = std::max(hints.fastestFall, (path[i - 1].y - path[i].y) * hints.fps);
      if (performance.exercise().movement == Movement::run)
        hints.runSpeed = std::max(hints.runSpeed, (path[i].x - path[i - 1].x) * hints.fps);
    }
  }
  return hints;
}

/// Until the body moves, which in some games is a frame after the jump.
int framesBeforeRise(const Path& jump, double height) {
  const auto rising = std::find_if(jump.begin(), jump.end(), [&](Point at) { return at.y > height / 1000; });
  return rising == jump.end() ? 0 : std::min(static_cast<int>(rising - jump.begin()), int{maxLatency});
}

/// Each way of stepping can draw the others' arc, but only the game's own does so with round numbers.
BodyConfig bestRise(const Settings& plain, const Axis& up, const Hints& hints) {
  const auto isWorse = [](const Fit& a, const Fit& b) { return a.misfit > 1.5 * b.misfit + smallMisfit; };
  std::optional<Fit> best;
  for (const auto& [integrator, gravityFirst] :
       {std::pair{Integrator::euler, false}, {Integrator::euler, true}, {Integrator::exact, false}}) {
    Settings settings = plain;
    settings.body.integrator = integrator;
    settings.body.gravityFirst = gravityFirst;
    const Fit fit = fitAxis(settings, up, verticalTraits(hints));
    if (!best || isWorse(*best, fit) || (!isWorse(fit, *best) && fit.digits < best->digits)) best = fit;
  }
  return best->body;
}

/// Height comes first, since it decides on which frames the body is in the air.
BodyConfig fitBody(const Twin& twin, const std::vector<Performance>& performances, const Hints& hints) {
  Axis up{&Point::y, twin.jumpHeight, {}};
  Axis across{&Point::x, twin.jumpLength.value_or(1), {}};
  for (const Performance& each : performances)
    (each.exercise().goesAcross() ? across : up).performances.push_back(&each);
  Settings settings = twin.settings;
  settings.body = bestRise(settings, up, hints);
  return twin.jumpLength ? fitAxis(settings, across, horizontalTraits(hints)).body : settings.body;
}

Check checkOf(const Performance& performance, const Twin& twin) {
  Check check{performance.exercise(), performance.inGame(), performance.ofBody(twin.settings)};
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
  for (const Check& check : twin.checks) {
    if (check.error > tolerance && note.unmatched == Movement::none) note.unmatched = check.exercise.movement;
  }
  if (!twin.jumpLength) note.unmatched = Movement::run;
  return note;
}

}  // namespace

double Twin::error() const {
  double worst = 0;
  for (const Check& check : checks) worst = std::max(worst, check.error);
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
  const Pace pace = paceOf(rate);
  const std::vector<Performance> fitted = perform(game, settings, rate.profile, exercisesToFit(pace));
  const Hints hints = hintsFrom(fitted, pace, rate);
  Twin twin{rulesOf(rate, report.about), hints.fps, hints.height, {}, report.about.size.has_value(), {}};
  if (const double length = hints.runSpeed * pace.flight / hints.fps; length > hints.height / 100)
    twin.jumpLength = length;
  for (const audit::Window* window : {&rate.windows.buffer, &rate.windows.coyote}) {
    const audit::FrameRange range = window->range().value_or(audit::FrameRange{});
    if (range.max > range.min + 1) twin.varyingWindows.emplace_back(window->kind, range);
  }
  twin.settings.controller.latency = framesBeforeRise(fitted.front().inGame(), hints.height);
  twin.settings.body = fitBody(twin, fitted, hints);
  for (const Performance& performance : perform(game, settings, rate.profile, exercisesToCheck(pace))) {
    if (twin.jumpLength || !performance.exercise().goesAcross()) twin.checks.push_back(checkOf(performance, twin));
  }
  twin.settings.twin = noteOn(twin);
  if (twin.fps != 60) twin.settings.tickRate = twin.fps;
  return twin;
}

}  // namespace feelsim::twin
