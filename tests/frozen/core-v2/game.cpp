// A game written against the headers of release 2. It must build and pass, unedited, with every later release.
// It uses what that release added; core-v1 has the rest. Every struct is filled by position, so a field that is moved,
// or added anywhere but at the end, shows here.
#include <array>
#include <cstdio>

#include "feelsim/core/command_controller.hpp"
#include "feelsim/core/dash.hpp"
#include "feelsim/core/moves.hpp"

namespace {

using namespace feelsim;

constexpr Key slash = 1;
constexpr Key thrust = 2;
constexpr Key dash = 3;
constexpr Key shield = 4;
constexpr Key parry = 5;
constexpr Key down = 6;

static_assert(fromAirJumps + 2 == 0 && holdSignal == 0xFFFC);
static_assert(static_cast<int>(JumpOrder::airFirst) == 1 && static_cast<int>(When::air) == 2);
static_assert(static_cast<int>(Hold::cooldown) == 1 && static_cast<int>(Hold::noDashLeft) == 7);

int failures = 0;

void expect(bool holds, const char* what) {
  if (holds) return;
  std::printf("changed since release 2: %s\n", what);
  ++failures;
}

Instant at(std::uint32_t frame) { return {frame / 60.0, frame}; }

constexpr Timing timing{Boundary::inclusive, Clock::exact};

/// After the fields of release 1 come holdToRepeat, the order of wall and air jumps, and the air jump's delay.
constexpr JumpConfig jumpRule{Duration::frames(3), {}, {}, {}, 1, 1, false, true, JumpOrder::airFirst, {4, true}};

constexpr std::array<CancelConfig, 2> slashCancels{
    {{slash, Duration::frames(2), Duration::frames(8), thrust}, {jumpKey, Duration::frames(4), {}, {}}}};
constexpr std::array<ActionConfig, 3> actions{
    {{slash, {}, Duration::frames(6), {}, When::ground, slashCancels.data(), slashCancels.size()},
     {thrust, {}, {}, {}, When::anywhere, nullptr, 0},
     {dash, {}, {}, Duration::frames(5), When::anywhere, nullptr, 0}}};
constexpr QueueConfig queueRule{Duration::frames(3),       {}, QueueOrder::fifo, QueueConsume::first,
                                QueueOverflow::dropOldest, 4,  actions.data(),   actions.size()};
constexpr ControllerConfig config{{jumpRule, queueRule, timing, {dash, 2, false}}, 0};

constexpr bool onGround = true;
constexpr bool inAir = false;

/// Steps a controller one frame at a time, and remembers the last press that ended.
struct Character {
  Decision step(bool grounded, const Press* press = nullptr) {
    const Buttons<KeySet<8>> buttons{held, press, press != nullptr ? 1U : 0U, false, false, false, 0};
    const ControllerInput<KeySet<8>> input{at(frame++), grounded, wall, false, buttons, bounce, down};
    return stepController(config, state, input, [this](const PressReport& report) { ended = report; });
  }

  Decision press(bool grounded, Key key) {
    const Press made{key, frame};
    return step(grounded, &made);
  }

  /// Returns the last frame's decision.
  Decision wait(bool grounded, int frames) {
    for (int i = 1; i < frames; ++i) step(grounded);
    return step(grounded);
  }

