#include "feelsim/replay/diagnosis.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/base/number.hpp"

namespace feelsim::replay {
namespace {

constexpr double ticksForAllPresses = 800'000;
constexpr double ticksToScreenOnePress = 300'000;
constexpr std::size_t mostUnmarkedPresses = 40;
constexpr std::size_t mostFiredPressesWatched = 6;
constexpr std::size_t mostBlockers = 3;
constexpr std::size_t shiftsAtOnce = 8;
constexpr Frame restoringLead = 3;
constexpr double earliestSeconds = 0.5;

using ValuesByFrame = std::map<Frame, std::vector<SceneValue>>;

/// Returns the frame at which to restore the level, far enough back that the press can still be moved earlier.
Frame momentBefore(const Replayer& replayer, Frame press) {
  const Frame reach = replayer.framesIn(earliestSeconds);
  Frame begin = press;
  while (begin > 1 && press - begin < reach && (replayer.outcome.flags[begin - 1] & flag::reset) == 0) --begin;
  return begin;
}

/// Returns the values to try in place of `value`, likeliest first. `atJumps` are the values at presses that fired.
std::vector<std::string> otherValues(const std::string& value, const std::vector<std::string>& atJumps) {
  std::vector<std::string> values = atJumps;
  if (value == "true" || value == "false") values = {value == "true" ? "false" : "true"};
  if (const std::optional<double> number = parseNumber(value)) {
    values.insert(values.begin(), "0");
    // A count may go down before it is read, and a large number may be a time in milliseconds.
    for (const double other : {1.0, *number + 1, *number - 1, std::fabs(*number) > 1'000 ? *number + 1'000 : 10})
      values.push_back(formatRounded(other, 6));
  }
  std::vector<std::string> distinct;
  for (const std::string& other : values) {
    if (other != value && std::find(distinct.begin(), distinct.end(), other) == distinct.end())
      distinct.push_back(other);
  }
  return distinct;
}

/// The search for what would have saved one press.
class Inquiry {
 public:
  Inquiry(Replayer& replayer, ValuesByFrame& values, const std::vector<Frame>& fired, Diagnosis& found)
      : replayer_(replayer), values_(values), fired_(fired), found_(found), whole_{found.frame} {}

  void run() {
    found_.wasReplayed = true;
    limit_ = replayer_.ticksSpent + ticksToScreenOnePress;
    const Retake standIn = findStandIn();
    const std::vector<Retake> earlier = screenShifts(standIn.begin < found_.frame ? standIn : rough(whole_), -1);
    const std::vector<Retake> later = screenShifts(standIn, 1);
    std::vector<Retake> checks = screenValues(standIn);
    for (const std::vector<Retake>* shifts : {&earlier, &later}) {
      if (!shifts->empty()) checks.push_back(shifts->front());
    }
    confirm(checks);
    if (!found_.earlier && earlier.size() > 1) confirm({earlier[1]});
    if (!found_.later && later.size() > 1) confirm({later[1]});
  }

 private:
  static Retake rough(Retake retake) {
    retake.isRough = true;
    return retake;
  }

  Retake restoredAt(Frame begin) {
    std::vector<SceneValue> changes = replayer_.changesToReach(values_[begin], begin, restoringLead);
    // The keys that go down in the lead may have changed any of the player's own values.
    const auto isOwn = [](const SceneValue& value) { return value.kind == ValueKind::variable; };
    std::erase_if(changes, isOwn);
    std::copy_if(values_[begin].rbegin(), values_[begin].rend(), std::inserter(changes, changes.begin()), isOwn);
    return rough({found_.frame, begin, restoringLead, changes});
  }

  /// Finds the cheapest retake in which the press is lost as it was in the run.
  Retake findStandIn() {
    const auto losesIt = [&](Retake retake) {
      retake.tail = waitingFrames(replayer_);
      const RetakeResult result = replayer_.play({retake}).front();
      return result.isAsPlayed && !result.delay;
    };
    const Frame begin = momentBefore(replayer_, found_.frame);
    if (found_.frame <= replayer_.framesIn(2) && losesIt(rough(whole_))) return rough(whole_);
    if (Retake moment = restoredAt(begin); losesIt(moment)) return moment;
    if (found_.frame <= replayer_.framesIn(20) && losesIt(rough(whole_))) return rough(whole_);
    if (Retake instant = restoredAt(found_.frame); losesIt(instant)) return instant;
    return whole_;
  }

