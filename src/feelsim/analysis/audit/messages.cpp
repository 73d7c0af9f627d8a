#include "feelsim/analysis/audit/messages.hpp"

#include <array>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim::audit {
namespace {

std::string framesText(int frames) { return counted(static_cast<std::size_t>(frames), "frame"); }
std::string rateText(const Profile& profile) { return formatNumber(profile.fps) + " fps"; }
std::string windowName(const Window& window) {
  return window.kind == WindowKind::buffer ? "the buffer" : "coyote time";
}

std::string measuredText(const Window& window, const Profile& profile) {
  return spanText(*window.range(), profile.fps) + " at " + rateText(profile);
}

std::string historyText(History history) {
  constexpr std::array<const char*, 4> names{"straight after spawning", "after a jump", "after walking off a ledge",
                                             "after dropping in"};
  return names[static_cast<std::size_t>(history)];
}

std::string extraJumpCause(const Violation& violation) {
  if (violation.lingered) {
    return "The ground is still sensed after take-off, which gives the jump back; ignore it for a moment, as "
           "takeoffGuard does.";
  }
  return "Usually a jump does not spend coyote time; if air jumps are meant, give their number with --set airJumps=N.";
}

}  // namespace

std::string spanText(FrameRange frames, double fps) {
  const auto milliseconds = [&](int count) { return formatRounded(count * 1000 / fps, 0); };
  const bool varies = frames.min != frames.max;
  return (varies ? std::to_string(frames.min) + " to " : "") + framesText(frames.max) + " (" +
         (varies ? milliseconds(frames.min) + " to " : "") + milliseconds(frames.max) + " ms)";
}

std::string violationMessage(const Violation& violation, const Profile& profile) {
  const std::string frame = "frame " + std::to_string(violation.frame);
  const std::string press = "The press on frame " + std::to_string(violation.press);
  const int age = violation.frame - violation.press - profile.latency;
  switch (violation.property) {
    case Property::phantomJump:
      return "The character jumps on " + frame +
             " before any press. Usually the time of the last press starts at 0, or the buffer timer starts full.";
    case Property::doubleFire:
      return press + " gives a second jump on " + frame + ". Usually " +
             (profile.repeatsWhileHeld ? "the code asks whether the button is down, not whether it went down."
                                       : "a jump does not clear the buffered press.");
    case Property::extraJump:
      return "The jump on " + frame + " is one too many between landings, with " +
             counted(static_cast<std::size_t>(profile.allowedAirJumps), "air jump") + " allowed. " +
             extraJumpCause(violation);
    case Property::stalePress:
      return press + " still fires on " + frame + ", at an age of " + spanText({age, age}, profile.fps) +
             ". Usually the buffer is a flag that only a jump clears, or its timer does not run in the air.";
    default:
      return press + " gives no jump, though the character is on the ground on " + frame +
             ". Usually the press is cleared before the jump code reads it, or landing blocks the jump.";
  }
}

std::string unstableMessage(const Window& window, const Profile& profile) {
  const Evidence& lost = *window.youngestLost;
  const Evidence& fired = *window.oldestFired;
  const bool byAFrame = fired.sample.age == lost.sample.age;
  return "The length of " + windowName(window) + " varies: " + measuredText(window, profile) +
         ". Here a press at age " + std::to_string(lost.sample.age) + " is lost " + historyText(lost.history) +
         ", but one at age " + std::to_string(fired.sample.age) + " fires " + historyText(fired.history) +
         " in a script that starts at " + formatRounded(fired.seen.probe.start, 3) + " s. Usually " +
         (byAFrame ? "raw floating-point times are compared at the window's edge; round them, as clock=exact does."
                   : "the window depends on state that only a jump or a landing sets.");
}

std::string ratesMessage(const Window& window, const Profile& profile, const Window& other,
                         const Profile& otherProfile) {
  return "The length of " + windowName(window) + " depends on the frame rate: " + measuredText(window, profile) +
         ", but " + measuredText(other, otherProfile) + ". Usually it is counted in frames instead of seconds.";
}

std::string statedMessage(const Window& window, const Profile& profile, Duration stated) {
  return "The length of " + windowName(window) + " is " + measuredText(window, profile) + ", but " +
         formatDuration(stated) + " was stated. Usually the controller has a value of its own, or another unit.";
}

std::string latencyMessage(const Profile& profile, int stated) {
  return "A press takes " + framesText(profile.latency) + " to arrive at " + rateText(profile) + ", but " +
         framesText(stated) + " was stated. Usually input is read after the step that uses it, or the setting is " +
         "ignored.";
}

}  // namespace feelsim::audit
