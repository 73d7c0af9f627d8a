#include "feelsim/report/audit/pins.hpp"

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

Pin windowPin(const audit::Window& window, const audit::Evidence& evidence, const Assignments& config) {
  const bool isBuffer = window.kind == audit::WindowKind::buffer;
  const bool fired = evidence.sample.fired;
  const std::string title = "A press " + counted(static_cast<std::size_t>(evidence.sample.age), "frame") +
                            (isBuffer ? " before a landing" : " after a ledge") + (fired ? " jumps" : " is lost");
  const auto jumps = static_cast<double>(evidence.seen.jumpCount());
  return {std::string(isBuffer ? "buffer" : "coyote") + (fired ? "-saves" : "-ends"),
          {title, "", evidence.seen.probe.script(), config, {{&columnNamed("jumps"), jumps, jumps, ""}}}};
}

Pin heightPin(const audit::Arc& arc, const Assignments& config) {
  const std::string kind(nameOf(arc.kind));
  const auto shown = [&](double share) { return parseNumber(formatRounded(arc.height * share, 3)).value_or(0); };
  return {"height-" + kind,
          {"The " + kind + " jump rises " + formatNumber(shown(1)) + ", within 1%",
           "",
           arc.seen.probe.script(),
           config,
           {{&columnNamed("lastJumpHeight"), shown(0.99), shown(1.01), ""}}}};
}

}  // namespace

std::vector<Pin> pinsOf(const audit::RateReport& rate, const Assignments& config) {
  std::vector<Pin> pins;
  for (const audit::Window* window : {&rate.windows.buffer, &rate.windows.coyote}) {
    if (window->oldestFired) pins.push_back(windowPin(*window, *window->oldestFired, config));
    if (window->youngestLost) pins.push_back(windowPin(*window, *window->youngestLost, config));
  }
  for (const audit::Arc& arc : rate.arcs) pins.push_back(heightPin(arc, config));
  return pins;
}

}  // namespace feelsim
