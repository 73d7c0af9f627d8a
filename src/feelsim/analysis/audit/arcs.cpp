#include "feelsim/analysis/audit/arcs.hpp"

#include <algorithm>
#include <array>

#include "feelsim/base/number.hpp"
#include "feelsim/script/run/observed.hpp"

namespace feelsim::audit {
namespace {

/// A script whose last jump is to be measured.
struct ArcProbe {
  ArcKind kind = ArcKind::standing;
  Probe probe;
  int from = 0;  ///< The jump comes on this frame, or soon after.
};

int longestFlight(const ControllerProfile& profile) {
  return std::max(framesIn(3, profile.fps), profile.flight + profile.recovery);
}

/// Extends the script until its last jump has had time to land. The floor stays as on the last frame, and with `holds`
/// the last press stays down to the end.
ArcProbe flying(const ControllerProfile& profile, ArcKind kind, Probe probe, int from, bool holds) {
  const int press = probe.presses().back();
  probe.extend(probe.frames.back().floor, longestFlight(profile));
  if (holds) probe.hold(press, probe.size());
  return {kind, std::move(probe), from};
}

/// Returns a script for each kind of jump. A coyote or buffered press comes late in its window, where a fall has had
/// the most time to affect the jump.
std::vector<ArcProbe> arcProbes(const ControllerProfile& profile, const Windows& windows) {
  const int flight = longestFlight(profile);
  // A tap lasts at least 1/144 s, since no finger is quicker than one frame of a fast screen.
  const int tap = framesIn(1.0 / 144, profile.fps);
  std::vector<ArcProbe> all{{ArcKind::standing, standingJumpProbe(profile, 2 * flight + profile.latency, flight)},
                            {ArcKind::tap, standingJumpProbe(profile, tap, flight)}};
  for (ArcProbe& each : all) each.from = each.probe.presses().front() + profile.latency;
  const FrameRange coyote = windows.coyote.frames();
  // A jump from a run cannot be compared with a standing one.
  if (coyote.max > 0 && profile.runUp == 0) {
    ControllerProfile alone = profile;
    alone.airJumps = 0;
    const Probe probe = coyoteProbe(alone, {}, std::max(coyote.max - 1, 1));
    all.push_back(flying(profile, ArcKind::coyote, probe, probe.presses().back(), true));
  }
  const int buffer = windows.buffer.frames().max;
  for (const ArcKind kind : {ArcKind::buffered, ArcKind::bufferedTap}) {
    if (kind == ArcKind::buffered ? buffer < 1 : buffer < 2 || windows.bufferNeedsHold) break;
    const Probe probe = bufferProbe(profile, {windows.coyote.endless ? History::jumped : History::walkedOff},
                                    coyote.max, std::max(buffer - 1, std::min(buffer, 2)), 1);
    int floor = probe.size();
    while (probe.at(floor - 1).floor) --floor;
    all.push_back(flying(profile, kind, probe, floor, kind == ArcKind::buffered));
  }
  return all;
}

}  // namespace

std::string_view nameOf(ArcKind kind) {
  constexpr std::array<std::string_view, 5> names{"standing", "tap", "coyote", "buffered", "bufferedTap"};
  return names[static_cast<std::size_t>(kind)];
}

std::optional<Arc> readArc(const ProbeResult& seen, const ControllerProfile& profile, ArcKind kind, int from) {
  const auto jump = std::lower_bound(seen.jumps.begin(), seen.jumps.end(), from);
  if (seen.heights.empty() || jump == seen.jumps.end() || *jump > from + profile.recovery) return std::nullopt;
  const bool isLast = jump + 1 == seen.jumps.end();
  const int end = isLast ? seen.probe.size() : jump[1];
  const JumpArc flown = arcOf(seen.heights, static_cast<Frame>(*jump), static_cast<Frame>(end));
  if (flown.height <= 0)
    return Arc{kind, 0, 0, std::nullopt, {}, seen.upTo(std::min(end, *jump + 2 * profile.recovery))};
  const int landed = flown.frames ? *jump + static_cast<int>(*flown.frames) : end;
  // The script is kept long enough for a mended jump to peak, but not for a held button to jump again.
  Arc arc{kind,         flown.height, flown.firstStep,
          std::nullopt, {},           seen.upTo(isLast ? landed + profile.recovery : std::max(landed - 1, *jump + 1))};
  // A held button may hop again on the very frame of the landing.
  if (flown.frames || (!isLast && seen.grounded(end))) arc.airTime = (landed - *jump) / profile.fps;
  for (int frame = *jump; frame < landed; ++frame)
    arc.curve.push_back(seen.heights[static_cast<std::size_t>(frame)] - flown.takeoff);
  return arc;
}

Probe standingJumpProbe(const ControllerProfile& profile, int heldFor, int flight) {
  Probe probe = profile.standing().ground(profile.recovery);
  const int arrival = probe.size() - 1;
  profile.press(probe.ground(profile.slack + flight), arrival, heldFor);
  return probe;
}

std::vector<Arc> measureArcs(ControllerUnderTest& controller, const ControllerProfile& profile, const Windows& windows,
                             Results& results) {
  std::vector<Arc> arcs;
  if (!profile.jumps || !profile.tellsPlaces) return arcs;
  const std::vector<ArcProbe> plans = arcProbes(profile, windows);
  std::vector<Probe> probes;
  probes.reserve(plans.size());
  for (const ArcProbe& plan : plans) probes.push_back(plan.probe);
  const std::vector<ProbeResult> seen = controller.observeAll(std::move(probes));
  for (std::size_t i = 0; i < plans.size(); ++i) {
    if (std::optional<Arc> arc = readArc(seen[i], profile, plans[i].kind, plans[i].from)) {
      arcs.push_back(std::move(*arc));
      continue;
    }
    results.unmeasured.push_back("The height of the " + std::string(nameOf(plans[i].kind)) + " jump at " +
                                 formatRounded(profile.fps, 2) + " fps: its press gave no jump.");
  }
  return arcs;
}

std::vector<std::optional<Arc>> measureHolds(ControllerUnderTest& controller, const ControllerProfile& profile,
                                             const std::vector<int>& holds, int rise) {
  std::vector<Probe> probes;
  probes.reserve(holds.size());
  for (const int held : holds) probes.push_back(standingJumpProbe(profile, held, rise + profile.recovery / 2));
  std::vector<std::optional<Arc>> arcs;
  for (const ProbeResult& seen : controller.observeAll(std::move(probes)))
    arcs.push_back(readArc(seen, profile, ArcKind::tap, seen.probe.presses().front()));
  return arcs;
}

}  // namespace feelsim::audit
