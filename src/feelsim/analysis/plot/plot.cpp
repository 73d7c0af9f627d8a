#include "feelsim/analysis/plot/plot.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "feelsim/script/input/retime.hpp"
#include "feelsim/script/run/observed.hpp"

namespace feelsim {
namespace {

constexpr std::size_t mostPressRows = 8;
constexpr Frame mostPlotSamples = 4000;

double frameStart(const Script& script, Frame frame) {
  return frame < script.frameCount() ? script.times[frame] : script.times.back() + 1 / script.fps;
}

/// One run, laid along the plot's axis.
class RunOnAxis {
 public:
  RunOnAxis(const Plot& plot, const Trial& trial, const Outcome& outcome) : plot_(plot), run_(trial, outcome) {
    if (trial.settings.tickRate > 0) frameTimes_ = frameTimesByTicks(*plot.script, trial.settings);
    // Ticks that meet an end of the axis only by rounding are left out.
    constexpr double slack = 1e-4;
    const Frame count = run_.script().frameCount();
    while (begin_ < count && place(begin_ + 1) <= plot.axis().from + slack) ++begin_;
    end_ = begin_;
    while (end_ < count && place(end_) < plot.axis().to - slack) ++end_;
    // The tick that sees the last frame may come after it.
    if (plot.frames.to + 1 == plot.script->frameCount()) end_ = count;
    firstSeen_ = begin_;
    while (outcome.scene && firstSeen_ + 1 < count && !outcome.scene->seen[firstSeen_]) ++firstSeen_;
    pathEnd_ = outcome.scene ? end_ : std::min(end_, endOfLastTry());
  }

  std::vector<PlotLane> lanes() const {
    const JumpConfig& jump = run_.rules().jump;
    std::vector<PlotLane> all{flagLane("ground", LaneKind::contact, flag::grounded),
                              graceLane("coyote", flag::grounded, jump.coyote),
                              flagLane("wall", LaneKind::contact, flag::wall)};
    if (jump.wallJumps != 0) all.push_back(graceLane("wallCoyote", flag::wall, jump.wallCoyote));
    all.push_back(flagLane("bounce", LaneKind::contact, flag::bounce));
    all.push_back(busyLane());
    for (PlotLane& lane : moveLanes()) all.push_back(std::move(lane));
    all.push_back(flagLane("paused", LaneKind::interruption, flag::paused));
    all.push_back(flagLane("frozen", LaneKind::interruption, flag::frozen));
    if (!run_.outcome.scene) all.push_back(flagLane("reset", LaneKind::interruption, flag::reset));
    all.push_back(bufferLane());
    for (PlotLane& lane : keyLanes()) all.push_back(std::move(lane));
    all.push_back(commandLane());
    all.push_back(unaskedJumpLane());
    all.push_back(heightLane());
    const auto isEmpty = [&](const PlotLane& lane) {
      const bool isWindow = lane.kind == LaneKind::coyote || lane.kind == LaneKind::buffer;
      return (isWindow && run_.isObserved()) || (lane.spans.empty() && lane.presses.empty() && lane.curve.empty());
    };
    all.erase(std::remove_if(all.begin() + 1, all.end(), isEmpty), all.end());
    return all;
  }

  std::vector<PlotSample> samples() const {
    const std::vector<BodySample>& bodies = run_.outcome.bodies;
    std::vector<PlotSample> kept;
    if (!run_.script().level) return kept;
    const Frame stride = (end_ - begin_) / mostPlotSamples + 1;
    for (Frame frame = begin_; frame < pathEnd_; ++frame) {
      const bool reset = frame == 0 || has(frame, flag::reset);
      const bool last = frame + 1 == pathEnd_ || has(frame + 1, flag::reset);
      if ((!reset && !last && (frame - begin_) % stride != 0) || !isInDrawnScene(frame)) continue;
      const Point start = run_.outcome.scene ? bodies[frame].position : run_.script().level->start();
      kept.push_back({bodies[frame], reset ? start : bodies[frame - 1].position, reset, secondsAt(frame)});
    }
    return kept;
  }

  std::vector<PathEvent> events() const { return events(pathEnd_); }

  std::vector<PathEvent> events(Frame end) const {
    std::vector<PathEvent> shown = run_.outcome.path;
    std::erase_if(shown, [&](const PathEvent& event) {
      return event.frame < begin_ || event.frame >= end || !isInDrawnScene(event.frame);
    });
    return shown;
  }

