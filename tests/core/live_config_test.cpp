// A game may retune between any two frames.
#include <vector>

#include "feelsim/core/command_controller.hpp"
#include "support/catch.hpp"
#include "support/random_script.hpp"

namespace feelsim::test {
namespace {

TEST_CASE("a waiting press follows its action when the list changes", "[core]") {
  const std::vector<ActionConfig> before{{1, {}, {}}, {2, {}, {}}, {3, {}, Duration::frames(9)}};
  const std::vector<ActionConfig> after{{3, {}, Duration::frames(4)}};
  QueueConfig config;
  config.order = QueueOrder::priority;
  config.actions = before.data();
  config.actionCount = before.size();
  QueueState<4> state;
  for (const Key key : {Key{2}, Key{3}}) pressAction(config, state, {key, 0}, {}, IgnoreReports{});
  config.actions = after.data();
  config.actionCount = after.size();
  CHECK(fireAction(config, state, {}, IgnoreReports{}) == 3);
  CHECK(state.busyFor.amount == 4);
  CHECK(fireAction(config, state, {}, IgnoreReports{}) == 2);
  CHECK(state.busyFor.amount == 0);
}

MotionCommand randomCommand(Random& random) {
  MotionCommand command;
  command.key = command.listedAs = 9;
  command.trigger = random.pick({Trigger::press, Trigger::press, Trigger::release, Trigger::direction});
  command.motion.stepCount = static_cast<std::size_t>(random.between(command.trigger == Trigger::direction ? 1 : 0, 2));
  command.motion.steps = {6, 5};
  command.buttons = {static_cast<Key>(random.between(1, 2)), 3};
  command.buttonCount = command.trigger == Trigger::direction
                            ? 0
                            : static_cast<std::size_t>(command.trigger == Trigger::press ? random.between(1, 2) : 1);
  return command;
}

TEST_CASE("every press has one fate though every config changes on every frame", "[core]") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    ControllerState<> state;
    CommandControllerState<> commandState;
    std::vector<int> fates;
    const auto report = [&](const PressReport& ended) {
      if (ended.press.id != ~PressId{0}) ++fates.at(ended.press.id);
    };
    for (std::uint32_t frame = 0; frame < 100; ++frame) {
      ControllerConfig config = randomSettings(random).controller;
      std::vector<ActionConfig> actions(static_cast<std::size_t>(random.between(0, 4)));
      for (ActionConfig& action : actions) action = {static_cast<Key>(random.between(1, 3)), {}, Duration::frames(2)};
      config.rules.queue.actions = actions.data();
      config.rules.queue.actionCount = actions.size();
      std::vector<MotionCommand> commands(static_cast<std::size_t>(random.between(0, 3)));
      for (MotionCommand& command : commands) command = randomCommand(random);
      const Press press{static_cast<Key>(random.between(0, 3)), static_cast<PressId>(fates.size())};
      fates.push_back(0);
      ControllerInput<> input{{frame / 60.0, frame}, random.chance(30), false, random.chance(40), {{}, &press, 1}};
      input.buttons.held.set(press.key);
      stepCommandController(config, {{commands.data(), commands.size()}}, state, commandState, input,
                            {{false, random.chance(50), false, false}}, report);
    }
    finishCommandController(state, commandState, report);
    REQUIRE(fates == std::vector<int>(100, 1));
  }
}

}  // namespace
}  // namespace feelsim::test
