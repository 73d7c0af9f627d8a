#include "web/session/history.hpp"

#include <algorithm>

#include "feelsim/script/run/compile.hpp"
#include "web/session/entry.hpp"

namespace feelsim::web {
namespace {

/// Snapshots are at most this far apart, which limits the steps needed to reach any frame.
constexpr Frame framesPerSnapshot = 600;

struct JoinList : IgnoreMatches {
  void joined(PressId id, std::size_t /*winner*/) { ids.push_back(id); }

  std::vector<PressId> ids;
};

struct ReportList {
  void interrupted() const {}
  void pressEnded(const PressReport& report, Instant /*now*/) { reports.push_back(report); }

  std::vector<PressReport> reports;
  JoinList matches;
};

/// Asks the rules what a press would get now.
bool wouldJumpInCoyoteTime(const RulesConfig& rules, JumpState jump, Instant now) {
  return claimJump(rules.jump, jump, now, rules.timing) == JumpKind::coyote;
}

}  // namespace

Setup::Setup(Assignments ofLayers, const KeyNames& names, std::shared_ptr<const Level> ofLevel, double fps)
    : layers(std::move(ofLayers)),
      settings(resolveSettings(layers)),
      level(std::move(ofLevel)),
      config(compile(settings, names, level.get(), fps)),
      values(configFileOf(layers)) {}

std::shared_ptr<const Level> startingAt(Level level, Point start) {
  level.setStart(start);
  return std::make_shared<const Level>(std::move(level));
}

History::History(KeyNames names, double fps, const std::shared_ptr<const Setup>& setup)
    : names_(std::move(names)), fps_(fps), now_{0, 0, true, setup, SimState<>(setup->config)} {
  keepSnapshot();
}

void History::keepSnapshot() {
  if (!snapshots_.empty() && snapshots_.back().frame == now_.frame) snapshots_.pop_back();
  snapshots_.push_back(now_);
}

void History::beginTake(std::shared_ptr<const Setup> setup) {
  const SimState<> state(setup->config);
  now_ = {size(), size(), true, std::move(setup), state};
  underWay_.clear();
  keepSnapshot();
}

void History::changeSetup(std::shared_ptr<const Setup> setup) {
  now_.setup = std::move(setup);
  now_.isTake = false;
  keepSnapshot();
}

void History::play(const PlayedInput& input, const std::vector<Key>& presses) {
  const SimConfig& config = now_.setup->config;
  const Frame frame = size();
  PlayedFrame& played = frames_.emplace_back();
  played.input = input;
  played.firstPress = static_cast<PressId>(presses_.size());
  for (const Key key : presses) {
    if (config.keys->used.has(key)) underWay_.push_back(static_cast<PressId>(presses_.size()));
    presses_.push_back({frame, key, config.keys->used.has(key)});
  }
  ReportList ended;
  const FrameResult result = replay(frame, config, now_.state, ended);
  for (const PressReport& report : ended.reports) {
    if (std::erase(underWay_, report.press.id) == 0) continue;
    const bool isRefusedDash = result.dashRefused && report.press.key == config.keys->dash;
    presses_[report.press.id].fate = isRefusedDash ? Fate::dropped : report.fate;
    presses_[report.press.id].endedOn = frame;
  }
  // A jump that became part of a command was not lost.
  for (const PressId id : ended.matches.ids) {
    if (presses_[id].key == jumpKey) presses_[id].fate = Fate::fired;
  }
  const SimState<>& state = now_.state;
  const auto& rules = state.controller.rules;
  if (config.body)
    played.body = {state.body.position, state.body.velocity,
                   config.body->animation(state.body, result.now, state.steer)};
  played.decision = result.decision;
  played.seen = result.decision.busy ? result.flags | flag::busy : result.flags;
  played.inCoyoteTime = result.decision.jump == JumpKind::coyote ||
                        wouldJumpInCoyoteTime(config.controller.rules, rules.jump, result.now);
  played.isWaiting = rules.jump.waiting || rules.queue.size > 0;
  played.isCalm = underWay_.empty() && !played.isWaiting && result.ran() && !result.decision.busy &&
                  result.decision.action == noAction && result.decision.jump == JumpKind::none;
  played.hazard = result.body.hazard;
  played.goal = result.body.goal;
  if (result.decision.action != noAction) actions_.push_back({frame, result.decision.action});
  now_.frame = size();
  if (size() - snapshots_.back().frame >= framesPerSnapshot) keepSnapshot();
}

void History::cutAt(Frame frame) {
  if (frame >= size()) return;
  now_ = snapshotFor(frame);
  now_.state = stateBefore(frame);
  now_.frame = frame;
  while (snapshots_.back().frame > frame) snapshots_.pop_back();
  while (!actions_.empty() && actions_.back().frame >= frame) actions_.pop_back();
  presses_.resize(firstPressOf(frame));
  frames_.resize(frame);
  underWay_.clear();
  for (PressId id = firstPressOf(now_.origin); id < presses_.size(); ++id) {
    PlayedPress& press = presses_[id];
    if (press.endedOn >= frame) press.fate = Fate::pending;
    if (press.counts && press.fate == Fate::pending) underWay_.push_back(id);
  }
}

PressId History::firstPressOf(Frame frame) const {
  return frame < size() ? frames_[frame].firstPress : static_cast<PressId>(presses_.size());
}

double History::nextTime() const {
  const Frame age = size() - now_.origin;
  const double frameTime = 1 / fps_;
  // Multiply while frames are even: that gives exactly the time that a scenario implies, so it need not be written.
  const bool isEven = age == 0 || frames_.back().input.time == (age - 1) * frameTime;
  return isEven ? age * frameTime : frames_.back().input.time + frameTime;
}

std::deque<Snapshot>::const_iterator History::snapshotAfter(Frame frame) const {
  return std::partition_point(snapshots_.begin(), snapshots_.end(),
                              [&](const Snapshot& snapshot) { return snapshot.frame <= frame; });
}

const Snapshot& History::snapshotFor(Frame frame) const { return *std::prev(snapshotAfter(frame)); }

SimState<> History::stateBefore(Frame frame) const {
  const Snapshot& snapshot = snapshotFor(frame);
  SimState<> state = snapshot.state;
  for (Frame at = snapshot.frame; at < frame; ++at) replay(at, snapshot.setup->config, state);
  return state;
}

Frame History::endOfStretch(Frame frame, bool asTake) const {
  const Frame origin = snapshotFor(frame).origin;
  const auto next = std::partition_point(snapshotAfter(frame), snapshots_.end(), [&](const Snapshot& snapshot) {
    return snapshot.origin == origin && (snapshot.isTake || !asTake);
  });
  return next == snapshots_.end() ? size() : next->frame;
}

Script History::script(Frame begin, Frame end) const {
  Script script;
  script.fps = fps_;
  script.keyNames = names_;
  script.level = snapshotFor(begin).setup->level;
  const DirectionKeys directions = directionKeys(names_);
  PlayedInput before;
  for (Frame frame = begin; frame < end; ++frame) {
    const PlayedInput& input = frames_[frame].input;
    script.times.push_back(input.time);
    script.flags.push_back(input.flags);
    script.flagsUsed |= input.flags;
    appendHeldChanges(script.heldChanges, frame - begin, before.held, input.held);
    if (input.strength.left != before.strength.left)
      script.strengthChanges.push_back({frame - begin, directions.left, input.strength.left});
    if (input.strength.right != before.strength.right)
      script.strengthChanges.push_back({frame - begin, directions.right, input.strength.right});
    before = input;
  }
  script.flagsGiven = script.flagsUsed;
  for (PressId id = firstPressOf(begin); id < firstPressOf(end); ++id)
    script.presses.push_back({presses_[id].frame - begin, presses_[id].key});
  return script;
}

}  // namespace feelsim::web
