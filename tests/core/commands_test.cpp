#include <type_traits>

#include "feelsim/core/command_controller.hpp"
#include "support/catch.hpp"
#include "support/random_script.hpp"

namespace feelsim::test {
namespace {

std::string leverRoll(Socd mode, std::initializer_list<std::string_view> frames, bool facingLeft = false) {
  SocdState state;
  std::string digits;
  for (const std::string_view keys : frames) {
    const auto has = [&](char key) { return keys.find(key) != std::string_view::npos; };
    const Lever lever = resolveSocd(mode, state, {has('l'), has('r'), has('d'), has('u')}, facingLeft);
    digits += std::to_string(directionOf(lever, facingLeft));
  }
  return digits;
}

TEST_CASE("opposite directions resolve by the mode", "[core]") {
  const std::initializer_list<std::string_view> roll{"l", "ld", "ldr", "dr", "r"};
  CHECK(leverRoll(Socd::neutral, roll) == "41236");
  CHECK(leverRoll(Socd::last, roll) == "41336");
  CHECK(leverRoll(Socd::first, roll) == "41136");
  CHECK(leverRoll(Socd::forwardUp, roll) == "41336");
  CHECK(leverRoll(Socd::last, {"l", "lr", "lr", "l"}) == "4664");
  CHECK(leverRoll(Socd::last, {"", "lr", "d", "du"}) == "5528");
  CHECK(leverRoll(Socd::forwardUp, {"l", "r", "lr", "du"}, true) == "6468");
}

/// Tries every way to pick the steps from the whole history, given that those from `steps` on are picked.
bool searchHistory(const Motion& motion, const std::vector<Direction>& history, std::size_t steps, std::size_t before) {
  if (steps == 0) return static_cast<double>(history.size() - 1 - before) <= motion.within.amount;
  for (std::size_t frame = 1; frame < before; ++frame) {
    const bool entered = history[frame] == motion.steps[steps - 1] && history[frame] != history[frame - 1];
    if (entered && searchHistory(motion, history, steps - 1, frame)) return true;
  }
  return false;
}

TEST_CASE("a motion's progress agrees with a search of the whole history", "[core]") {
  Random random(6);
  int complete = 0;
  for (int round = 0; round < 200; ++round) {
    Motion motion;
    motion.stepCount = static_cast<std::size_t>(random.between(1, 4));
    for (Direction& step : motion.steps) step = random.pick<Direction>({2, 3, 5, 6});
    motion.within = Duration::frames(static_cast<std::uint32_t>(random.between(0, 12)));
    MotionProgress<4> progress;
    std::vector<Direction> history{neutralDirection};
    for (std::uint32_t frame = 1; frame < 40; ++frame) {
      const auto direction = random.pick<Direction>({2, 3, 5, 6});
      if (direction != history.back()) enterDirection(motion, progress, direction, {0, frame});
      history.push_back(direction);
      const bool expected = searchHistory(motion, history, motion.stepCount, history.size());
      REQUIRE(motionComplete(motion, progress, {0, frame}, {}) == expected);
      complete += expected ? 1 : 0;
    }
  }
  CHECK(complete > 1000);
}

TEST_CASE("a copy of the command state is a snapshot", "[core]") {
  struct Fighter {
    ControllerState<> controller;
    CommandControllerState<CommandState<1, 3>> commands;
  };
  static_assert(std::is_trivially_copyable_v<Fighter>);
  constexpr Key punch = 1;
  constexpr Key fireball = 2;
  const MotionCommand command{fireball, punch, {{2, 3, 6}, 3, {}}, Trigger::press, {punch}, 1};
  const auto step = [&](Fighter& fighter, std::uint32_t frame, HeldDirections held, bool punches) {
    const Press press{punch, frame};
    ControllerInput<> input;
    input.now = {0, frame};
    input.buttons.presses = &press;
    input.buttons.pressCount = punches ? 1 : 0;
    return stepCommandController({}, {{&command, 1}}, fighter.controller, fighter.commands, input, {held}).action;
  };
  Fighter fighter;
  step(fighter, 0, {false, false, true}, false);
  step(fighter, 1, {false, true, true}, false);
  Fighter saved = fighter;
  CHECK(step(fighter, 2, {false, true}, true) == fireball);
  CHECK(step(fighter, 3, {false, true}, true) == punch);
  CHECK(step(saved, 2, {false, true}, true) == fireball);
}

}  // namespace
}  // namespace feelsim::test
