// A spring's throw is no jump, so the jump button should take nothing away from it.
#include <algorithm>

#include "feelsim/analysis/audit/findings.hpp"
#include "feelsim/analysis/audit/heights.hpp"
#include "feelsim/analysis/audit/messages.hpp"

namespace feelsim::audit {
namespace {

/// A script with one bounce.
struct Throw {
  Probe probe;
  int bounce = 0;
  std::string text = {};
  bool pressesAfter = false;  ///< The press may fire as an air jump that the spring gave back.
};

/// Puts a bounce on the script's last frame, and appends the flight.
Throw thrown(Probe probe, const ControllerProfile& profile, std::string text = {}) {
  const int bounce = probe.size() - 1;
  return {probe.mark(bounce, 1, flag::bounce).air(2 * profile.horizon), bounce, std::move(text)};
}

/// Returns the throws to try. The first has no press, and the others are compared with it.
std::vector<Throw> throwsOf(const RateReport& rate) {
  const ControllerProfile& profile = rate.profile;
  const Probe standing = profile.standing().ground(profile.recovery);
  const int arrival = standing.size() - 1;
  const int fall = rate.riseFrames() + profile.recovery / 2;
  std::vector<Throw> all{thrown(Probe(standing).air(fall), profile)};
  all.push_back(thrown(Probe(standing).air(fall), profile, "If jump is still held from the last jump and then let go"));
  profile.press(all.back().probe, arrival, fall + 4);
  all.push_back(thrown(Probe(standing).air(fall), profile, "After a tap"));
  profile.press(all.back().probe, arrival);
  for (const int delay : {0, 2}) {
    all.push_back(thrown(standing, profile,
                         "With jump pressed " + (delay == 0 ? "on the same frame" : framesText(delay) + " later")));
    profile.press(all.back().probe, arrival + delay, 2 * profile.horizon);
    all.back().pressesAfter = true;
  }
  return all;
}

/// Returns the throw as an arc, measured from the character's height just before the bounce.
Arc arcOfThrow(const Throw& plan, const ProbeResult& seen) {
  const auto first = seen.heights.begin() + plan.bounce;
  const auto top = std::max_element(first, seen.heights.end());
  return {ArcKind::standing, *top - first[-1], std::max(first[0] - first[-1], first[1] - first[0]), {}, {}, seen};
}

}  // namespace

void trySprings(ControllerUnderTest& controller, const RateReport& rate, Results& results) {
  if (!rate.profile.tellsPlaces) return;
  const std::vector<Throw> throws = throwsOf(rate);
  const Arc plain = arcOfThrow(throws.front(), controller.observe(throws.front().probe));
  if (plain.height <= 0) return;
  for (auto plan = throws.begin() + 1; plan != throws.end(); ++plan) {
    const ProbeResult seen = controller.observe(plan->probe);
    const Arc arc = arcOfThrow(*plan, seen);
    if (arc.height > plain.height || !heightsDiffer(plain, arc)) continue;
    const bool mayBeAirJump = plan->pressesAfter && rate.profile.airJumps > 0;
    const double base = seen.heights[static_cast<std::size_t>(plan->bounce - 1)];
    const double top = base + expectedHeight(plain, arc).min;
    // The scenario's `apex` is the highest point of the whole script, which an earlier jump may have reached.
    const double earlier = *std::max_element(seen.heights.begin(), seen.heights.begin() + plan->bounce);
    results.add(Finding{Property::disturbedJump,
                        Cause::spring,
                        plan->text + ", a spring throws the character " + lengthText(arc.height) +
                            " high in place of " + lengthText(plain.height) + '.' +
                            (mayBeAirJump ? " That is right if the press is meant as an air jump." : ""),
                        seen,
                        {"apex", std::max(top, earlier), limits::length},
                        mayBeAirJump});
  }
}

}  // namespace feelsim::audit
