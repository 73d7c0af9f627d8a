#include "feelsim/analysis/explain/explain.hpp"

#include <cstdlib>

#include "feelsim/analysis/explain/aftermath.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/sim/state.hpp"

namespace feelsim {
namespace {

std::string settingList(const std::vector<std::string>& settings) {
  std::vector<std::string> names;
  names.reserve(settings.size());
  for (const std::string& setting : settings) names.push_back('`' + setting + '`');
  return listOf(names, "and");
}

class SentenceBuilder {
 public:
  SentenceBuilder(const RunTimeline& run, const Explanation& press)
      : run_(run), press_(press), facts_(press.facts), unit_(frameWord(run.trial)) {}

  std::string build() && {
    const bool fired = facts_.fate == Fate::fired;
    add(pressed() + arrival() + ", " + (fired ? firing() : loss()));
    for (const std::string& clause : press_.commands.clauses) add(clause);
    for (const std::string& clause : press_.moves.clauses) add(clause);
    if (fired) {
      addFiringFacts();
    } else if (facts_.arrivedOn && facts_.cause != LossCause::joined) {
      addLossFacts();
    }
    for (const Spare& spare : press_.spares)
      add((spare.frames == 0 ? "no " + unit_ : counted(spare.frames, unit_)) + " to spare in `" + spare.setting + '`');
    addRescue();
    if (!press_.edges.empty()) {
      add("exactly on the edge of " + settingList(press_.edges) + ", where floating point could go either way");
    }
    return join(clauses_, "; ");
  }

 private:
  void add(std::string clause) { clauses_.push_back(std::move(clause)); }
  std::string named(Frame frame) const { return unit_ + ' ' + std::to_string(run_.trial.firstFrame + frame); }
  std::string on(Frame frame) const { return "on " + named(frame); }

  /// Returns text such as "4 frames (67 ms)". It says "running frames" if the span includes frames that did not run.
  std::string length(FrameSpan span) const {
    const std::uint32_t age = run_.age(span);
    const double milliseconds = (run_.times[span.to].seconds - run_.times[span.from].seconds) * 1000;
    return counted(age, age == span.to - span.from ? unit_ : "running " + unit_) + " (" +
           formatRounded(milliseconds, milliseconds < 10 ? 1 : 0) + " ms)";
  }

  bool delayed() const { return facts_.arrivedOn != facts_.pressedOn; }

  std::string after(Frame frame) const {
    return length({*facts_.arrivedOn, frame}) + (delayed() ? " after it arrived" : " later");
  }

  std::string before(FrameSpan span) const {
    if (span.to != facts_.arrivedOn) return length(span) + " before " + named(span.to);
    return length(span) + (delayed() ? " before it arrived" : " earlier");
  }

  std::string pressed() const {
    std::string text = run_.script().keyNames[facts_.key] +
                       (facts_.isRepeat      ? " repeated "
                        : facts_.isUnpressed ? " completed "
                                             : " pressed ") +
                       on(facts_.pressedOn);
    const int shift = run_.trial.settings.shift;
    if (shift != 0 && facts_.key == jumpKey) {
      text += " (shifted " + counted(static_cast<std::size_t>(std::abs(shift)), "frame") +
              (shift > 0 ? " later)" : " earlier)");
    }
    if ((run_.outcome.flags[facts_.pressedOn] & flag::stopped) == flag::frozen) text += " in hit-stop";
    return text;
  }

  /// Running frames that the press waited for a command's other buttons.
  std::size_t leeway() const {
    const CommandReading* reading = run_.outcome.commands.find(facts_.id);
    return reading && reading->waitedFrom ? run_.times[*facts_.arrivedOn].frame - reading->waitedFrom->frame : 0;
  }

  /// Running frames that the press took to arrive beyond the latency.
  std::size_t lateness() const {
    const Settings& settings = run_.trial.settings;
    if (settings.jitter.frames == 0) return 0;
    Frame setOut = facts_.pressedOn;
    while ((run_.outcome.flags[setOut] & flag::stopped) != 0) ++setOut;
    return run_.age({setOut, *facts_.arrivedOn}) - static_cast<std::size_t>(settings.controller.latency) - leeway();
  }

