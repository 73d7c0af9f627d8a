#include "feelsim/analysis/twin/test_moves.hpp"

#include <algorithm>

namespace feelsim::twin {
namespace {

/// The frames from `first` up to `end` on which a key is held.
struct Span {
  int first = 0;
  int end = 0;
  int steer = 0;
};

TestMove move(Movement movement, std::string name, int length, const std::vector<Span>& jumps,
              const std::vector<Span>& steering = {}) {
  TestMove made{movement, std::move(name), {}};
  for (int frame = 0; frame < length; ++frame) {
    const auto isOn = [&](const Span& span) {
      return frame >= span.first && frame < std::max(span.end, span.first + 1);
    };
    const auto steered = std::find_if(steering.begin(), steering.end(), isOn);
    made.frames.push_back(
        {std::any_of(jumps.begin(), jumps.end(), isOn), steered == steering.end() ? 0 : steered->steer});
  }
  return made;
}

/// Returns how long a full jump is held. The button comes up before the landing, since some games would jump again.
int fullHold(const JumpTiming& timing) { return std::max(timing.rise + 1, timing.flight - 4); }

}  // namespace

std::vector<TestMove> movesToFit(const JumpTiming& timing) {
  using enum Movement;
  const auto [second, rise, flight, press, hasAirJump] = timing;
  const int held = fullHold(timing);
  const int lands = flight + second / 4;
  const Span leap{second, second + held};
  std::vector<TestMove> all{
      move(jump, "a held jump", lands, {{0, held}}),
      move(fall, "a fall", 2 * flight, {}),
      move(run, "a run and a stop", 5 * second / 2, {}, {{0, 3 * second / 2, 1}}),
      move(run, "a turn", 2 * second, {}, {{0, second, -1}, {second, 2 * second, 1}}),
      move(steering, "a running jump", second + lands, {leap}, {{0, second + lands, 1}}),
      move(steering, "steering from a standing jump", lands, {{0, held}}, {{3, lands, 1}}),
      move(steering, "steering from the take-off", lands, {{0, held}}, {{0, std::max(rise / 3, 2), -1}}),
      move(steering, "letting go in the air", second + lands, {leap}, {{0, second + 3, 1}}),
      move(steering, "turning in the air", second + lands, {leap}, {{0, second + 3, -1}, {0, second + lands, 1}})};
  for (int hold = press; hold <= rise; hold += hold < 3 ? 1 : 1 + rise / 8)
    all.push_back(move(tap, "a tap", flight, {{0, hold}}));
  if (!hasAirJump) return all;
  const int again = rise + 3;
  const int length = again + 2 * flight;
  all.push_back(move(airJump, "a held air jump", length, {{0, rise}, {again, again + rise + 2}}));
  all.push_back(move(airJump, "a tapped air jump", length, {{0, rise}, {again, again + press}}));
  all.push_back(move(steering, "a running air jump", second + length,
                     {{second, second + rise}, {second + again, second + again + rise}}, {{0, second + length, 1}}));
  return all;
}

std::vector<TestMove> movesToValidate(const JumpTiming& timing) {
  using enum Movement;
  const auto [second, rise, flight, press, hasAirJump] = timing;
  const int lands = flight + second / 3;
  const int step = std::max(second / 8, 2);
  const int half = std::max(press, rise / 2);
  std::vector<TestMove> all{
      move(jump, "a jump let go at its top", lands, {{2, 3 + rise}}),
      move(fall, "a long fall", 5 * flight / 2, {}),
      move(run, "short steps", 12 * step, {}, {{0, step, 1}, {2 * step, 5 * step, -1}, {5 * step, 7 * step, 1}}),
      move(steering, "a jump from a short run", 2 * step + lands, {{2 * step, 2 * step + fullHold(timing)}},
           {{0, 2 * step + rise + step, -1}}),
      move(tap, "a hop to the side", lands, {{1, 1 + std::max(press + 1, rise / 5)}}, {{0, step, 1}}),
      move(tap, "a half jump to the side", lands, {{1, 1 + half}}, {{step, lands, -1}}),
      move(steering, "a weaving half jump", 5 * step + lands, {{5 * step, 5 * step + half}},
           {{0, 6 * step, 1}, {6 * step, 7 * step, -1}, {8 * step, 5 * step + flight, 1}})};
  if (!hasAirJump) return all;
  const int again = 3 * step + (rise + flight) / 2 - 1;
  all.push_back(move(airJump, "a late air jump", again + 2 * flight,
                     {{3 * step, 3 * step + rise}, {again, again + half}},
                     {{0, again + step, 1}, {again + 2 * step, again + 4 * step, -1}}));
  return all;
}

}  // namespace feelsim::twin
