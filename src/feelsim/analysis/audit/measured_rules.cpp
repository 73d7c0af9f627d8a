#include "feelsim/analysis/audit/measured_rules.hpp"

#include <algorithm>

namespace feelsim::audit {
namespace {

Duration inFrames(int frames) { return Duration::frames(static_cast<std::uint32_t>(std::max(frames, 0))); }

Duration sureWindow(const Window& window) {
  return window.endless ? Duration::seconds(10) : inFrames(window.frames().min);
}

Duration longestWindow(const Window& window, const ControllerProfile& profile) {
  if (window.endless) return Duration::seconds(10);
  return inFrames(window.range().value_or(FrameRange{0, profile.horizon}).max + profile.grace());
}

}  // namespace

JumpConfig measuredJump(const RateReport& rate) {
  JumpConfig jump;
  jump.buffer = sureWindow(rate.windows.buffer);
  jump.coyote = sureWindow(rate.windows.coyote);
  jump.airJumps = rate.profile.airJumpsEnd ? rate.profile.airJumps : unlimited;
  jump.holdToRepeat = rate.profile.repeatsWhileHeld;
  jump.requireHold = rate.windows.bufferNeedsHold;
  return jump;
}

MeasuredRules::MeasuredRules(const RateReport& rate, const Settings& stated) {
  strict.controller.latency = rate.profile.latency;
  strict.controller.rules.jump = measuredJump(rate);
  lenient = strict;
  strict.controller.rules.queue = stated.controller.rules.queue;
  strict.actions = stated.actions;
  // Ground that lingers after a jump need not give it back.
  strict.controller.rules.jump.takeoffGuard = inFrames(rate.profile.recovery);
  JumpConfig& jump = lenient.controller.rules.jump;
  jump.buffer = longestWindow(rate.windows.buffer, rate.profile);
  jump.coyote = longestWindow(rate.windows.coyote, rate.profile);
  jump.wallCoyote = longestWindow(rate.windows.wall, rate.profile);
  jump.wallJumps = unlimited;
}

FrameRange MeasuredRules::jumpsIn(const ProbeResult& seen, int first, int end, bool mustHeedFields) const {
  Probe probe = seen.upTo(end).probe;
  for (int frame = 0; frame < probe.size(); ++frame) probe.at(frame).floor = seen.grounded(frame);
  std::vector<Probe> readings{probe};
  for (ProbeFrame& frame : probe.frames) frame.flags = 0;
  if (!mustHeedFields && probe.frames != readings.front().frames) readings.push_back(probe);
  FrameRange range{probe.size(), 0};
  for (const Probe& reading : readings) {
    const auto script = std::make_shared<const Script>(reading.script());
    for (const Settings* settings : {&strict, &lenient}) {
      const std::vector<JumpEvent> jumps = RulesRunner().run({script, *settings}).jumps;
      const auto isCounted = [&](const JumpEvent& jump) { return static_cast<int>(jump.frame) >= first; };
      const auto count = static_cast<int>(std::count_if(jumps.begin(), jumps.end(), isCounted));
      range = {std::min(range.min, count), std::max(range.max, count)};
    }
  }
  return range;
}

}  // namespace feelsim::audit