  /// Plays as many retakes as the budget allows, and returns those in which the press fires.
  std::vector<Retake> keepFiring(std::vector<Retake> retakes) {
    double spent = replayer_.ticksSpent;
    const auto isTooDear = [&](const Retake& retake) { return (spent += Replayer::costOf(retake)) > limit_; };
    const auto end = std::find_if(retakes.begin(), retakes.end(), isTooDear);
    found_.isPartial = found_.isPartial || end != retakes.end();
    retakes.erase(end, retakes.end());
    const std::vector<RetakeResult> results = replayer_.play(retakes);
    std::vector<Retake> kept;
    for (std::size_t i = 0; i < retakes.size(); ++i) {
      if (results[i].delay) kept.push_back(retakes[i]);
    }
    return kept;
  }

  /// Whether the cure needs the press. A change that makes the player jump by itself did not block the press. Without a
  /// press, a game's rise is not reported as a jump, so the heights are compared.
  bool needsThePress(Retake cure) {
    ++cure.tail;
    std::vector<Retake> retakes(3, cure);
    retakes[1].isPressed = false;
    retakes[2].change.reset();
    const std::vector<RetakeResult> results = replayer_.play(retakes);
    const Frame after = std::min(results[0].delay.value_or(0) + 1, cure.tail - 1);
    const auto gain = [&](std::size_t i) { return results[i].rises[after] - results[2].rises[after]; };
    return gain(1) <= std::max(0.0, gain(0) / 4);
  }

  /// How far the press can move before it meets another hold of the button, or takes an earlier press's jump.
  Frame roomToShift(const Retake& standIn, int direction) const {
    const Frame press = found_.frame;
    Frame room = direction > 0
                     ? replayer_.framesIn(1)
                     : std::min(replayer_.framesIn(earliestSeconds), press - std::max<Frame>(standIn.begin, 1));
    for (const HeldChange& change : replayer_.trial.script->heldChanges) {
      if (change.key != jumpKey) continue;
      if (direction < 0 && change.frame <= press && !change.down) room = std::min(room, press - change.frame);
      if (direction > 0 && change.frame > press && change.down) room = std::min(room, change.frame - press - 1);
    }
    for (const JumpEvent& jump : replayer_.outcome.jumps) {
      if (direction < 0 && jump.frame < press) room = std::min(room, press - jump.frame - 1);
    }
    return room;
  }

  /// Returns the retakes that fire with the press moved in `direction`, from the nearest batch of shifts that has any.
  std::vector<Retake> screenShifts(const Retake& standIn, int direction) {
    const double wholeLimit = limit_;
    limit_ = std::min(limit_, replayer_.ticksSpent + ticksToScreenOnePress / 4);
    const auto room = static_cast<int>(roomToShift(standIn, direction));
    std::vector<Retake> firing;
    for (int distance = 1; distance <= room && firing.empty();) {
      std::vector<Retake> batch;
      for (; distance <= room && batch.size() < shiftsAtOnce; ++distance) {
        batch.push_back(standIn);
        batch.back().shift = direction * distance;
        batch.back().tail = replayer_.framesIn(0.5);
      }
      firing = keepFiring(std::move(batch));
    }
    limit_ = wholeLimit;
    return firing;
  }

  std::vector<std::string> valuesAtJumps(const SceneValue& variable) {
    std::vector<std::string> seen;
    for (const Frame frame : fired_) {
      for (const SceneValue& value : values_[frame]) {
        if (value.isSameProperty(variable)) seen.push_back(value.value);
      }
    }
    return seen;
  }

