#include "web/session/take.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/format/scenario/scenario_reader.hpp"
#include "feelsim/script/input/retime.hpp"
#include "feelsim/script/settings_check.hpp"
#include "web/session/entry.hpp"

namespace feelsim::web {
namespace {

/// Whether the player did anything in these frames. A key that was still down from the take before counts only once it
/// has been held for a second.
bool hasInput(const History& history, Frame begin, Frame end) {
  for (PressId id = history.firstPressOf(begin); id < history.firstPressOf(end); ++id) {
    const PlayedPress& press = history.presses()[id];
    if (press.frame > begin || begin == 0 || !history[begin - 1].input.held.has(press.key)) return true;
  }
  const Frame secondLater = begin + static_cast<Frame>(history.fps());
  return secondLater < end && !(history[secondLater].input.held == Keys{});
}

/// Frames of the play, and the values that a scenario of them would have.
struct Excerpt {
  Frame begin = 0;
  Frame end = 0;
  const Setup* setup = nullptr;
  bool hasLevel = true;  ///< If false, the contacts are written out, as in a recording.
};

void replaceLevelByContacts(ScenarioDraft& draft, const History& history, const Excerpt& excerpt) {
  Script& script = draft.script;
  script.level.reset();
  constexpr FrameFlags felt = flag::grounded | flag::wall | flag::bounce | flag::reset;
  for (Frame frame = 0; frame < script.frameCount(); ++frame) {
    script.flags[frame] = static_cast<FrameFlags>(script.flags[frame] | (history[excerpt.begin + frame].seen & felt));
    script.flagsUsed |= script.flags[frame];
  }
  script.flagsGiven = script.flagsUsed;
  // Without a world, steering would count as actions.
  const auto steers = [&](const auto& item) { return !excerpt.setup->config.keys->marked.has(item.key); };
  std::erase_if(script.presses, steers);
  std::erase_if(script.heldChanges, steers);
  script.strengthChanges.clear();
  std::erase_if(draft.config, [](const Assignment& one) { return one.setting->name.starts_with("body."); });
}

std::string fileOf(const History& history, const Excerpt& excerpt, const std::string& title,
                   const std::string& description = {}) {
  ScenarioDraft part{{}, {}, history.script(excerpt.begin, excerpt.end), excerpt.setup->layers, {}};
  Script& script = part.script;
  const Snapshot& snapshot = history.snapshotFor(excerpt.begin);
  if (excerpt.begin > snapshot.origin) {
    const double start = script.times.front();
    for (Frame frame = 0; frame < script.frameCount(); ++frame) {
      const double time = script.times[frame] - start;
      const double implied = frame * (1 / script.fps);
      script.times[frame] = std::fabs(time - implied) < 1e-9 ? implied : time;
    }
    if (script.level) script.level = startingAt(*script.level, history[excerpt.begin - 1].body.position);
  }
  if (script.level && !excerpt.hasLevel) replaceLevelByContacts(part, history, excerpt);
  ScenarioDraft draft = draftOfActions(std::move(script), std::move(part.config));
  draft.title = title;
  draft.description = description;
  return scenarioFile(draft);
}

/// Runs the excerpt's file as `feelsim run` would. Returns the first frame on which that differs from the play.
Frame firstDifference(const History& history, const Excerpt& excerpt) {
  Trial trial;
  try {
    Warnings warnings;
    const Scenario scenario = parseScenario("take.json", fileOf(history, excerpt, ""), warnings);
    trial = makeTrial(scenario, checkedSettings(scenario, scenario.config, warnings));
  } catch (const Error&) {
    // A body that has grown may not fit where the excerpt starts.
    return excerpt.begin;
  }
  const Outcome outcome = RulesRunner().run(trial);
  std::vector<int> surplus(excerpt.end - excerpt.begin);
  for (PressId id = 0; id < trial.script->presses.size(); ++id) {
    const PressOutcome& press = outcome.press(id);
    if (press.report.fate == Fate::fired && outcome.marked.has(trial.script->presses[id].key)) ++surplus[press.endedOn];
  }
  for (PressId id = history.firstPressOf(excerpt.begin); id < history.firstPressOf(excerpt.end); ++id) {
    const PlayedPress& press = history.presses()[id];
    if (press.fate == Fate::fired && press.endedOn < excerpt.end && excerpt.setup->config.keys->marked.has(press.key))
      --surplus[press.endedOn - excerpt.begin];
  }
  const auto isElsewhere = [&](Frame index) {
    const Point seen = history[excerpt.begin + index].body.position;
    const Point replayed = outcome.bodies[index].position;
    return std::hypot(seen.x - replayed.x, seen.y - replayed.y) > 1e-6;
  };
  for (Frame index = 0; index < surplus.size(); ++index) {
    if (surplus[index] != 0 || (index < outcome.bodies.size() && isElsewhere(index))) return excerpt.begin + index;
  }
  return excerpt.end;
}

/// Returns the latest frame up to `latest` whose previous frame satisfies `isStart`, or else the start of the take.
template <class IsStart>
Frame latestStart(const History& history, Frame latest, const IsStart& isStart) {
  const Frame origin = history.snapshotFor(latest).origin;
  while (latest > origin && !isStart(history[latest - 1])) --latest;
  return latest;
}

/// Returns the first of `excerpts` that replays as it was seen up to `frame`, cut where its replay begins to differ.
std::optional<Excerpt> firstFaithful(const History& history, Frame frame, std::initializer_list<Excerpt> excerpts) {
  for (Excerpt excerpt : excerpts) {
    excerpt.end = firstDifference(history, excerpt);
    if (excerpt.end > frame && hasInput(history, excerpt.begin, excerpt.end)) return excerpt;
  }
  return std::nullopt;
}

SavedTake saveRetunedTake(const History& history, Frame frame, const std::string& title) {
  const Snapshot& snapshot = history.snapshotFor(frame);
  const Frame origin = snapshot.origin;
  const Frame end = history.endOfStretch(frame, false);
  const Setup* last = snapshot.setup.get();
  const Setup* first = history.snapshotFor(origin).setup.get();
  Frame changedOn = frame;
  while (changedOn > origin && history.snapshotFor(changedOn - 1).setup.get() == last) --changedOn;

  const Frame stoodOn = latestStart(history, changedOn, [](const PlayedFrame& one) { return one.isStill(); });
  if (const auto exact =
          firstFaithful(history, frame, {{origin, end, last}, {stoodOn, end, last}, {origin, end, first}}))
    return {fileOf(history, *exact, title), {}};

  const Keys& marked = last->config.keys->marked;
  const auto isQuiet = [&](const PlayedFrame& one) {
    for (std::size_t key = 0; key < history.names().size(); ++key) {
      if (marked.has(static_cast<Key>(key)) && one.input.held.has(static_cast<Key>(key))) return false;
    }
    return one.isCalm;
  };
  const auto isQuietOnGround = [&](const PlayedFrame& one) { return isQuiet(one) && (one.seen & flag::grounded) != 0; };
  PressId afterLast = history.firstPressOf(frame + 1);
  while (afterLast > history.firstPressOf(origin) && !marked.has(history.presses()[afterLast - 1].key)) --afterLast;
  const std::string why = "The values changed on the move, which no scenario can replay. ";
  if (afterLast > history.firstPressOf(origin)) {
    // Each start is a frame early, so that the rules see the ground that coyote time is counted from.
    const auto startBefore = [&](Frame latest) {
      const Frame start = latestStart(history, latest, isQuietOnGround);
      return start > origin + 1 && isQuiet(history[start - 2]) ? start - 1 : start;
    };
    const Frame pressedOn = history.presses()[afterLast - 1].frame;
    const auto recorded = firstFaithful(history, frame,
                                        {{origin, end, last, false},
                                         {startBefore(std::min(changedOn, pressedOn)), end, last, false},
                                         {startBefore(pressedOn), end, last, false}});
    if (recorded) {
      const std::string caveat =
          why + "So this file has the presses and the ground as they were" +
          (recorded->begin > origin ? " from frame " + std::to_string(recorded->begin - origin) : "") +
          (last->level ? ", without the level." : ".");
      return {fileOf(history, *recorded, title, caveat), caveat};
    }
  }

  const bool fits = !first->level || !findObstacleAtStart(*first->level, last->settings.body);
  const Excerpt inputs{origin, end, fits ? last : first};
  const std::string caveat = why + "So this file has all the inputs under the " + (fits ? "later" : "earlier") +
                             " values, and differs from the play from frame " +
                             std::to_string(firstDifference(history, inputs) - origin) + " on.";
  return {fileOf(history, inputs, title, caveat), caveat};
}

}  // namespace

std::optional<Frame> findPlayedFrame(const History& history, Frame frame) {
  while (true) {
    const Frame origin = history.snapshotFor(frame).origin;
    if (hasInput(history, origin, history.endOfStretch(frame, false))) return frame;
    if (origin == 0) return std::nullopt;
    frame = origin - 1;
  }
}

SavedTake saveTake(const History& history, Frame frame, const std::string& title) {
  const Snapshot& snapshot = history.snapshotFor(frame);
  if (!snapshot.isTake) return saveRetunedTake(history, frame, title);
  const Frame end = history.endOfStretch(frame, true);
  const Frame stretchEnd = history.endOfStretch(frame, false);
  if (end < stretchEnd && !hasInput(history, snapshot.origin, end))
    return saveRetunedTake(history, stretchEnd - 1, title);
  return {fileOf(history, {snapshot.origin, end, snapshot.setup.get()}, title), {}};
}

}  // namespace feelsim::web