  ControllerState<KeySet<8>, 4, 4, 2, 1> state;
  KeySet<8> held;
  bool wall = false;
  bool bounce = false;
  std::uint32_t frame = 0;
  PressReport ended{{jumpKey, 0}, Fate::pending, DropCause::none, JumpKind::none, false, at(0), Hold::none};
};

void useJumps() {
  Character hero;
  hero.held.set(jumpKey);
  expect(!hero.press(onGround, jumpKey).repeats, "a pressed jump");
  hero.wait(inAir, 2);
  const Decision landing = hero.step(onGround);
  expect(landing.jump == JumpKind::ground && landing.repeats, "holdToRepeat");
  expect(hero.press(inAir, jumpKey).jump == JumpKind::none, "airJumpDelay");
  expect(hero.wait(inAir, 3).jump == JumpKind::air && hero.ended.heldBy == Hold::airJumpDelay, "a delayed air jump");

  hero.wait(inAir, 4);
  hero.wall = hero.bounce = true;
  expect(hero.press(inAir, jumpKey).jump == JumpKind::air, "a bounce gives the air jump back, and airFirst takes it");

  Character dropping;
  dropping.held.set(down);
  const Decision drop = dropping.press(onGround, jumpKey);
  expect(drop.drops && drop.jump == JumpKind::none, "dropKey");
}

void useCancels() {
  Character chaining;
  expect(chaining.press(onGround, slash).action == slash && chaining.press(onGround, slash).busy, "a busy action");
  const Decision second = chaining.step(onGround);
  expect(second.action == thrust && second.cancels, "a chain");

  Character jumping;
  jumping.press(onGround, slash);
  jumping.press(onGround, jumpKey);
  const Decision cancel = jumping.wait(onGround, 3);
  expect(cancel.jump == JumpKind::ground && cancel.cancels && !cancel.busy, "a jump cancel");
  jumping.press(inAir, slash);
  jumping.wait(inAir, 4);
  expect(jumping.ended.fate == Fate::expired && jumping.ended.heldBy == Hold::needsGround, "when");
}

void useDashes() {
  Character hero;
  expect(hero.press(onGround, dash).action == noAction && hero.step(inAir).action == dash, "a dash waits for the air");
  hero.step(inAir);
  hero.press(inAir, dash);
  expect(hero.wait(inAir, 3).action == dash && hero.ended.heldBy == Hold::cooldown, "a cooldown");
  hero.wait(inAir, 5);
  hero.press(inAir, dash);
  hero.wait(inAir, 4);
  expect(hero.ended.fate == Fate::expired && hero.ended.heldBy == Hold::noDashLeft, "a count of dashes");
}

/// A game may also call the parts of a step itself.
void useParts() {
  JumpState jump{at(0), at(1), at(0), at(2), 0, 0, 0, false, true, false, true, 1, Hold::none, true};
  expect(standsOnGround(jump, at(1)) && jump.dashesUsed == 1 && jump.awaitsLanding, "JumpState");
  expect(airJumpDelayed(jumpRule, jump, at(5), Clock::exact) && hasJumpLeft(unlimited, 9), "airJumpDelayed");
  const DashConfig shared{dash, fromAirJumps, true};
  spendDash(shared, jumpRule, jump);
  expect(dashHold(shared, jumpRule, jump, true, false) == Hold::noDashLeft, "spendDash");
  bounceJump(jump);
  expect(dashHold(shared, jumpRule, jump, true, false) == Hold::none && !jump.hasGround, "bounceJump");

  MoveState<2> moves{slash, 1, {{{at(0), Duration::frames(2), thrust}}}};
  noteAction(moves, findAction(queueRule, dash), at(1));
  endCooldowns(moves, at(2), Clock::exact);
  expect(actionHold(actions[1], moves, true) == Hold::none && actionHold(actions[2], moves, true) == Hold::cooldown,
         "MoveState");
  RulesState<4, 2> rules{{}, {0, at(0), Duration::frames(6), {}}, moves};
  expect(findCancel(actions.data(), rules.queue, jumpKey, at(6), Clock::exact) == &slashCancels[1], "findCancel");
  expect(!isOpen(slashCancels[1], at(0), Duration::frames(6), at(7), Clock::exact), "isOpen");

  const auto arrivals = [](auto&& arrive) { arrive(Press{jumpKey, 1}); };
  const Situation platform{at(9), true, false, false, false, false, true};
  expect(stepRules(config.rules, rules, platform, arrivals, IgnoreReports{}).drops, "Situation");
  const Decision made{JumpKind::none, false, slash, true, false, true};
  expect(made.cancels && !made.repeats && made.drops, "Decision");
}

void useCommands() {
  const MotionCommand command{parry, slash, {}, Trigger::press, {slash}, 1, Duration::frames(2), {shield}, 1};
  const CommandConfig commands{{&command, 1}, Socd::neutral, Socd::forwardUp};
  for (const bool shielding : {false, true}) {
    ControllerState<> state;
    CommandControllerState<> matching;
    const Press press{slash, 1};
    ControllerInput<> input{at(0), true, false, false, {{}, &press, 1}};
    input.buttons.held.set(shield, shielding);
    const CommandInput upAndDown{{false, false, true, true}, false};
    const Key fired = stepCommandController(config, commands, state, matching, input, upAndDown).action;
    expect(fired == (shielding ? parry : slash), "a command's holds");
    expect(matching.lastSent == 8, "socdVertical");
  }
  SocdState socd;
  const Lever lever = resolveSocdByAxis(Socd::forwardUp, Socd::neutral, socd, {true, true, true, true}, true);
  expect(lever.x == -1 && lever.y == 0, "resolveSocdByAxis");
}

}  // namespace

int main() {
  useJumps();
  useCancels();
  useDashes();
  useParts();
  useCommands();
  return failures == 0 ? 0 : 1;
}
