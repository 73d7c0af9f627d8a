#include "feelsim/analysis/compare/holding.hpp"

#include <cmath>

namespace feelsim::compare {
namespace {

using Names = std::vector<std::string>;

/// Returns the fewest whole frames that last at least `length`.
std::size_t framesToReach(Duration length, double fps) {
  return static_cast<std::size_t>(std::ceil(inSeconds(length, fps) * fps - 1e-4));
}

Names keysOfDirection(Direction direction) {
  Names keys;
  if (direction % 3 != 2) keys.emplace_back(direction % 3 == 1 ? "left" : "right");
  if (direction < 4 || direction > 6) keys.emplace_back(direction < 4 ? "down" : "up");
  return keys;
}

void hold(Input& input, const Names& keys, const Names& others, std::size_t frames) {
  FrameEntry frame;
  frame.flags = flag::grounded;
  for (const Names* names : {&keys, &others}) {
    for (const std::string& name : *names) frame.held.push_back(addKey(input.keys, name));
  }
  input.frames.insert(input.frames.end(), frames, frame);
}

/// Gives the last input time to arrive, and to wait for other buttons.
void rest(Input& input, const Names& held, const Settings& settings) {
  hold(input, {}, held, static_cast<std::size_t>(std::max(settings.controller.latency, settings.jitter.frames)) + 4);
}

/// Returns a script that enters the command. `lengths` are in frames, in the order of `lengthsOf`.
Input scriptFor(Input input, const NamedCommand& command, const std::vector<std::size_t>& lengths,
                const Settings& settings) {
  const Motion& motion = command.rule.motion;
  for (std::size_t step = 0; step < motion.stepCount; ++step)
    hold(input, keysOfDirection(motion.steps[step]), command.holds, step < motion.chargeCount() ? lengths[step] : 1);
  hold(input, command.buttons, command.holds, command.rule.timesButton() ? lengths.back() : 1);
  rest(input, command.holds, settings);
  return input;
}

}  // namespace

std::vector<Input> holdingScripts(const Input& blank, const Settings& settings) {
  std::vector<Input> scripts;
  for (const NamedAction& action : settings.actions.value_or(std::vector<NamedAction>{})) {
    if (!action.repeats()) continue;
    Input& input = scripts.emplace_back(blank);
    hold(input, {action.key}, {},
         framesToReach(action.firstRepeat(), blank.fps) + 2 * framesToReach(action.laterRepeats(), blank.fps) + 3);
    rest(input, {}, settings);
  }
  for (std::size_t i = 0; settings.commands && i < settings.commands->size(); ++i) {
    const NamedCommand& command = (*settings.commands)[i];
    std::vector<std::size_t> lengths;
    for (const Duration length : lengthsOf(command))
      lengths.push_back(std::max<std::size_t>(1, framesToReach(length, blank.fps)));
    if (lengths.empty()) continue;
    scripts.push_back(scriptFor(blank, command, lengths, settings));
    for (std::size_t& length : lengths) {
      --length;
      scripts.push_back(scriptFor(blank, command, lengths, settings));
      ++length;
    }
  }
  return scripts;
}

}  // namespace feelsim::compare
