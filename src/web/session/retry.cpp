#include "web/session/retry.hpp"

#include <algorithm>

namespace feelsim::web {
namespace {

/// The inputs may end in mid-air, as at a death. The keys then stay as they were until the body lands, for this long.
constexpr double longestFlightSeconds = 4;

bool isInFlight(const SimState<>& state) { return !state.hitHazard && !state.body.isSupported(); }

void playAgain(History& history, Frame frame) {
  std::vector<Key> presses;
  for (PressId id = history.firstPressOf(frame); id < history.firstPressOf(frame + 1); ++id)
    presses.push_back(history.presses()[id].key);
  history.play(history[frame].input, presses);
}

}  // namespace

std::vector<Point> pathUnder(const History& history, const Setup& setup, Frame cursor, Frame span) {
  const Frame origin = history.snapshotFor(cursor - 1).origin;
  const Frame begin = cursor - std::min(span, cursor - origin);
  const Frame end = std::min(history.endOfStretch(cursor - 1, false), cursor + span);
  SimState<> state = begin == origin ? SimState<>(setup.config) : history.stateBefore(begin);
  std::vector<Point> path;
  for (Frame frame = begin; frame < end && !state.hitHazard; ++frame) {
    history.replay(frame, setup.config, state);
    path.push_back(state.body.position);
  }
  const PlayedInput& last = history[end - 1].input;
  for (Frame more = 1; more < longestFlightSeconds * history.fps() && isInFlight(state); ++more) {
    step(setup.config, state, {last.time + more / history.fps(), 0, last.held, {}, last.strength});
    path.push_back(state.body.position);
  }
  return path;
}

Retry appendRetry(History& history, Frame fork, Frame end, const std::shared_ptr<const Setup>& setup, double bottom) {
  const Frame origin = history.snapshotFor(fork).origin;
  const Frame begin = history.size();
  history.beginTake(fork == origin ? setup : history.snapshotFor(origin).setup);
  for (Frame frame = origin; frame < fork; ++frame) {
    if (const auto own = history.snapshotFor(frame).setup; own != history.now().setup) history.changeSetup(own);
    playAgain(history, frame);
  }
  if (fork > origin) history.changeSetup(setup);
  const SimState<>& state = history.now().state;
  const auto isAlive = [&] { return !setup->level || (!state.hitHazard && state.body.position.y >= bottom); };
  playAgain(history, fork);
  for (Frame frame = fork + 1; frame < end && isAlive(); ++frame) playAgain(history, frame);
  const PlayedInput last = history[history.size() - 1].input;
  for (Frame more = 1; setup->level && more < longestFlightSeconds * history.fps() && isAlive() && isInFlight(state);
       ++more)
    history.play({history.nextTime(), 0, last.held, last.strength}, {});
  return {begin, begin + (fork - origin), history.size()};
}

}  // namespace feelsim::web
