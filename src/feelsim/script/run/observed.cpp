#include "feelsim/script/run/observed.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace feelsim {
namespace {

/// Returns the height that a jump left from. Some games move on the frame of the jump and some on the next, and a
/// driver may move the body onto a new floor.
double takeoffHeight(const std::vector<double>& heights, Frame jump, Frame end) {
  if (jump + 1 >= end) return heights[jump > 0 ? jump - 1 : 0];
  const double next = heights[jump + 1] - heights[jump];
  const double own = jump > 0 ? heights[jump] - heights[jump - 1] : next;
  if (own <= 0) return heights[jump];
  return heights[jump] - (own > 4 * std::max(next, 0.0) && next > 0 ? next : own);
}

Animation animationOf(Point velocity, bool grounded) {
  if (grounded) return velocity.x != 0 ? Animation::run : Animation::idle;
  return velocity.y > 0 ? Animation::jump : Animation::fall;
}

void addPath(Outcome& outcome, const std::vector<double>& ys) {
  const auto count = static_cast<Frame>(ys.size());
  const auto grounded = [&](Frame frame) { return (outcome.flags[frame] & flag::grounded) != 0; };
  const auto at = [&](Frame frame) { return outcome.bodies[frame].position; };
  auto jump = outcome.jumps.begin();
  bool rising = false;
  bool inFlight = false;
  for (Frame frame = 0; frame < count; ++frame) {
    const bool jumps = jump != outcome.jumps.end() && jump->frame == frame;
    const bool leaves = frame + 1 < count && grounded(frame) && !grounded(frame + 1);
    if (jumps) {
      ++jump;
      outcome.path.push_back(
          {frame, PathEventKind::takeoff, {at(frame > 0 ? frame - 1 : 0).x, takeoffHeight(ys, frame, count)}, true});
      rising = inFlight = true;
    } else if (leaves && !inFlight) {
      outcome.path.push_back({frame, PathEventKind::takeoff, at(frame)});
    }
    if (frame + 1 == count) break;
    if (rising && !jumps && ys[frame + 1] <= ys[frame]) {
      outcome.path.push_back({frame, PathEventKind::apex, at(frame)});
      rising = false;
    }
    if (!grounded(frame) && grounded(frame + 1)) {
      outcome.path.push_back({frame, PathEventKind::land, at(frame)});
      inFlight = false;
    }
  }
  outcome.path.push_back({count - 1, PathEventKind::end, at(count - 1)});
}

}  // namespace

JumpArc arcOf(const std::vector<double>& heights, Frame jump, Frame end) {
  JumpArc arc;
  arc.takeoff = takeoffHeight(heights, jump, end);
  double before = arc.takeoff;
  for (Frame frame = jump; frame < end; ++frame) {
    const double height = heights[frame] - arc.takeoff;
    arc.height = std::max(arc.height, height);
    if (frame < jump + 3) arc.firstStep = std::max(arc.firstStep, heights[frame] - before);
    before = heights[frame];
    // A body comes to rest a hair above or below where it stood.
    const bool stops = frame + 1 < heights.size() && heights[frame + 1] >= heights[frame];
    if (arc.height <= 0 || height > arc.height / (stops ? 20 : 200)) continue;
    arc.frames = frame + 1 - jump;
    break;
  }
  return arc;
}

void addPositions(Outcome& outcome, const Script& script, const std::vector<double>& xs,
                  const std::vector<double>& ys) {
  BodyMetrics metrics;
  metrics.apex = *std::max_element(ys.begin(), ys.end());
  Point before{xs.empty() ? 0 : xs[0], ys[0]};
  for (Frame frame = 0; frame < ys.size(); ++frame) {
    const Point at{xs.empty() ? 0 : xs[frame], ys[frame]};
    const double dt = frame > 0 ? script.times[frame] - script.times[frame - 1] : 1 / script.fps;
    const Point velocity = dt > 0 ? Point{(at.x - before.x) / dt, (at.y - before.y) / dt} : Point{};
    const bool grounded = (outcome.flags[frame] & flag::grounded) != 0;
    outcome.bodies.push_back({at, velocity, animationOf(velocity, grounded && velocity.y <= 0)});
    if (!grounded && (outcome.flags[frame] & flag::stopped) == 0) metrics.airTime += dt;
    before = at;
  }
  metrics.distance = xs.empty() ? 0 : xs.back() - xs.front();
  if (!outcome.jumps.empty())
    metrics.lastJumpHeight = arcOf(ys, outcome.jumps.back().frame, script.frameCount()).height;
  outcome.metrics.body = metrics;
  addPath(outcome, ys);
}