  std::vector<Point> dashes() const {
    std::vector<Point> shown;
    for (const DashEvent& dash : run_.outcome.dashes) {
      if (dash.frame >= begin_ && dash.frame < pathEnd_) shown.push_back(dash.at);
    }
    return shown;
  }

 private:
  bool has(Frame frame, FrameFlags any) const { return (run_.outcome.flags[frame] & any) != 0; }

  bool isInPlay(Frame frame) const { return !run_.outcome.scene || run_.outcome.scene->isInPlay[frame]; }

  /// Whether this frame is in the level that is drawn. A picture shows one level: that of its first frame with a
  /// player.
  bool isInDrawnScene(Frame frame) const {
    const SceneEvents* scene = run_.outcome.scene.get();
    return scene == nullptr || (scene->seen[frame] && scene->visitAt(frame).path == scene->visitAt(firstSeen_).path);
  }

  /// Returns the frame at which the drawn path ends. After a death, the rest of a script only drags the body from the
  /// start, so it is drawn only if the body jumps, dashes or reaches the goal.
  Frame endOfLastTry() const {
    Frame lastEffort = begin_;
    for (const PathEvent& event : events(end_)) {
      if (event.byJump || event.kind == PathEventKind::goal) lastEffort = event.frame;
    }
    for (const DashEvent& dash : run_.outcome.dashes) {
      if (dash.frame < end_) lastEffort = std::max(lastEffort, dash.frame);
    }
    for (const PathEvent& event : events(end_)) {
      if (event.kind == PathEventKind::hazard && event.frame >= lastEffort) return event.frame + 1;
    }
    return end_;
  }

  /// Returns the place on the axis at which one of the run's frames begins.
  double place(Frame frame) const {
    if (frameTimes_.empty()) return frame;
    // A tick on the very start of a frame must not fall before it by rounding.
    const double time = frameStart(run_.script(), frame) + 1e-9;
    const auto after = std::upper_bound(frameTimes_.begin() + 1, frameTimes_.end(), time);
    const auto whole = static_cast<double>(after - frameTimes_.begin() - 1);
    return after == frameTimes_.end() ? whole : whole + (time - after[-1]) / (*after - after[-1]);
  }

  /// Real time since the first frame drawn, which runs on through a stall that `maxFrameTime` hides from the ticks.
  double secondsAt(Frame frame) const {
    const double at = std::clamp(place(frame), plot_.axis().from, plot_.axis().to);
    const Frame whole = std::min(static_cast<Frame>(at), plot_.frames.to);
    return plot_.secondsTo(whole) + (at - whole) * (plot_.secondsTo(whole + 1) - plot_.secondsTo(whole));
  }

  double middleOf(Frame frame) const {
    const double middle = AxisSpan{place(frame), place(frame + 1)}.middle();
    // A long tick may be drawn although its middle is off the axis, so the middle is clamped.
    return frame >= begin_ && frame < end_ ? std::clamp(middle, plot_.axis().from, plot_.axis().to - 1e-3) : middle;
  }

  /// Adds one frame to the lane's spans. Frames must be added in order.
  void add(PlotLane& lane, Frame frame) const {
    if (frame < begin_ || frame >= end_) return;
    const AxisSpan span{std::max(place(frame), plot_.axis().from), std::min(place(frame + 1), plot_.axis().to)};
    if (span.from >= span.to) return;
    if (lane.spans.empty() || lane.spans.back().to < span.from) lane.spans.push_back(span);
    lane.spans.back().to = span.to;
  }

  PlotLane flagLane(const char* name, LaneKind kind, FrameFlags flags) const {
    PlotLane lane{name, kind};
    for (Frame frame = begin_; frame < end_; ++frame) {
      if (has(frame, flags) && isInPlay(frame)) add(lane, frame);
    }
    return lane;
  }

  PlotLane busyLane() const {
    PlotLane lane = flagLane("busy", LaneKind::interruption, flag::busy);
    for (const ActionEvent& action : run_.outcome.actions) {
      const auto isOwn = [&](Frame frame) {
        return has(frame, flag::busy) && (run_.script().flags[frame] & flag::busy) == 0;
      };
      const Frame first = run_.running.next(action.frame + 1).value_or(end_);
      if (first >= end_ || !isOwn(first)) continue;
      const Frame end = std::min(end_, run_.idle.next(first).value_or(end_));
      if (end > begin_)
        lane.labels.push_back(
            {{std::max(place(first), plot_.axis().from), place(end)}, run_.script().keyNames[action.key]});
    }
    return lane;
  }