  std::string arrival() const {
    if (!facts_.arrivedOn || !delayed()) return "";
    const auto latency = static_cast<std::size_t>(run_.trial.settings.controller.latency);
    std::vector<std::string> delays;
    if (latency > 0) delays.push_back(counted(latency, unit_) + " of latency");
    if (const std::size_t late = lateness(); late > 0) delays.push_back(counted(late, unit_) + " of jitter");
    if (leeway() > 0) delays.push_back(counted(leeway(), unit_) + " of leeway");
    return ", arrived " + on(*facts_.arrivedOn) + (delays.empty() ? "" : " after " + listOf(delays, "and"));
  }

  std::string firing() const {
    std::string text = "fired " + (facts_.endedOn == facts_.arrivedOn ? "at once" : on(facts_.endedOn));
    if (press_.moves.dropped) return text + " as a drop through the platform";
    if (press_.moves.firedAs) return text + " as `" + run_.script().keyNames[*press_.moves.firedAs] + '`';
    switch (facts_.kind) {
      case JumpKind::ground: return text + " from the ground";
      case JumpKind::coyote: return text + " in coyote time";
      case JumpKind::wall: return text + " as a wall jump";
      case JumpKind::air: return text + " as an air jump";
      default: return text;
    }
  }

  std::string loss() const {
    const std::string when = on(facts_.endedOn);
    const std::string onItsWay = facts_.arrivedOn ? "" : ", before it arrived";
    switch (*facts_.cause) {
      case LossCause::nextPress: return "lost: the next press replaced it " + when;
      case LossCause::joined: return "became part of `" + press_.commands.matched.front() + '`';
      case LossCause::requireHold: return "lost: the button was up " + when;
      case LossCause::pause:
        if (facts_.endedOn == facts_.pressedOn) return "lost: the game was paused";
        return "lost: a pause dropped it " + when + onItsWay;
      case LossCause::reset: return "lost: a reset dropped it " + when + onItsWay;
      case LossCause::delayFull:
        return "lost: " + formatGrouped(FullCapacities::delayedPresses) + " presses were already on their way";
      case LossCause::queueFull: return "lost: the queue was full " + when;
      case LossCause::consumed: return "lost: an earlier press of the same key fired " + when + " and cleared it";
      case LossCause::busy: return facts_.fate == Fate::dropped ? "lost: the character was busy" : "lost";
      case LossCause::unknown: return "lost: the game did nothing for it";
      case LossCause::scriptEnded:
        return facts_.arrivedOn ? "still waiting when the script ended" : "still on its way when the script ended";
      default: return "lost";
    }
  }

  void addContact(const std::optional<FrameSpan>& since, const std::string& place) {
    if (since && run_.age(*since) > 0) add("last " + place + ' ' + before(*since));
  }

  void addFiringFacts() {
    if (facts_.arrivedOn && facts_.arrivedOn != facts_.endedOn) {
      add("waited " + length({*facts_.arrivedOn, facts_.endedOn}) +
          (run_.isObserved()       ? ""
           : facts_.key == jumpKey ? " in the buffer"
                                   : " in the queue"));
    }
    if (facts_.kind == JumpKind::coyote || (facts_.kind == JumpKind::none && run_.isObserved()))
      addContact(facts_.sinceGround, "on the ground");
    if (facts_.kind == JumpKind::wall) addContact(facts_.sinceWall, "at a wall");
    if (press_.landingWithout)
      add("without it, would have landed " + length({facts_.endedOn, *press_.landingWithout}) + " later");
    if (facts_.key == jumpKey && logsJumps(run_.script()) &&
        (run_.script().flags[facts_.endedOn] & flag::jumped) == 0) {
      add("the game itself did not jump then");
    }
  }

