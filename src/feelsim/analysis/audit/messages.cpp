#include "feelsim/analysis/audit/messages.hpp"

#include <array>
#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim::audit {
namespace {

std::string rateText(const ControllerProfile& profile) { return formatNumber(profile.fps) + " fps"; }
std::string windowName(const Window& window) {
  constexpr std::array<const char*, 3> names{"the buffer", "coyote time", "the wall's coyote time"};
  return names[static_cast<std::size_t>(window.kind)];
}

std::string measuredText(const Window& window, const ControllerProfile& profile) {
  return spanText(*window.range(), profile.fps) + " at " + rateText(profile);
}

std::string extraJumpCause(const Violation& violation, const ControllerProfile& profile,
                           std::optional<FrameRange> coyote) {
  switch (violation.cause) {
    case Cause::lingeringGround:
      return "The ground is still sensed after take-off, which gives the jump back; ignore it for a moment, as "
             "takeoffGuard does.";
    case Cause::unlimited: return "Every press in the air jumps; if that is meant, add --set airJumps=unlimited.";
    case Cause::airJumps:
      return "The controller makes " + counted(static_cast<std::size_t>(profile.airJumps), "air jump") + '.';
    case Cause::endlessCoyote:
      return "After walking off a ledge, the jump from the ground is kept however long the fall.";
    case Cause::spawn: return "It comes before any ground, so only a spawn in mid-air leads to it.";
    case Cause::wall: return "It follows a jump from a wall, which is gone by then.";
    default:
      return coyote && violation.second <= coyote->max + profile.grace()
                 ? "A second jump fires within coyote time of the first, so that jump does not spend it."
                 : "It does not fire when pressed long after the take-off, so it is no air jump.";
  }
}

std::string unstableCause(const SampledProbe& lost, const SampledProbe& fired) {
  if (lost.history == History::stumbled && fired.history != History::stumbled) {
    return " Something that the earlier ledge started, such as a timer, ends this one's time.";
  }
  if (lost.history != fired.history || lost.sample.age != fired.sample.age) return "";
  return " Only the time differs, as when floating-point times are compared at the window's very edge.";
}

}  // namespace

std::string framesText(int frames) { return counted(static_cast<std::size_t>(frames), "frame"); }

std::string ageText(const Window& window, const SampledProbe& press) {
  constexpr std::array<const char*, 3> places{" before a landing", " after a ledge", " after a wall"};
  return framesText(press.sample.age) + places[static_cast<std::size_t>(window.kind)];
}

std::string historyText(History history) {
  constexpr std::array<const char*, 5> names{"straight after spawning", "after an earlier jump",
                                             "after an earlier fall from a ledge", "after dropping in",
                                             "just after another ledge"};
  return names[static_cast<std::size_t>(history)];
}

std::string lengthText(double length) { return formatRounded(length, std::fabs(length) < 10 ? 2 : 1); }

std::string spanText(FrameRange frames, double fps) {
  const auto milliseconds = [&](int count) { return formatRounded(count * 1000 / fps, 0); };
  const bool varies = frames.min != frames.max;
  return (varies ? std::to_string(frames.min) + " to " : "") + framesText(frames.max) + " (" +
         (varies ? milliseconds(frames.min) + " to " : "") + milliseconds(frames.max) + " ms)";
}

std::string violationMessage(const Violation& violation, const ControllerProfile& profile,
                             std::optional<FrameRange> coyote) {
  const std::string frame = "frame " + std::to_string(violation.frame);
  const std::string press = "The press on frame " + std::to_string(violation.press);
  const int age = violation.frame - violation.press - profile.latency;
  switch (violation.property) {
    case Property::phantomJump:
      return "The character jumps on " + frame + " before any press." +
             (violation.cause == Cause::spawn ? " It does so only after a spawn in mid-air." : "");
    case Property::doubleFire:
      return press + " gives a second jump on " + frame + ". " +
             (violation.cause == Cause::held
                  ? "Holding the button jumps again; if that is meant, add --accept double-fire-held."
                  : "The first jump does not use the press up.");
    case Property::extraJump:
      return "The jump on " + frame + " is one too many between landings, with " +
             counted(static_cast<std::size_t>(profile.allowedAirJumps), "air jump") + " allowed. " +
             extraJumpCause(violation, profile, coyote);
    case Property::stalePress:
      return press + " still fires on " + frame + ", at an age of " + spanText({age, age}, profile.fps) + '.';
    default:
      return press + " gives no jump, though the character is on the ground on " + frame + '.' +
             (violation.cause == Cause::landing ? " That happens only soon after a landing." : "");
  }
}

std::string airJumpMessage(const ControllerProfile& profile) {
  return "The character has " + counted(static_cast<std::size_t>(profile.airJumps), "air jump") +
         ". To hold it to that number, add --set airJumps=" + std::to_string(profile.airJumps) + '.';
}

std::string secondJumpMessage(const ControllerProfile& profile) {
  return "The character has " + counted(static_cast<std::size_t>(profile.firstAirJumps), "air jump") +
         " after its first jump, but " + (profile.airJumps == 0 ? "none" : std::to_string(profile.airJumps)) +
         " after a landing and a second jump.";
}

std::string unstableMessage(const Window& window, const ControllerProfile& profile) {
  const SampledProbe& lost = *window.youngestLost;
  const SampledProbe& fired = *window.oldestFired;
  return "The length of " + windowName(window) + " varies: " + measuredText(window, profile) + ". In this script, " +
         historyText(lost.history) + ", a press " + ageText(window, lost) + " is lost. In one that starts at " +
         formatRounded(fired.seen.probe.start, 3) + " s, " + historyText(fired.history) + ", a press " +
         ageText(window, fired) + " fires." + unstableCause(lost, fired);
}

std::string holeMessage(const Window& window, const SampledProbe& lost) {
  return "There is a hole in " + windowName(window) + ": a press " + ageText(window, lost) + " is lost, though one " +
         (window.kind == WindowKind::buffer ? "made earlier" : "made later") +
         " fires. A change of state on that frame may skip the code that reads the button.";
}

std::string spawnMessage(const Window& usual, const Window& atSpawn, const ControllerProfile& profile) {
  return "After a spawn in mid-air, the buffer is " + measuredText(atSpawn, profile) + "; later it is " +
         spanText(*usual.range(), profile.fps) + '.';
}

std::string longCoyoteMessage(const Window& window, const ControllerProfile& profile) {
  return "Coyote time is " + measuredText(window, profile) + ", long enough to jump from far below a ledge.";
}

std::string ratesMessage(const Window& window, const ControllerProfile& profile, const Window& other,
                         const ControllerProfile& otherProfile, bool countsFrames) {
  return "The length of " + windowName(window) + " depends on the frame rate: " + measuredText(window, profile) +
         ", but " + measuredText(other, otherProfile) +
         (countsFrames ? ". It is counted in frames; if the game has a fixed rate, give that with --fps." : ".");
}

std::string statedMessage(const Window& window, const ControllerProfile& profile, Duration stated) {
  return "The length of " + windowName(window) + " is " + measuredText(window, profile) + ", but " +
         formatDuration(stated) + " was stated.";
}

std::string latencyMessage(const ControllerProfile& profile, int stated) {
  return "A press takes " + framesText(profile.latency) + " to arrive at " + rateText(profile) + ", but " +
         framesText(stated) + " was stated.";
}

}  // namespace feelsim::audit
