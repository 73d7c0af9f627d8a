#include "feelsim/analysis/audit/arcs.hpp"

#include <algorithm>
#include <array>

#include "feelsim/script/run/observed.hpp"

namespace feelsim::audit {
namespace {

/// Lets the first jump from frame `from` on fly, with the script's last floor, and its last press held on or not.
std::optional<Arc> fly(ControllerUnderTest& controller, const ControllerProfile& profile, ArcKind kind, Probe probe,
                       int from, bool holds) {
  const int press = probe.presses().back();
  probe.extend(probe.frames.back().floor, std::max(framesIn(3, profile.fps), profile.flight + profile.recovery));
  if (holds) probe.hold(press, probe.size());
  const ProbeResult whole = controller.observe(probe);
  const auto jump = std::lower_bound(whole.jumps.begin(), whole.jumps.end(), from);
  if (whole.heights.empty() || jump == whole.jumps.end() || *jump > from + profile.recovery) return std::nullopt;
  const int end = jump + 1 == whole.jumps.end() ? probe.size() : jump[1];
  const JumpArc flown = arcOf(whole.heights, static_cast<Frame>(*jump), static_cast<Frame>(end));
  if (flown.height <= 0) return std::nullopt;
  Arc arc{kind, flown.height, flown.firstStep, std::nullopt, {}, whole};
  const int landed = flown.frames ? *jump + static_cast<int>(*flown.frames) : end;
  // A held button may hop again on the very frame of the landing.
  if (flown.frames || (end < probe.size() && whole.grounded(end))) arc.airTime = (landed - *jump) / profile.fps;
  for (int frame = *jump; frame < landed; ++frame)
    arc.curve.push_back(whole.heights[static_cast<std::size_t>(frame)] - flown.takeoff);
  // Long enough for a mended jump to peak, but not for a held button to jump again.
  const auto kept =
      static_cast<std::size_t>(jump + 1 == whole.jumps.end() ? std::min(end, landed + profile.recovery) : landed - 1);
  arc.seen.probe.frames.resize(kept);
  arc.seen.sensed.resize(kept);
  arc.seen.heights.resize(kept);
  arc.seen.jumps.resize(static_cast<std::size_t>(jump - whole.jumps.begin()) + 1);
  return arc;
}

std::optional<Arc> flyFromStanding(ControllerUnderTest& controller, const ControllerProfile& profile, ArcKind kind) {
  Probe probe = profile.standing().ground(profile.recovery);
  const int arrival = probe.size() - 1;
  profile.press(probe.ground(profile.slack), arrival);
  return fly(controller, profile, kind, probe, arrival, kind == ArcKind::standing);
}

}  // namespace

std::string_view nameOf(ArcKind kind) {
  constexpr std::array<std::string_view, 5> names{"standing", "tap", "coyote", "buffered", "bufferedTap"};
  return names[static_cast<std::size_t>(kind)];
}

std::optional<Arc> measureStandingArc(ControllerUnderTest& controller, const ControllerProfile& profile) {
  return flyFromStanding(controller, profile, ArcKind::standing);
}

std::vector<Arc> measureArcs(ControllerUnderTest& controller, const ControllerProfile& profile,
                             const Windows& windows) {
  std::vector<Arc> arcs;
  const auto add = [&](std::optional<Arc> arc) {
    if (arc) arcs.push_back(std::move(*arc));
  };
  if (profile.jumps) add(measureStandingArc(controller, profile));
  if (arcs.empty()) return arcs;
  add(flyFromStanding(controller, profile, ArcKind::tap));
  // Late in each window, where a fall has had the most time to get into the jump.
  const FrameRange coyote = windows.coyote.range().value_or(FrameRange{});
  if (coyote.max > 0) {
    ControllerProfile alone = profile;
    alone.airJumps = 0;
    const Probe probe = coyoteProbe(alone, {}, std::max(coyote.max - 1, 1));
    add(fly(controller, profile, ArcKind::coyote, probe, probe.presses().back(), true));
  }
  const int buffer = windows.buffer.range().value_or(FrameRange{}).max;
  for (const ArcKind kind : {ArcKind::buffered, ArcKind::bufferedTap}) {
    if (buffer < (kind == ArcKind::buffered ? 1 : 2)) break;
    const Probe probe =
        bufferProbe(profile, {History::walkedOff}, coyote.max, std::max(buffer - 1, std::min(buffer, 2)), 1);
    int floor = probe.size();
    while (probe.at(floor - 1).floor) --floor;
    add(fly(controller, profile, kind, probe, floor, kind == ArcKind::buffered));
  }
  return arcs;
}

}  // namespace feelsim::audit
