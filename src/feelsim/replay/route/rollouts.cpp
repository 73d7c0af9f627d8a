#include "feelsim/replay/route/rollouts.hpp"

#include <algorithm>
#include <cmath>

namespace feelsim::route {

Frame Rollouts::between(double leastSeconds, double mostSeconds) {
  const Frame least = leastSeconds > 0 ? level_.framesIn(leastSeconds) : 0;
  return least + static_cast<Frame>(oneOf(level_.framesIn(mostSeconds) - least + 1));
}

Frame Rollouts::holdLength() { return happens(25) ? between(0.04, 0.2) : between(0.25, 0.6); }

Tape Rollouts::invent(const Spot& from, int side, double seconds) {
  Tape tape(level_.framesIn(seconds));
  addSteering(tape, from, side);
  addJumps(tape, from);
  addOtherKeys(tape, from);
  if (from.isGrounded && happens(layout_.terrain.moves(from.ground) ? 50 : layout_.terrain.hasMovers() ? 15 : 3))
    tape.insert(tape.begin(), between(0.2, 2.5), 0);
  tape = joined(climb(from), tape);
  for (Buttons& held : tape) held &= layout_.allowedKeys;
  return tape;
}

/// Sometimes returns inputs that walk to a nearby ladder and climb it, and otherwise an empty tape.
Tape Rollouts::climb(const Spot& from) {
  const double cell = layout_.terrain.cellSize();
  const Box reach{from.feet.x - 4 * cell, from.feet.y, from.feet.x + 4 * cell, from.feet.y + 2 * cell};
  const auto isNear = [&](const Thing& thing) { return thing.climbKey != 0 && touches(thing.box, reach); };
  const auto ladder = std::find_if(layout_.things.begin(), layout_.things.end(), isNear);
  if (ladder == layout_.things.end() || happens(40)) return {};
  const double dx = (ladder->box.left + ladder->box.right) / 2 - from.feet.x;
  const Tape walk(static_cast<std::size_t>(std::fabs(dx) / layout_.runStep) + between(0, 0.1), buttonToward(dx));
  return joined(walk, Tape(between(0.3, 3), ladder->climbKey));
}

void Rollouts::addSteering(Tape& tape, const Spot& from, int side) {
  const Buttons ahead = buttonToward(side);
  for (Frame frame = 0; frame < tape.size();) {
    const bool goesOn = frame == 0 && happens(from.isGrounded ? 15 : 45);
    const Buttons held = goesOn        ? from.held() & sideButtons
                         : happens(68) ? ahead
                         : happens(55) ? ahead ^ sideButtons
                                       : 0;
    const Frame end = frame + (happens(held == ahead ? 25 : 55) ? between(0.06, 0.25) : between(0.25, 1.1));
    hold(tape, frame, end, held, true);
    frame = end;
  }
}

void Rollouts::addJumps(Tape& tape, const Spot& from) {
  Frame frame = 0;
  if ((from.held() & jumpButton) != 0) {
    frame = from.isRising && happens(70) ? between(0.1, 0.45) : between(0, 0.05);
    hold(tape, 0, frame++, jumpButton, true);
  }
  // A wide gap is crossed only from the very edge.
  const double step = std::max(layout_.runStep, sideOf(tape[0]) * from.stepX);
  const double most = step * static_cast<double>(tape.size()) / 2;
  const double runway =
      from.isGrounded && sideOf(tape[0]) != 0 ? layout_.terrain.runway(from.feet, sideOf(tape[0]), most) : most;
  if (runway < most && happens(45)) {
    const Frame edge = static_cast<Frame>(runway / step) + between(0, 0.2);
    frame = std::max(frame, edge - std::min(edge, level_.framesIn(0.1)));
    const Buttons side = tape[0] & sideButtons;
    const Frame end = frame + between(0.3, 1);
    hold(tape, 0, end, sideButtons, false);
    hold(tape, 0, end, side, true);
  } else {
    frame += happens(15) ? static_cast<Frame>(tape.size()) : between(0, 0.45);
  }
  while (frame < tape.size()) {
    const Frame end = frame + holdLength();
    hold(tape, frame, end, jumpButton, true);
    frame = end + (happens(45) ? between(0.02, 0.12) : between(0.15, 0.9));
  }
}

void Rollouts::addOtherKeys(Tape& tape, const Spot& from) {
  const auto tap = [&](Buttons key) {
    const auto begin = static_cast<Frame>(oneOf(tape.size() * 2 / 3 + 1));
    hold(tape, begin, begin + (happens(70) ? between(0.06, 0.2) : between(0.3, 1)), key, true);
  };
  for (const Buttons key : eachButtonOf(layout_.movingKeys)) {
    if (happens((from.held() & key) != 0 ? 70 : 25)) {
      hold(tape, 0, tape.size(), key, true);
    } else if (happens(40)) {
      tap(key);
    }
  }
  // The other keys did nothing at the start, but may climb, open or strike elsewhere.
  const auto isNear = [&](const Thing& thing) {
    const Box reach = widened(thing.box, 3 * layout_.terrain.cellSize());
    return thing.effect != Effect::kills && touches(reach, {from.feet.x, from.feet.y, from.feet.x, from.feet.y});
  };
  const bool isAtThing = layout_.otherKeys != 0 && std::any_of(layout_.things.begin(), layout_.things.end(), isNear);
  for (const Buttons key : eachButtonOf(layout_.otherKeys)) {
    if ((from.held() & key) != 0 && happens(50)) {
      hold(tape, 0, between(0.1, 1.2), key, true);
    } else if (happens(isAtThing ? 25 : 6)) {
      tap(key);
    }
  }
}

Tape Rollouts::nudge(Tape inputs) {
  if (const std::vector<Buttons> held = eachButtonOf(inputs.front() & ~jumpButton); !held.empty()) {
    const std::size_t begin = oneOf(4);
    hold(inputs, begin, begin + 1 + oneOf(3), held[oneOf(held.size())], false);
  }
  for (const Input& input : inputsOf(inputs)) {
    if ((input.changed & inputs[input.frame]) != jumpButton) continue;
    Tape moved = withInputMoved(inputs, input, static_cast<int>(oneOf(4)) - 1);
    if (!moved.empty()) return moved;
  }
  return inputs;
}

Tape Rollouts::vary(const Spot& from, const Tape& inputs) {
  Tape tape = joined(Tape(2, from.held()), inputs);
  do {
    const std::vector<Input> changes = inputsOf(tape, 2);
    const auto anywhere = static_cast<Frame>(2 + oneOf(tape.size() - 2));
    const Input input = changes.empty() ? Input{anywhere, jumpButton} : changes[oneOf(changes.size())];
    const auto by = static_cast<int>(happens(60) ? between(0.01, 0.07) : between(0.07, 0.25));
    const std::size_t kind = oneOf(100);
    if (kind < 35 && !changes.empty()) {
      const Tape moved = withInputMoved(tape, input, happens(50) ? by : -by);
      if (moved.size() > 2) tape = moved;
    } else if (kind < 70) {
      // Everything from one input on comes later or earlier, as after a run-up at another speed.
      const auto at = tape.begin() + input.frame;
      const Buttons before = at[-1];
      if (happens(50)) {
        tape.insert(at, static_cast<std::size_t>(by), before);
      } else if (tape.size() > 2 * static_cast<std::size_t>(by) + 2) {
        tape.erase(std::max(at - by, tape.begin() + 2), at);
      }
    } else if (kind < 82) {
      hold(tape, anywhere - 1, anywhere, jumpButton, false);
      hold(tape, anywhere, anywhere + holdLength(), jumpButton & layout_.allowedKeys, true);
    } else if (kind < 88) {
      hold(tape, input.frame, nextChange(tape, input.frame, input.changed), input.changed, false);
    } else if (from.isGrounded) {
      tape.insert(tape.begin() + 2, happens(50) ? between(0.03, 0.3) : between(0.3, 3), 0);
    }
  } while (happens(40));
  return cut(tape, 2, tape.size());
}

}  // namespace feelsim::route
