#include "feelsim/report/audit/pins.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/analysis/audit/messages.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

double rounded(double value) { return parseNumber(formatRounded(value, 3)).value_or(0); }

Pin windowPin(const audit::Window& window, const audit::SampledProbe& evidence, const Assignments& config) {
  const bool isBuffer = window.kind == audit::WindowKind::buffer;
  const bool fired = evidence.sample.fired;
  const std::string title = "A press " + audit::ageText(window, evidence) + (fired ? " jumps " : " is lost ") +
                            audit::historyText(evidence.history);
  const auto jumps = static_cast<double>(evidence.seen.jumpCount());
  return {std::string(isBuffer ? "buffer" : "coyote") + (fired ? "-saves" : "-ends"),
          {title, "", evidence.seen.probe.script(), config, {{&columnNamed("jumps"), jumps, jumps, ""}}}};
}

Pin heightPin(const audit::Arc& arc, const Assignments& config) {
  const std::string kind(nameOf(arc.kind));
  const auto shown = [&](double share) { return rounded(arc.height * share); };
  return {"height-" + kind,
          {"The " + kind + " jump rises " + formatNumber(shown(1)) + ", within 1%",
           "",
           arc.seen.probe.script(),
           config,
           {{&columnNamed("lastJumpHeight"), shown(0.99), shown(1.01), ""}}}};
}

/// Pins a running jump's air time and distance, since heights alone would not catch a heavier fall or a slower run.
Pin flightPin(const twin::Validation& check, const audit::RateReport& rate, const Assignments& config) {
  const auto inAir = [&](Point at) { return at.y > rate.arcs.front().height / 100; };
  const auto frames = static_cast<double>(std::count_if(check.inGame.begin(), check.inGame.end(), inAir));
  const double distance = check.inGame.back().x;
  const double slack = std::fabs(distance) / 100 + 0.001;
  return {"flight",
          {"A jump from a short run keeps its time in the air and its distance",
           "",
           twin::scriptForGame(check.move, rate.profile),
           config,
           {{&columnNamed("airTime"), rounded((frames - 1) / rate.profile.fps),
             rounded((frames + 3) / rate.profile.fps), ""},
            {&columnNamed("distance"), rounded(distance - slack), rounded(distance + slack), ""}}}};
}

}  // namespace

std::vector<Pin> pinsOf(const audit::RateReport& rate, const twin::Twin& twin, const Assignments& config) {
  std::vector<Pin> pins;
  for (const audit::Window* window : {&rate.windows.buffer, &rate.windows.coyote}) {
    if (window->oldestFired) pins.push_back(windowPin(*window, *window->oldestFired, config));
    if (window->youngestLost) pins.push_back(windowPin(*window, *window->youngestLost, config));
  }
  for (const audit::Arc& arc : rate.arcs) {
    if (arc.height > 0) pins.push_back(heightPin(arc, config));
  }
  const auto isRunningJump = [](const twin::Validation& check) { return check.move.movement == Movement::steering; };
  const auto running = std::find_if(twin.checks.begin(), twin.checks.end(), isRunningJump);
  if (running != twin.checks.end()) pins.push_back(flightPin(*running, rate, config));
  return pins;
}

}  // namespace feelsim
