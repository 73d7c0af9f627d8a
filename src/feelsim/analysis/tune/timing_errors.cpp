#include "feelsim/analysis/tune/timing_errors.hpp"

#include <algorithm>

#include "feelsim/analysis/tune/edges.hpp"

namespace feelsim {
namespace {

/// Presses this close belong to one burst, and three of them before an edge are mashing.
constexpr double burstSeconds = 0.25;

/// Nobody reacts this fast, so two such presses are one try.
constexpr double doubleTapSeconds = 0.17;

void tally(TimingErrors& errors, std::vector<double> GapCounts::*what, Instant gap) {
  const auto add = [&](GapCounts& counts, std::size_t units) {
    if (counts.presses.size() <= units) {
      counts.presses.resize(units + 1);
      counts.chances.resize(units + 1);
    }
    ++(counts.*what)[units];
  };
  add(errors.byFrame, gap.frame);
  add(errors.byMillisecond, static_cast<std::size_t>((toMicroseconds(gap.seconds) + 999) / 1000));
}

void noteSaved(TimingErrors& errors, Instant gap) {
  errors.longestSaved = {std::max(errors.longestSaved.seconds, gap.seconds),
                         std::max(errors.longestSaved.frame, gap.frame)};
}

/// A press that reached the rules.
struct Arrival {
  PressId id = 0;
  Frame frame = 0;
  bool mashed = false;
  bool doubled = false;  ///< The next press stands for it.
};

class TakeErrors {
 public:
  TakeErrors(const RunTimeline& run, bool logsJumps, double near)
      : run_(run), edges_(run, logsJumps), logsJumps_(logsJumps), near_(near) {}

  void addJumps(PlayerErrors& errors, const std::vector<bool>& accepted) const {
    for (Frame frame = 0; frame < run_.script().frameCount(); ++frame) {
      if (!isRunning(frame)) continue;
      const auto [early, late] = airGaps(frame);
      add(errors.early, &GapCounts::chances, early);
      add(errors.late, &GapCounts::chances, late);
      add(errors.afterLanding, &GapCounts::chances, edges_.sinceLanding(frame));
    }
    const std::vector<Arrival> presses = arrivalsOf(jumpKey, &Edges::toLanding);
    for (std::size_t i = 0; i < presses.size(); ++i) {
      addJumpPress(errors, presses[i], i > 0 ? &presses[i - 1] : nullptr);
      if (accepted[presses[i].id]) noteSavedJump(errors, presses[i]);
    }
  }

  void addActions(PlayerErrors& errors) const {
    if (!run_.busy.next(0)) return;
    for (std::size_t key = 1; key < run_.script().keyNames.size(); ++key) {
      if (run_.outcome.marked.has(static_cast<Key>(key))) {
        addAction(errors.actions[run_.script().keyNames[key]], static_cast<Key>(key));
      }
    }
  }

 private:
  struct AirGaps {
    std::optional<Instant> early;
    std::optional<Instant> late;
  };

  bool isRunning(Frame frame) const { return (run_.outcome.flags[frame] & flag::stopped) == 0; }
  bool isNear(const std::optional<Instant>& gap) const { return gap && isWithin(*gap, near_); }
  bool follows(const Arrival* before, const Arrival& press, double seconds) const {
    return before != nullptr && isWithin(gapBetween(run_.times[before->frame], run_.times[press.frame]), seconds);
  }

  void add(TimingErrors& errors, std::vector<double> GapCounts::*what, const std::optional<Instant>& gap) const {
    if (gap && isWithin(*gap, 2 * near_)) tally(errors, what, *gap);
  }

  /// A frame that is near an edge counts only for the nearer.
  AirGaps airGaps(Frame frame) const {
    const AirGaps gaps{edges_.toLanding(frame), edges_.sinceLedge(frame)};
    if (!gaps.early || !gaps.late || !(isNear(gaps.early) || isNear(gaps.late))) return gaps;
    return gaps.late->seconds <= gaps.early->seconds ? AirGaps{{}, gaps.late} : AirGaps{gaps.early, {}};
  }