void addToPath(Outcome& outcome, Frame frame, PathEventKind kind) {
  const auto isLater = [&](const PathEvent& event) { return event.frame > frame || event.kind == PathEventKind::end; };
  outcome.path.insert(std::find_if(outcome.path.begin(), outcome.path.end(), isLater),
                      {frame, kind, outcome.bodies[frame].position});
}

void addGoalAndHazard(Outcome& outcome, const Level& level, Point size) {
  BodyMetrics metrics = outcome.metrics.body.value_or(BodyMetrics{});
  metrics.distance = outcome.bodies.back().position.x - level.start().x;
  Point before = level.start();
  for (Frame frame = 0; frame < outcome.bodies.size() && metrics.hazards == 0; ++frame) {
    const Point at = outcome.bodies[frame].position;
    const auto meets = [&](Role kind) {
      bool met = false;
      // A fast body may pass through a thin shape between two frames.
      for (const double share : {0.25, 0.5, 0.75, 1.0}) {
        const Point feet{before.x + (at.x - before.x) * share, before.y + (at.y - before.y) * share};
        const Box body{feet.x - size.x / 2, feet.y, feet.x + size.x / 2, feet.y + size.y};
        const Box inner = widened(body, -size.y / 500);
        level.forEachShape(
            body, [&](const Shape& shape) { met = met || (shape.kind == kind && overlaps(inner, boxOf(shape))); });
      }
      return met;
    };
    if (meets(Role::hazard)) {
      metrics.hazards = 1;
      addToPath(outcome, frame, PathEventKind::hazard);
    } else if (metrics.goalAt < 0 && meets(Role::goal)) {
      metrics.goalAt = frame;
      addToPath(outcome, frame, PathEventKind::goal);
    }
    before = at;
  }
  outcome.metrics.body = metrics;
}

void matchPresses(Outcome& outcome, const Script& script) {
  std::vector<ActionEvent> fired = outcome.actions;
  for (const JumpEvent& jump : outcome.jumps) fired.push_back({jump.frame, jumpKey});
  std::stable_sort(fired.begin(), fired.end(), [](const auto& a, const auto& b) { return a.frame < b.frame; });
  const std::vector<Instant> times = runningTimes(script);
  for (PressId id = 0; id < script.presses.size(); ++id) {
    const auto [frame, key] = script.presses[id];
    outcome.presses[id] = {{{key, id}, Fate::expired, DropCause::none, JumpKind::none, true, times[frame]}, frame};
  }
  std::map<Key, PressId> latest;
  FrameCursor presses(script.presses);
  auto jump = outcome.jumps.begin();
  for (const auto& [frame, key] : fired) {
    presses.upTo(frame,
                 [&](const ScriptPress& press, std::size_t id) { latest[press.key] = static_cast<PressId>(id); });
    const JumpKind kind = key == jumpKey ? jump++->kind : JumpKind::none;
    const auto press = latest.extract(key);
    if (!press) continue;
    PressOutcome& matched = outcome.presses[press.mapped()];
    matched.report.fate = Fate::fired;
    matched.report.kind = kind;
    matched.endedOn = frame;
  }
}

Outcome outcomeAsLogged(const Script& script) {
  Outcome outcome;
  outcome.isAsLogged = true;
  outcome.marked.set(jumpKey);
  outcome.flags = script.flags;
  outcome.heldChanges = script.heldChanges;
  outcome.metrics.known = {false, false, false};
  for (Frame frame = 0; frame < script.frameCount(); ++frame) {
    if ((script.flags[frame] & flag::jumped) != 0) outcome.jumps.push_back({frame, JumpKind::none});
  }
  outcome.metrics.jump.fired = static_cast<std::int64_t>(outcome.jumps.size());
  outcome.metrics.jump.presses = std::count_if(script.presses.begin(), script.presses.end(),
                                               [](ScriptPress press) { return press.key == jumpKey; });
  outcome.presses.resize(script.presses.size());
  matchPresses(outcome, script);
  return outcome;
}

std::vector<Frame> unaskedJumps(const Outcome& outcome) {
  if (outcome.metrics.known.fates && outcome.metrics.repeats == 0) return {};
  std::set<Frame> frames;
  for (const JumpEvent& jump : outcome.jumps) frames.insert(jump.frame);
  for (const auto& [report, endedOn] : outcome.presses) {
    if (report.press.key == jumpKey && report.fate == Fate::fired) frames.erase(endedOn);
  }
  return {frames.begin(), frames.end()};
}

}  // namespace feelsim
