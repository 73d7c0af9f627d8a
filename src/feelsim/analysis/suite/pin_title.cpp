#include "feelsim/analysis/suite/pin_title.hpp"

#include <algorithm>

#include "feelsim/analysis/compare/comparison.hpp"
#include "feelsim/analysis/compare/steps.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim::suite {
namespace {

/// Writes the title of a pin. A title for a duration says how far a press is from some event. Any other title names the
/// value and the press's frame, since the script then needs more than one event to show the value.
class Titler {
 public:
  Titler(const Setting& setting, const Settings& own, const compare::Input& input)
      : setting_(setting),
        latency_(static_cast<Frame>(own.controller.latency)),
        input_(input),
        trial_(input.trial(own)),
        script_(*trial_.script),
        outcome_(RulesRunner().run(trial_)) {}

  std::string titleOf(const std::vector<PinnedPart>& parts) const {
    const std::string value = setting_.name + " of " + compare::stepText(setting_, setting_.load(trial_.settings));
    if (input_.level) return "what " + value + " does to the path";
    std::vector<std::string> byDistance;
    std::vector<std::string> byFrame;
    std::vector<std::string> occasions;
    for (const PinnedPart& part : parts) {
      const Outcome other = RulesRunner().run(input_.trial(part.changed));
      const std::optional<PressId> id = compare::firstChangedPress(trial_, outcome_, other);
      if (!id && outcome_.metrics.repeats != other.metrics.repeats)
        return std::string("a button that stays down ") + (outcome_.metrics.repeats > 0 ? "jumps" : "does not jump") +
               " on landing";
      if (const auto action = id ? std::nullopt : compare::firstChangedAction(outcome_, other)) {
        byFrame.push_back(firingOf(*action));
        continue;
      }
      if (!id) return "what " + value + " does to the trace";
      const ScriptPress& press = script_.presses[*id];
      const bool isOnlyJump = script_.presses.size() == static_cast<std::size_t>(outcome_.metrics.jump.presses);
      const std::string subject = isOnlyJump ? "press" : "press of " + script_.keyNames[press.key];
      byFrame.push_back("the " + subject + " on frame " + std::to_string(press.frame) + fateOf(*id, other, true));
      const std::string occasion = occasionOf(press, part.begin);
      if (occasion.empty() || std::count(occasions.begin(), occasions.end(), occasion) > 0) continue;
      occasions.push_back(occasion);
      const bool isSameSubject = !byDistance.empty() && byDistance.front().starts_with("a " + subject + ' ');
      byDistance.push_back(isSameSubject ? "one" : "a " + subject);
      byDistance.back().append(occasion).append(fateOf(*id, other, occasion.find(" before ") == std::string::npos));
    }
    const Settings& own = trial_.settings;
    if (setting_.type != SettingType::duration || byDistance.size() < parts.size() || own.jitter.frames > 0 ||
        own.shift != 0)
      return "with " + value + ", " + join(byFrame, "; ");
    // The distance is from the press itself, while a window counts from its arrival.
    return join(byDistance, "; ") + (latency_ > 0 ? " (with " + counted(latency_, "frame") + " of latency)" : "");
  }

 private:
  /// Says whether a repeat, or a command that has no press of its own, fires on its frame.
  std::string firingOf(const ActionEvent& action) const {
    const auto isIt = [&](const ActionEvent& own) { return own.frame == action.frame && own.key == action.key; };
    const bool fires = std::any_of(outcome_.actions.begin(), outcome_.actions.end(), isIt);
    return script_.keyNames[action.key] + (fires ? " fires" : " does not fire") + " on frame " +
           std::to_string(action.frame);
  }

  /// Finds the nearest frame that has the flag. It looks back as far as `begin`, or forward if `isLater`.
  std::optional<Frame> nearestWith(FrameFlags wanted, Frame frame, Frame begin, bool isLater) const {
    for (; frame >= begin && frame < script_.frameCount(); isLater ? ++frame : --frame) {
      if ((script_.flags[frame] & wanted) != 0) return frame;
    }
    return std::nullopt;
  }

  /// Returns text such as " 6 frames before landing", or an empty text if there is no event to measure from.
  std::string occasionOf(const ScriptPress& press, Frame begin) const {
    const auto apart = [&](Frame frame) {
      return ' ' + counted(std::max(frame, press.frame) - std::min(frame, press.frame), "frame");
    };
    if (setting_.name == "coyote" || setting_.name == "wallCoyote") {
      const bool isGround = setting_.name == "coyote";
      const std::optional<Frame> contact =
          nearestWith(isGround ? flag::grounded : flag::wall, press.frame, begin, false);
      return !contact || contact == press.frame
                 ? ""
                 : apart(*contact) + " after the last " + (isGround ? "on the ground" : "at a wall");
    }
    std::pair<std::optional<Frame>, std::string> last;
    const auto note = [&](Frame frame, const std::string& what) {
      if (frame >= begin && frame < press.frame && frame >= last.first) last = {frame, what};
    };
    for (const JumpEvent& jump : outcome_.jumps) note(jump.frame, "a jump");
    for (const ActionEvent& action : outcome_.actions) note(action.frame, '`' + script_.keyNames[action.key] + '`');
    if (last.first) return apart(*last.first) + " after " + last.second;
    Frame free = press.frame + latency_;
    while (free < script_.frameCount() && (script_.flags[free] & flag::busy) != 0) ++free;
    if (free > press.frame + latency_) return apart(free) + " before the character is free";
    const std::optional<Frame> landing = nearestWith(flag::grounded, press.frame, begin, true);
    return landing > press.frame ? apart(landing.value_or(0)) + " before landing" : "";
  }

  /// Returns what became of a press, such as " waits 1 frame and fires as attack2".
  std::string fateOf(PressId id, const Outcome& other, bool tellsWait) const {
    const ScriptPress& press = script_.presses[id];
    const auto& [report, endedOn] = outcome_.presses[id];
    if (report.fate != Fate::fired) return report.fate == Fate::pending ? " has not fired by the end" : " is lost";
    const Frame delay = endedOn - press.frame;
    if (setting_.stage == Stage::delivery)
      return delay == 0 ? " fires at once" : " fires " + counted(delay, "frame") + " later";
    std::string text =
        tellsWait && delay > latency_ ? " waits " + counted(delay - latency_, "frame") + " and fires" : " fires";
    for (const ActionEvent& action : outcome_.actions) {
      if (action.frame == endedOn && report.kind == JumpKind::none && action.key != press.key)
        text += " as " + script_.keyNames[action.key];
    }
    const JumpKind otherKind = id < other.presses.size() ? other.presses[id].report.kind : JumpKind::none;
    if (report.kind == JumpKind::none || otherKind == JumpKind::none || otherKind == report.kind) return text;
    return text + (report.kind == JumpKind::air ? " as an " : " as a ") + std::string(nameOf(report.kind)) + " jump";
  }

  const Setting& setting_;
  Frame latency_;
  const compare::Input& input_;
  Trial trial_;
  const Script& script_;
  Outcome outcome_;
};

}  // namespace

std::string pinTitle(const Setting& setting, const Settings& own, const compare::Input& input,
                     const std::vector<PinnedPart>& parts) {
  return Titler(setting, own, input).titleOf(parts);
}

}  // namespace feelsim::suite