  /// Returns a retake for each of the likeliest variables whose change makes the press fire.
  std::vector<Retake> screenValues(Retake standIn) {
    standIn.tail = promptFrames(replayer_) + 1;
    std::vector<std::pair<int, SceneValue>> suspects;
    for (const SceneValue& value : values_[found_.frame]) {
      if (value.kind != ValueKind::variable && value.kind != ValueKind::setting) continue;
      const std::vector<std::string> seen = valuesAtJumps(value);
      const bool isUsual = std::find(seen.begin(), seen.end(), value.value) != seen.end();
      suspects.emplace_back((value.kind == ValueKind::setting ? 2 : 0) + (isUsual ? 1 : 0), value);
    }
    std::stable_sort(suspects.begin(), suspects.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    std::vector<Retake> tries;
    for (auto [rank, suspect] : suspects) {
      for (const std::string& other : otherValues(std::string(suspect.value), valuesAtJumps(suspect))) {
        suspect.value = other;
        tries.push_back(standIn);
        tries.back().change = suspect;
      }
    }
    std::vector<Retake> cures;
    for (const Retake& cure : keepFiring(std::move(tries))) {
      const bool isSameAgain =
          !cures.empty() && cure.change && cures.back().change && cures.back().change->isSameProperty(*cure.change);
      if (!isSameAgain && cures.size() < mostBlockers && needsThePress(cure)) cures.push_back(cure);
    }
    return cures;
  }

  /// Replays each change from the start in a fresh engine, and records those that make the press fire.
  void confirm(std::vector<Retake> checks) {
    for (Retake& check : checks) {
      Retake exact = whole_;
      exact.change = check.change;
      exact.shift = check.shift;
      exact.tail = check.tail;
      check = exact;
    }
    const std::vector<RetakeResult> results = replayer_.play(checks);
    for (std::size_t i = 0; i < checks.size(); ++i) {
      const Retake& check = checks[i];
      if (!results[i].delay || !results[i].isAsPlayed) continue;
      if (check.shift != 0)
        (check.shift < 0 ? found_.earlier : found_.later) = static_cast<Frame>(std::abs(check.shift));
      const Frame delay = results[i].delay.value_or(0);
      if (check.shift > 0) found_.laterWait = delay > promptFrames(replayer_) ? delay : 0;
      for (const SceneValue& value : values_[found_.frame]) {
        if (check.change && value.isSameProperty(*check.change))
          found_.blockers.push_back({value, check.change->value});
      }
    }
  }

  Replayer& replayer_;
  ValuesByFrame& values_;
  const std::vector<Frame>& fired_;
  Diagnosis& found_;
  Retake whole_;
  double limit_ = 0;
};

bool isMarked(const Replayer& replayer, Frame press) {
  const RecordedPlay* play = replayer.trial.script->scene->recorded.get();
  const auto follows = [&](Frame mark) { return mark >= press && mark - press <= replayer.framesIn(markReachSeconds); };
  return play != nullptr && std::any_of(play->marks.begin(), play->marks.end(), follows);
}

}  // namespace

bool isInPlay(const SceneEvents& events, Frame frame) {
  return frame > 0 && events.isInPlay[frame] && (!events.partsOn || frame < *events.partsOn);
}

Frame promptFrames(const Replayer& replayer) {
  std::optional<Frame> latency;
  for (PressId id = 0; id < replayer.trial.script->presses.size(); ++id) {
    const PressOutcome& press = replayer.outcome.presses[id];
    const Frame delay = press.endedOn - replayer.trial.script->presses[id].frame;
    if (press.report.fate == Fate::fired) latency = std::min(latency.value_or(delay), delay);
  }
  return std::min(latency.value_or(0), replayer.framesIn(0.25)) + replayer.framesIn(0.05);
}

Diagnoses diagnose(Replayer& replayer, std::optional<Frame> only, const Progress& progress) {
  Diagnoses all;
  std::vector<Frame> fired;
  for (PressId id = 0; id < replayer.trial.script->presses.size(); ++id) {
    const auto [frame, key] = replayer.trial.script->presses[id];
    if (key != jumpKey || !isInPlay(replayer.events, frame)) continue;
    if (replayer.outcome.presses[id].report.fate == Fate::fired) {
      if (fired.size() < mostFiredPressesWatched) fired.push_back(frame);
    } else if (only.value_or(frame) == frame) {
      all[id] = {frame, isMarked(replayer, frame)};
    }
  }
  std::vector<Diagnosis*> queue;
  for (auto& [id, diagnosis] : all) queue.push_back(&diagnosis);
  const auto unmarked =
      std::stable_partition(queue.begin(), queue.end(), [](const Diagnosis* one) { return one->isMarked; });
  queue.resize(std::min(queue.size(), static_cast<std::size_t>(unmarked - queue.begin()) + mostUnmarkedPresses));
  if (queue.empty()) return all;

  std::vector<Frame> watched = fired;
  for (const Diagnosis* one : queue) watched.insert(watched.end(), {momentBefore(replayer, one->frame), one->frame});
  ValuesByFrame values = replayer.watch(watched);
  const double limit = replayer.ticksSpent + ticksForAllPresses;
  for (std::size_t i = 0; i < queue.size() && (queue[i]->isMarked || replayer.ticksSpent < limit); ++i) {
    progress("replaying the press on frame " + std::to_string(queue[i]->frame) + " (" + std::to_string(i + 1) + " of " +
             std::to_string(all.size()) + ')');
    Inquiry(replayer, values, fired, *queue[i]).run();
  }
  return all;
}

}  // namespace feelsim::replay
