#include "feelsim/analysis/explain/explain.hpp"

#include <algorithm>

#include "feelsim/analysis/explain/aftermath.hpp"

namespace feelsim {
namespace {

/// The frame on which the press fired, or would have with a change to `setting`.
std::optional<Frame> decidingFrame(const Explanation& press, const std::string& setting) {
  if (press.facts.fate == Fate::fired) return press.facts.endedOn;
  for (const Suggestion& suggestion : press.rescue.suggestions) {
    if (suggestion.setting == setting) return suggestion.firedOn;
  }
  return std::nullopt;
}

/// Returns the windows on whose very edge the press was decided. Every expired press passes its window's edge, so an
/// edge counts only where the press could have fired just then.
std::vector<std::string> windowEdges(const RunTimeline& run, const Explanation& press) {
  const PressFacts& facts = press.facts;
  std::vector<std::string> edges;
  const auto check = [&](const std::string& setting, Duration window, Frame from, std::optional<Frame> to = {}) {
    const std::optional<Frame> decided = decidingFrame(press, setting);
    if (!decided || window.inFrames || window.amount == 0) return;
    const FrameSpan span{from, to.value_or(*decided)};
    if (run.age(span) > 0 && compareAge(run.times[from], run.times[span.to], window, Clock::exact) == 0) {
      edges.push_back(setting);
    }
  };
  if (!facts.arrivedOn || run.isObserved()) return edges;
  if (facts.key != jumpKey) {
    if (!run.outcome.marked.has(facts.key)) return edges;
    const ActionWindow window = actionWindow(run.trial, facts.listedAs);
    check(window.setting, window.length, *facts.arrivedOn);
    return edges;
  }
  const JumpConfig& jump = run.rules().jump;
  check("buffer", jump.buffer, *facts.arrivedOn);
  if (facts.guardedGround) {
    check("takeoffGuard", jump.takeoffGuard, facts.guardedGround->from, facts.guardedGround->to);
  } else if (facts.sinceGround) {
    check("coyote", jump.coyote, facts.sinceGround->from, facts.sinceGround->to);
  }
  const bool fromGround = facts.kind == JumpKind::ground || facts.kind == JumpKind::coyote;
  if (facts.sinceWall && jump.wallJumps != 0 && !fromGround) {
    check("wallCoyote", jump.wallCoyote, facts.sinceWall->from, facts.sinceWall->to);
  }
  return edges;
}

std::vector<Spare> sparesOf(const RunTimeline& run, const PressFacts& facts) {
  std::vector<Spare> spares;
  const double fps = run.script().fps;
  const auto add = [&](const std::string& setting, Duration window, FrameSpan span) {
    if (run.age(span) == 0) return;
    const Instant now = run.times[span.to];
    const double left = window.inFrames ? window.amount - run.age(span)
                                        : (window.amount - now.seconds + run.times[span.from].seconds) * fps;
    auto frames = static_cast<Frame>(std::max(left, 0.0)) + 1;
    while (frames > 0 &&
           !within(run.times[span.from], {now.seconds + frames / fps, now.frame + frames}, window, run.rules().timing))
      --frames;
    spares.push_back({setting, frames});
  };
  if (facts.fate != Fate::fired || !facts.arrivedOn || run.isObserved() || !run.outcome.marked.has(facts.key))
    return spares;
  const JumpConfig& jump = run.rules().jump;
  const ActionWindow window =
      facts.key == jumpKey ? ActionWindow{"buffer", jump.buffer} : actionWindow(run.trial, facts.listedAs);
  add(window.setting, window.length, {*facts.arrivedOn, facts.endedOn});
  if (facts.kind == JumpKind::coyote && facts.sinceGround) add("coyote", jump.coyote, *facts.sinceGround);
  if (facts.kind == JumpKind::wall && facts.sinceWall) add("wallCoyote", jump.wallCoyote, *facts.sinceWall);
  return spares;
}

Explanation explainPress(const RunTimeline& run, PressId id, Rescue rescue, const std::map<Frame, Frame>& landings) {
  Explanation press{readPressFacts(run, id), std::move(rescue), {}, {}, readCommandFacts(run, id)};
  const auto landing = landings.find(press.facts.endedOn);
  if (press.facts.kind == JumpKind::air && landing != landings.end()) press.landingWithout = landing->second;
  press.moves = readMoveFacts(run, press.facts);
  press.edges = windowEdges(run, press);
  if (!run.hasDoubtfulTimes) press.spares = sparesOf(run, press.facts);
  press.sentence = pressSentence(run, press);
  return press;
}

}  // namespace

void explainPresses(const Trial& trial, const Outcome& outcome, Runner& runner,
                    const std::function<void(const Explanation&)>& take) {
  const RunTimeline run(trial, outcome);
  std::vector<PressId> marked;
  for (PressId id = 0; id < trial.script->presses.size(); ++id) {
    const Key key = trial.script->presses[id].key;
    if (outcome.marked.has(key) && (key == jumpKey || outcome.metrics.known.actions)) marked.push_back(id);
    if (outcome.isLostDash(id)) marked.push_back(id);
  }
  const auto pressed = static_cast<std::ptrdiff_t>(marked.size());
  for (std::size_t i = 0; i < outcome.commands.unpressed.size(); ++i) {
    marked.push_back(static_cast<PressId>(trial.script->presses.size() + i));
  }
  const auto frameOf = [&](PressId id) { return outcome.commands.press(*trial.script, id).frame; };
  std::inplace_merge(marked.begin(), marked.begin() + pressed, marked.end(),
                     [&](PressId a, PressId b) { return frameOf(a) < frameOf(b); });
  std::vector<Rescue> rescues = findRescues(run, marked, runner);
  const std::map<Frame, Frame> landings = landingsAfterAirJumps(run);
  for (std::size_t i = 0; i < marked.size(); ++i) take(explainPress(run, marked[i], std::move(rescues[i]), landings));
}

Explanation explainOnePress(const Trial& trial, const Outcome& outcome, PressId id, Runner& runner) {
  const RunTimeline run(trial, outcome);
  return explainPress(run, id, findRescues(run, {id}, runner).front(), landingsAfterAirJumps(run));
}

std::string describePress(const Trial& trial, const Outcome& outcome, PressId id, Runner& runner) {
  return explainOnePress(trial, outcome, id, runner).sentence;
}

}  // namespace feelsim
