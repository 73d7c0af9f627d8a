// A game written against the headers of release 1. It must build and pass, unedited, with every later release.
// Every struct is filled by position, so a field that is moved, or added anywhere but at the end, shows here.
#include <cstdio>

#include "feelsim/core/command_controller.hpp"

namespace {

using namespace feelsim;

constexpr Key punch = 1;
constexpr Key kick = 2;
constexpr Key fireball = 3;

static_assert(jumpKey == 0 && noAction == 0 && unlimited + 1 == 0 && maxLatency == 120 && neutralDirection == 5);
static_assert(directionSignal == 0xFFFE && releaseSignal == 0xFFFD);
static_assert(static_cast<int>(Fate::pending) == 5 && static_cast<int>(DropCause::consumed) == 5);
static_assert(static_cast<int>(JumpKind::air) == 4 && static_cast<int>(Socd::forwardUp) == 3);
static_assert(static_cast<int>(Trigger::direction) == 2 && static_cast<int>(Clock::rawDouble) == 1);

int failures = 0;

void expect(bool holds, const char* what) {
  if (holds) return;
  std::printf("changed since release 1: %s\n", what);
  ++failures;
}

Instant at(std::uint32_t frame) { return {frame / 60.0, frame}; }

/// Buffer, coyote time, wall coyote time, take-off guard, air jumps, wall jumps, hold.
constexpr JumpConfig jumpRule{Duration::frames(3), {2, true}, Duration::frames(1), {}, 1, 1, false};
constexpr Timing timing{Boundary::inclusive, Clock::exact};

void useTime() {
  RunningClock clock;
  clock.advance(1);
  clock.advance(2, false);
  const Instant now = clock.advance(2.5, true);
  expect(now.seconds == 1.5 && now.frame == 1, "RunningClock");
  expect(toMicroseconds(0.0000015) == 2, "toMicroseconds");
  expect(compareAge(at(0), at(6), Duration::seconds(0.1), Clock::exact) == 0, "compareAge");
  expect(!within(at(0), at(6), {0.1, false}, {Boundary::exclusive, Clock::exact}), "within");
}

void useJump() {
  JumpState state;
  const auto step = [&](std::uint32_t frame, bool grounded, bool wall, bool pressed) {
    return stepJump(jumpRule, state, {{at(frame), grounded, wall, false, true}, pressed, frame}, timing);
  };
  expect(step(0, true, false, false) == JumpKind::none, "standing");
  expect(step(2, false, false, true) == JumpKind::coyote, "a coyote jump");
  expect(step(3, false, true, true) == JumpKind::wall, "a wall jump");
  expect(step(4, false, true, true) == JumpKind::air, "an air jump");
  expect(step(5, false, false, true) == JumpKind::none && state.waiting, "a waiting press");
  expect(step(8, true, false, false) == JumpKind::ground, "a buffered jump");

  JumpState restored{at(1), at(2), at(3), at(4), 9, 1, 1, true, true, false, true};
  PressReport seen{{jumpKey, 0}, Fate::pending, DropCause::none, JumpKind::none, false, at(0)};
  const auto report = [&](const PressReport& ended) { seen = ended; };
  const Situation frame{at(4), false, false, false, true};
  beginJumpFrame(jumpRule, restored, frame, timing, report);
  pressJump(restored, 10, frame.now, report);
  expect(seen.press.id == 9 && seen.fate == Fate::replaced && seen.arrivedAt.frame == 1, "a replaced press");
  expect(fireJump(jumpRule, restored, frame, timing, report) == JumpKind::coyote, "fireJump");
  expect(claimJump(jumpRule, restored, at(5), timing) == JumpKind::none, "claimJump");
  expect(!takeoffGuarded(jumpRule, restored, at(5), timing), "takeoffGuarded");
  expect(spendJump(2, restored.airJumpsUsed) && restored.airJumpsUsed == 2, "spendJump");
}

const std::array<ActionConfig, 2> actions{{{kick, Duration::frames(9), Duration::frames(4)}, {punch, {}, {}}}};
const QueueConfig queueRule{
    Duration::frames(5), Duration::frames(2), QueueOrder::priority, QueueConsume::all, QueueOverflow::dropNewest, 3,
    actions.data(),      actions.size()};

void useQueue() {
  QueueState<4> state;
  int lost = 0;
  const auto report = [&](const PressReport& ended) { lost += ended.fate == Fate::fired ? 0 : 1; };
  for (const Key key : {punch, kick, kick, punch}) pressAction(queueRule, state, {key, 0}, at(0), report);
  expect(state.size == 3 && lost == 1, "a full queue");
  expect(fireAction(queueRule, state, at(0), report) == kick && lost == 2, "priority and consume");
  expect(busyWithAction(state, at(3), Clock::exact) && !busyWithAction(state, at(4), Clock::exact), "busy");
  expireActions(state, at(6), timing, report);
  expect(state.size == 0 && lost == 3, "expireActions");
}

void useRules() {
  RulesState<4> state;
  const auto arrivals = [](auto&& arrive) {
    arrive(Press{jumpKey, 1});
    arrive(Press{punch, 2});
  };
  const RulesConfig config{jumpRule, queueRule, timing};
  const Decision first = stepRules(config, state, {at(0), true, false, false, true}, arrivals, IgnoreReports{});
  expect(first.jump == JumpKind::ground && !first.busy && first.action == punch, "stepRules");
  expect(stepRules(config, state, {at(1), true, false, false, true}, arrivals, IgnoreReports{}).busy, "a busy frame");
  int dropped = 0;
  interruptRules(state, DropCause::reset, [&](const PressReport& ended) { dropped += ended.arrived ? 1 : 0; });
  expect(dropped == 2, "interruptRules");
  const Decision made{JumpKind::air, true, kick};
  expect(made.busy && made.action == kick, "Decision");
}

void useDelay() {
  DelayState<KeySet<8>, 4, 3> state;
  const Press press{punch, 7};
  KeySet<8> held;
  held.set(punch);
  int arrivedOn = -1;
  for (int frame = 0; frame < 5; ++frame) {
    const Buttons<KeySet<8>> buttons{held, &press, frame == 0 ? 1U : 0U, false, false, false, 3};
    const auto arrive = [&](Press /*press*/) { arrivedOn = frame; };
    if (admitButtons(1, state, buttons, IgnoreReports{})) deliverPresses(1, state, buttons, arrive, IgnoreReports{});
  }
  expect(arrivedOn == 3 && state.latePresses == 1 && state.held.has(punch), "latency and lateness");
}

void useController() {
  const ControllerConfig config{{jumpRule, queueRule, timing}, 2};
  ControllerState<KeySet<8>, 4, 4, 2> state;
  const Press press{jumpKey, 1};
  std::uint32_t jumpedOn = 0;
  for (std::uint32_t frame = 0; frame < 6; ++frame) {
    const ControllerInput<KeySet<8>> input{at(frame), true, false, frame == 2, {{}, &press, frame % 5 == 0 ? 1U : 0U}};
    if (stepController(config, state, input).jump == JumpKind::ground) jumpedOn = frame;
  }
  int pending = 0;
  finishController(state, [&](const PressReport& ended) { pending += ended.fate == Fate::pending ? 1 : 0; });
  expect(jumpedOn == 3 && pending == 1, "stepController");
}

/// Has the members that release 1 asked of a listener, and no others.
struct Listener {
  static PressId newPressId(const MotionCommand& /*command*/) { return 99; }
  void entered(Direction /*direction*/, Instant /*now*/) { ++directions; }
  void pressed(const OpenInput& /*input*/) const {}
  void waited(PressId /*id*/, Instant /*since*/) const {}
  void matched(PressId id, std::size_t /*winner*/, CommandSet /*candidates*/) { matchedId = id; }
  void joined(PressId /*id*/, std::size_t /*winner*/) const {}