  /// Returns a lane for each action's cooldown, for each key that a cancel takes, and for the delay of air jumps.
  std::vector<PlotLane> moveLanes() const {
    std::map<std::pair<MoveSpanKind, Key>, std::set<Frame>> frames;
    for (const MoveSpan& span : run_.outcome.moves.spans) {
      for (Frame frame = std::max(span.begin, begin_); frame < std::min(span.end, end_); ++frame)
        frames[{span.kind, span.into}].insert(frame);
    }
    std::vector<PlotLane> lanes;
    for (const auto& [which, all] : frames) {
      const std::string& key = run_.script().keyNames[which.second];
      const bool isCancel = which.first == MoveSpanKind::cancel;
      lanes.push_back({which.first == MoveSpanKind::airJumpDelay ? "airJumpDelay"
                       : isCancel                                ? "into " + key
                                                                 : "cool " + key,
                       isCancel ? LaneKind::coyote : LaneKind::interruption});
      for (const Frame frame : all) add(lanes.back(), frame);
    }
    return lanes;
  }

  PlotLane commandLane() const {
    PlotLane lane{"commands", LaneKind::key};
    for (const auto& [id, reading] : run_.outcome.commands.readings) {
      const Frame made = run_.outcome.commands.press(run_.script(), id).frame;
      const PressOutcome& press = run_.outcome.presses[id];
      if (!reading.winner || reading.joined || made >= end_ || press.endedOn < begin_) continue;
      addPress(lane, made, press);
      lane.presses.back().command = (*run_.trial.settings.commands)[*reading.winner].name;
    }
    std::stable_sort(lane.presses.begin(), lane.presses.end(),
                     [](const auto& a, const auto& b) { return a.made < b.made; });
    stackPresses(lane);
    return lane;
  }

  PlotLane unaskedJumpLane() const {
    PlotLane lane{"no press", LaneKind::interruption};
    for (const Frame frame : unaskedJumps(run_.outcome)) add(lane, frame);
    return lane;
  }

  /// Returns the lane of a game's heights. It is empty in a world, where the level shows the path.
  PlotLane heightLane() const {
    PlotLane lane{"height", LaneKind::contact};
    if (run_.script().level || run_.outcome.bodies.empty()) return lane;
    lane.rows = 4;
    for (Frame frame = begin_; frame < end_; ++frame)
      lane.curve.push_back({middleOf(frame), run_.outcome.bodies[frame].position.y});
    return lane;
  }

  /// The frames on which a contact is gone and would still allow a jump.
  PlotLane graceLane(const char* name, FrameFlags contact, Duration window) const {
    PlotLane lane{name, LaneKind::coyote};
    const RulesConfig& rules = run_.rules();
    JumpState state;
    const bool& touched = contact == flag::wall ? state.hasWall : state.hasGround;
    const Instant& touchedAt = contact == flag::wall ? state.wallAt : state.groundAt;
    for (Frame frame = 0; frame < end_; ++frame) {
      const Instant now = run_.times[frame];
      if (has(frame, flag::reset)) state = {};
      if (!has(frame, flag::stopped)) {
        const Situation situation{now, has(frame, flag::grounded), has(frame, flag::wall)};
        beginJumpFrame(rules.jump, state, situation, rules.timing, IgnoreReports{});
      }
      if (run_.groundLosses.has(frame)) state.hasGround = false;
      if (touched && touchedAt.frame != now.frame && within(touchedAt, now, window, rules.timing)) add(lane, frame);
      if (!run_.jumps.has(frame)) continue;
      state = {};
      state.hasJumped = true;
      state.jumpedAt = now;
    }
    return lane;
  }

  /// Returns the lane of the jump buffer. A window is drawn whole even if its press fired early, to show the time that
  /// was to spare.
  PlotLane bufferLane() const {
    PlotLane lane{"buffer", LaneKind::buffer};
    const RulesConfig& rules = run_.rules();
    if (rules.jump.buffer.amount == 0) return lane;
    Frame frame = 0;
    for (const PressOutcome& press : run_.outcome.presses) {
      const PressReport& report = press.report;
      if (report.press.key != jumpKey || !report.arrived || run_.outcome.commands.isJoined(report.press.id)) continue;
      const Frame arrival = run_.frameAt(report.arrivedAt);
      const bool cutShort = report.fate == Fate::released;
      const Frame end = std::min(end_, cutShort ? press.endedOn : run_.interruptions.next(arrival + 1).value_or(end_));
      frame = std::max(frame, arrival);
      for (; frame < end && within(report.arrivedAt, run_.times[frame], rules.jump.buffer, rules.timing); ++frame) {
        add(lane, frame);
      }
    }
    return lane;
  }

