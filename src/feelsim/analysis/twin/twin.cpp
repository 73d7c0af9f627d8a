#include "feelsim/analysis/twin/twin.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/analysis/audit/measured_rules.hpp"
#include "feelsim/analysis/twin/fit.hpp"
#include "feelsim/base/error.hpp"

namespace feelsim::twin {
namespace {

Settings rulesOf(const audit::RateReport& rate, const GameAbout& about) {
  Settings settings;
  settings.controller.rules.jump = audit::measuredJump(rate);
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
  const int rise = rate.riseFrames();
  return {audit::framesIn(1, rate.profile.fps), rise,
          std::max(static_cast<int>(rate.arcs.front().curve.size()), rise + 2), 1 + rate.profile.slack,
          rate.profile.airJumps > 0};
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

/// Counts the frames until the body starts to rise, which in some games is a frame after the jump.
int framesBeforeRise(const Path& jump, double height) {
  const auto rising = std::find_if(jump.begin(), jump.end(), [&](Point at) { return at.y > height / 1000; });
  return rising == jump.end() ? 0 : std::min(static_cast<int>(rising - jump.begin()), int{maxLatency});
}

std::vector<BodyConfig> waysOfStepping(const BodyConfig& plain) {
  std::vector<BodyConfig> all;
  for (const auto& [integrator, gravityFirst] : {std::pair{Integrator::euler, false},
                                                 {Integrator::euler, true},
                                                 {Integrator::trapezoid, false},
                                                 {Integrator::exact, false}}) {
    all.push_back(plain);
    all.back().integrator = integrator;
    all.back().gravityFirst = gravityFirst;
  }
  return all;
}

bool isOneGravity(const BodyConfig& body) {
  return body.fallGravity == 1 && body.apexSpeed == 0 && body.maxFallSpeed == 0;
}

/// Fits the body to the recordings. Height is fitted first, since it decides on which frames the body is in the air.
BodyConfig fitBody(const Twin& twin, const std::vector<RecordedMove>& recordings, const InitialGuess& guess,
                   const audit::PhaseListener& say) {
  const Features vertical = verticalFeatures(guess);
  Settings rough = twin.settings;
  rough.body = withFeatures(rough.body, {vertical.front()});
  // An air jump must find this body in the air, even where the game's own floats for longer.
  rough.body.fallGravity = 0.1;
  Axis up{&Point::y, twin.jumpHeight, {}};
  Axis across{&Point::x, twin.jumpLength.value_or(1), {}};
  for (const RecordedMove& each : recordings) (each.move().goesAcross() ? across : up).moves.emplace_back(each, rough);
  say("fitting the twin's jump");
  std::vector<BodyConfig> rising{fitAxis(waysOfStepping(twin.settings.body), up, vertical)};
  if (!twin.jumpLength) return rising.front();
  say("fitting the twin's run");
  // Under one gravity, the trapezoid and exact integrators draw the same arcs, and only the run tells them apart.
  if (rising.front().integrator == Integrator::trapezoid && isOneGravity(rising.front())) {
    rising.push_back(rising.front());
    rising.front().integrator = Integrator::exact;
  }
  return fitAxis(rising, across, horizontalFeatures(guess));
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
  if (const audit::Arc* standing = rate.arc(audit::ArcKind::standing); standing == nullptr || standing->height <= 0) {
    throw Error("the twin", rate.profile.jumps && !rate.profile.tellsPlaces
                                ? "the game gives no heights; add x and y to the driver's replies"
                                : "the character never left the floor; mend that first");
  }
  const audit::PhaseListener say = [&](const std::string& phase) {
    if (report.options.progress) report.options.progress(phase);
  };
  say("recording moves for the twin");
  const JumpTiming timing = jumpTimingOf(rate);
  const std::vector<RecordedMove> fitted = recordMoves(game, settings, rate.profile, movesToFit(timing));
  const InitialGuess guess = initialGuessFrom(fitted, timing, rate);
  Twin twin{rulesOf(rate, report.about), guess.fps, guess.height, {}, report.about.size.has_value(), {}};
  if (const double length = guess.runSpeed * timing.flight / guess.fps; length > guess.height / 100)
    twin.jumpLength = length;
  for (const audit::Window* window : {&rate.windows.buffer, &rate.windows.coyote}) {
    const audit::FrameRange range = window->frames();
    if (range.max > range.min + 1) twin.varyingWindows.emplace_back(window->kind, range);
  }
  twin.settings.controller.latency = framesBeforeRise(fitted.front().inGame(), guess.height);
  twin.settings.body = fitBody(twin, fitted, guess, say);
  say("checking the twin on other moves");
  for (const RecordedMove& recording : recordMoves(game, settings, rate.profile, movesToValidate(timing))) {
    if (twin.jumpLength || !recording.move().goesAcross()) twin.checks.push_back(validationOf(recording, twin));
  }
  twin.settings.twin = noteOn(twin);
  twin.gameLatency = rate.profile.latency;
  twin.otherActions = report.otherActions();
  twin.dependsOnRate = std::any_of(report.findings.begin(), report.findings.end(), [](const audit::Finding& finding) {
    return finding.property == audit::Property::rateDependentHeight ||
           finding.property == audit::Property::rateDependentDistance;
  });
  if (twin.fps != 60) twin.settings.tickRate = twin.fps;
  return twin;
}

}  // namespace feelsim::twin