  std::vector<Arrival> arrivalsOf(Key key, std::optional<Instant> (Edges::*toEdge)(Frame) const) const {
    std::vector<Arrival> presses;
    for (PressId id = 0; id < run_.outcome.presses.size(); ++id) {
      const PressReport& report = run_.outcome.presses[id].report;
      if (report.arrived && report.press.key == key) presses.push_back({id, run_.frameAt(report.arrivedAt)});
    }
    std::stable_sort(presses.begin(), presses.end(),
                     [](const Arrival& a, const Arrival& b) { return a.frame < b.frame; });
    const auto joinsBurst = [&](const Arrival& before, const Arrival& press) {
      const std::optional<Instant> gap = (edges_.*toEdge)(before.frame);
      return gap && gap->frame > run_.age({before.frame, press.frame}) && follows(&before, press, burstSeconds);
    };
    for (std::size_t first = 0, end = 1; first < presses.size(); first = end++) {
      while (end < presses.size() && joinsBurst(presses[end - 1], presses[end])) ++end;
      for (std::size_t i = first; i < end; ++i) presses[i].mashed = end - first >= 3;
      presses[first].doubled = end - first == 2 && follows(&presses[first], presses[first + 1], doubleTapSeconds);
    }
    return presses;
  }

  void addJumpPress(PlayerErrors& errors, const Arrival& press, const Arrival* before) const {
    const JumpKind kind = run_.outcome.presses[press.id].report.kind;
    const auto [early, late] = airGaps(press.frame);
    const bool isFirstTry = !follows(before, press, burstSeconds);
    // Mashing after a late press comes of it, so that first press still counts.
    const bool countsAsLate = isFirstTry && kind != JumpKind::wall && (!press.mashed || isNear(late));
    if (countsAsLate) add(errors.late, &GapCounts::presses, late);
    if (press.mashed && !(countsAsLate && late)) ++errors.mashed;
    const bool repeatsLate = !isFirstTry && isNear(airGaps(before->frame).late);
    if (!press.mashed && !press.doubled && !repeatsLate && kind != JumpKind::wall && kind != JumpKind::air) {
      add(errors.early, &GapCounts::presses, early);
    }
    if (!follows(before, press, near_ + burstSeconds)) {
      add(errors.afterLanding, &GapCounts::presses, edges_.sinceLanding(press.frame));
    }
  }

  /// The rules say how they made a jump. Where only the game made it, its log says when.
  void noteSavedJump(PlayerErrors& errors, const Arrival& press) const {
    const auto& [report, endedOn] = run_.outcome.presses[press.id];
    if (report.fate == Fate::fired) {
      noteSaved(errors.early, gapBetween(report.arrivedAt, run_.times[endedOn]));
      const std::optional<Frame> ground = run_.ground.lastBefore(endedOn);
      if (report.kind == JumpKind::coyote && ground)
        noteSaved(errors.late, gapBetween(run_.times[*ground], run_.times[endedOn]));
      return;
    }
    const auto gameJumpedOn = [&](Frame frame) {
      return logsJumps_ && (run_.outcome.flags[frame] & flag::jumped) != 0;
    };
    const auto [early, late] = airGaps(press.frame);
    if (late && isNear(late) && gameJumpedOn(press.frame)) noteSaved(errors.late, *late);
    if (early && isNear(early) && gameJumpedOn(run_.frameAt({0, report.arrivedAt.frame + early->frame}))) {
      noteSaved(errors.early, *early);
    }
  }

  void addAction(TimingErrors& errors, Key key) const {
    const Frame end = run_.script().frameCount();
    for (Frame frame = run_.busy.next(0).value_or(end); frame < end; frame = run_.busy.next(frame + 1).value_or(end)) {
      add(errors, &GapCounts::chances, edges_.toEndOfBusy(frame));
    }
    for (const Arrival& press : arrivalsOf(key, &Edges::toEndOfBusy)) {
      if (!press.mashed && !press.doubled) add(errors, &GapCounts::presses, edges_.toEndOfBusy(press.frame));
      const auto& [report, endedOn] = run_.outcome.presses[press.id];
      if (report.fate == Fate::fired) noteSaved(errors, gapBetween(report.arrivedAt, run_.times[endedOn]));
    }
  }

  const RunTimeline& run_;
  Edges edges_;
  bool logsJumps_;
  double near_;
};

}  // namespace

PlayerErrors findTimingErrors(const Playtest& play, const Settings& game, const std::vector<JudgedPress>& judged,
                              double near) {
  PlayerErrors errors;
  for (std::size_t index = 0; index < play.takes().size(); ++index) {
    const Take& take = play.takes()[index];
    std::vector<bool> accepted(take.script->presses.size());
    for (const JudgedPress& press : judged) {
      if (press.take == index) accepted[press.id] = press.verdict == PressVerdict::accepted;
    }
    const Trial trial{take.script, game};
    const Outcome outcome = RulesRunner().run(trial);
    const RunTimeline run(trial, outcome);
    const TakeErrors takeErrors(run, take.logsJumps, near);
    takeErrors.addJumps(errors, accepted);
    takeErrors.addActions(errors);
  }
  return errors;
}

}  // namespace feelsim