  int directions = 0;
  PressId matchedId = 0;
};

void useCommands() {
  const Motion motion{{2, 3, 6}, 3, {}, Duration::frames(10)};
  const MotionCommand command{fireball, punch, motion, Trigger::press, {punch}, 1, Duration::frames(2)};
  const CommandConfig commands{{&command, 1}, Socd::last};
  const ControllerConfig config{{jumpRule, queueRule, timing}, 0};
  ControllerState<> state;
  CommandControllerState<CommandState<2, 4, 4>> matching;
  Listener listener;
  const Press press{punch, 5};
  Key fired = noAction;
  for (std::uint32_t frame = 0; frame < 4; ++frame) {
    const ControllerInput<> input{at(frame), true, false, false, {{}, &press, frame == 3 ? 1U : 0U}};
    const CommandInput stick{{frame > 0, false, frame < 2, false}, true};
    fired = stepCommandController(config, commands, state, matching, input, stick, IgnoreReports{}, listener).action;
  }
  finishCommandController(state, matching, IgnoreReports{});
  expect(fired == fireball && listener.directions == 3 && listener.matchedId == 5, "stepCommandController");
  expect(stepCommandController(config, commands, state, matching, {at(9), false, false, false, {}}, {}).action == 0,
         "its default arguments");

  SocdState socd;
  resolveSocd(Socd::last, socd, {true, false, false, false}, false);
  const Lever lever = resolveSocd(Socd::last, socd, {true, true, false, true}, false);
  expect(directionOf(lever, false) == 9 && directionOf({1, -1}, true) == 1 && holdsDirection(1, 4), "directions");
  MotionProgress<4> progress;
  holdDirection(motion, progress, neutralDirection, at(0), Clock::exact);
  for (const int direction : {2, 3, 6}) enterDirection(motion, progress, static_cast<Direction>(direction), at(1));
  expect(motionComplete(motion, progress, at(11), timing) && !motionComplete(motion, progress, at(12), timing),
         "a motion");
}

}  // namespace

int main() {
  useTime();
  useJump();
  useQueue();
  useRules();
  useDelay();
  useController();
  useCommands();
  return failures == 0 ? 0 : 1;
}