  std::vector<PlotLane> keyLanes() const {
    const Script& script = run_.script();
    std::vector<PlotLane> keys;
    keys.reserve(script.keyNames.size());
    for (const std::string& name : script.keyNames) keys.push_back({name, LaneKind::key});
    HeldCursor held(script.heldChanges);
    FrameCursor<ScriptPress> presses(script.presses);
    FrameCursor<ScriptPress> unpressed(run_.outcome.commands.unpressed);
    for (Frame frame = begin_; frame < end_; ++frame) {
      Keys down = held.at(frame);
      presses.upTo(frame, [&](const ScriptPress& press, std::size_t id) {
        if (press.frame == frame) down.set(press.key);
        if (!isInPlay(press.frame)) return;
        if (run_.outcome.marked.has(press.key) && (press.key == jumpKey || run_.outcome.metrics.known.actions))
          addPress(keys[press.key], press.frame, run_.outcome.presses[id]);
        if (run_.outcome.isLostDash(static_cast<PressId>(id)))
          addPress(keys[press.key], press.frame, run_.outcome.press(static_cast<PressId>(id)));
      });
      unpressed.upTo(frame, [&](const ScriptPress& press, std::size_t index) {
        const auto id = static_cast<PressId>(script.presses.size() + index);
        if (run_.outcome.commands.isRepeat(script, id))
          addPress(keys[press.key], press.frame, run_.outcome.presses[id]);
      });
      for (std::size_t key = 0; key < keys.size(); ++key) {
        if (down.has(static_cast<Key>(key))) add(keys[key], frame);
      }
    }
    for (PlotLane& lane : keys) stackPresses(lane);
    return keys;
  }

  void addPress(PlotLane& lane, Frame made, const PressOutcome& press) const {
    if (press.endedOn < begin_) return;
    const PressReport& report = press.report;
    const Frame arrival = report.arrived ? run_.frameAt(report.arrivedAt) : press.endedOn;
    lane.presses.push_back({middleOf(made), middleOf(arrival), middleOf(press.endedOn), report.fate, report.kind});
    // A press that became part of a command did what it was meant to.
    if (run_.outcome.commands.isJoined(report.press.id)) lane.presses.back().fate = Fate::fired;
    lane.presses.back().isFateKnown = !run_.isObserved();
  }

  /// Gives each press the first row that is free, or else the one that is free soonest.
  static void stackPresses(PlotLane& lane) {
    std::vector<double> takenTo;
    for (PlotPress& press : lane.presses) {
      auto row = std::find_if(takenTo.begin(), takenTo.end(), [&](double end) { return end < press.made; });
      if (row == takenTo.end()) {
        row = takenTo.size() < mostPressRows ? takenTo.insert(row, 0.0) : std::min_element(takenTo.begin(), row);
      }
      *row = press.ended;
      press.row = static_cast<std::size_t>(row - takenTo.begin());
      lane.rows = takenTo.size();
    }
  }

  const Plot& plot_;
  RunTimeline run_;
  std::vector<double> frameTimes_;  ///< The times of the scenario's frames, if the run has ticks of its own.
  Frame begin_ = 0;                 ///< The run's frames from here and before `end_` are drawn.
  Frame end_ = 0;
  Frame firstSeen_ = 0;  ///< In a scene, the first drawn frame that has a player.
  Frame pathEnd_ = 0;    ///< The frame at which the drawn path ends, which may be before `end_`.
};

}  // namespace

std::pair<double, double> PlotLane::curveRange() const {
  const auto [low, high] = std::minmax_element(curve.begin(), curve.end(), [](Point a, Point b) { return a.y < b.y; });
  return {low->y, high->y};
}

double Plot::secondsTo(Frame frame) const { return frameStart(*script, frame) - frameStart(*script, frames.from); }

void Plot::addRun(std::string label, const Trial& trial, const Outcome& outcome) {
  const RunOnAxis run(*this, trial, outcome);
  const BodyConfig& body = trial.settings.body;
  const Point size = outcome.scene && outcome.about.size ? *outcome.about.size : Point{body.width, body.height};
  runs.push_back({std::move(label), run.lanes(), run.samples(), run.events(), size, run.dashes()});
}

}  // namespace feelsim