  /// The bounce or drop without which the press would have come in coyote time.
  std::optional<Frame> lossOfCoyoteTime() const {
    const Frame arrival = *facts_.arrivedOn;
    const std::optional<Frame> ground = run_.ground.lastBefore(arrival + 1);
    if (!ground || run_.jumps.anyIn(*ground, arrival) || !run_.groundLosses.anyIn(*ground, arrival + 1))
      return std::nullopt;
    const bool isInTime =
        within(run_.times[*ground], run_.times[arrival], run_.rules().jump.coyote, run_.rules().timing);
    return isInTime ? run_.groundLosses.next(*ground) : std::nullopt;
  }

  /// Finds a bounce that the player may have taken for a landing: within half a second, and before any ground.
  std::optional<Frame> nextBounce() const {
    const Frame arrival = *facts_.arrivedOn;
    const std::optional<Frame> bounce = run_.groundLosses.next(arrival);
    if (facts_.key != jumpKey || !bounce || (run_.outcome.flags[*bounce] & flag::bounce) == 0) return std::nullopt;
    const bool isNext = !run_.ground.anyIn(arrival, *bounce + 1) && !run_.interruptions.anyIn(arrival + 1, *bounce + 1);
    return isNext && run_.times[*bounce].seconds - run_.times[arrival].seconds <= 0.5 ? bounce : std::nullopt;
  }

  /// Adds clauses on why a character that was free to jump did not.
  void addFooting() {
    const JumpConfig& jump = run_.rules().jump;
    if (facts_.guardedGround) {
      add("`takeoffGuard` hid the ground " + on(facts_.guardedGround->to) + ", " + length(*facts_.guardedGround) +
          " after a jump");
    } else if (facts_.sinceGround && run_.isObserved() && run_.age(*facts_.sinceGround) == 0) {
      add("on the ground");
    } else if (facts_.sinceGround) {
      addContact(facts_.sinceGround, "on the ground");
    } else if (const std::optional<Frame> loss = lossOfCoyoteTime()) {
      add(((run_.outcome.flags[*loss] & flag::bounce) != 0 ? "the bounce " : "the drop ") + on(*loss) +
          " left no coyote time");
    } else if (facts_.lastJump) {
      add("already jumped " + on(*facts_.lastJump));
    } else if (!facts_.landing && !nextBounce()) {
      add("in the air");
    }
    if (run_.isObserved()) return;
    if (facts_.sinceWall && run_.age(*facts_.sinceWall) == 0) {
      add(jump.wallJumps == 0 ? "at a wall, but `wallJumps` is 0" : "at a wall with no wall jump left");
    } else if (jump.wallJumps != 0) {
      addContact(facts_.sinceWall, "at a wall");
    }
    if (jump.airJumps != 0 && run_.outcome.press(facts_.id).report.heldBy == Hold::none) add("no air jump left");
  }

  void addLossFacts() {
    if (facts_.key == jumpKey && facts_.couldAct) addFooting();
    if (facts_.actionsAhead > 0) add(counted(facts_.actionsAhead, "other press", "other presses") + " fired first");
    if (facts_.metBusy && run_.outcome.press(facts_.id).report.heldBy == Hold::none)
      add(facts_.busyEnd ? "free to act " + after(*facts_.busyEnd) : "the character stayed busy");
    if (const std::optional<Frame> bounce = nextBounce(); bounce && bounce != lossOfCoyoteTime())
      add("bounced " + (bounce == facts_.arrivedOn ? "just then" : after(*bounce)) +
          ", which is no landing and fires no jump");
    if (facts_.landing) add("landed " + after(*facts_.landing));
  }

  void addRescue() {
    std::vector<std::string> changes;
    for (const Suggestion& suggestion : press_.rescue.suggestions) {
      changes.push_back('`' + suggestion.setting + "` of " + suggestion.value);
    }
    if (!changes.empty()) add(listOf(changes, "or") + " would have fired it");
    if (changes.empty() && !press_.rescue.untried.empty()) {
      add("too far from the present " + settingList(press_.rescue.untried) + " to search in a script this long");
    }
  }

  const RunTimeline& run_;
  const Explanation& press_;
  const PressFacts& facts_;
  std::string unit_;
  std::vector<std::string> clauses_;
};

}  // namespace

std::string pressSentence(const RunTimeline& run, const Explanation& press) {
  return SentenceBuilder(run, press).build();
}

}  // namespace feelsim
