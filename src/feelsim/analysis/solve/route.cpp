#include "feelsim/analysis/solve/route.hpp"

#include "feelsim/analysis/search/in_parallel.hpp"
#include "feelsim/analysis/solve/hop.hpp"
#include "feelsim/script/input/script_builder.hpp"

namespace feelsim::solve {
namespace {

/// A turn goes by the key that it presses, or else by the one that it lets go.
std::pair<std::string, bool> keyOf(const InputEdge& input, PadState before) {
  if (input.kind == InputEdge::Kind::dash) return {"dash", false};
  if (input.kind != InputEdge::Kind::turn) return {"jump", input.kind == InputEdge::Kind::release};
  const PadState pad = input.pad;
  if (pad.steer != before.steer && pad.steer != 0) return {pad.steer < 0 ? "left" : "right", false};
  if (pad.vertical != before.vertical && pad.vertical != 0) return {pad.vertical < 0 ? "down" : "up", false};
  if (pad.steer != before.steer) return {before.steer < 0 ? "left" : "right", true};
  return {before.vertical < 0 ? "down" : "up", true};
}

Script scriptOf(const SearchProblem& problem, const std::vector<Hop>& hops) {
  PadSequence pads(hops.front().pads.begin(), hops.front().pads.begin() + hops.front().begin);
  for (const Hop& hop : hops) pads.insert(pads.end(), hop.pads.begin() + hop.begin, hop.pads.end());
  ScriptBuilder builder;
  for (const std::string& name : routeKeys()) builder.key(name);
  FrameEntry entry;
  for (std::size_t frame = 0; frame < pads.size(); ++frame) {
    const KeySet<64> held =
        heldKeys(pads[std::min(frame + static_cast<std::size_t>(problem.latency), pads.size() - 1)]);
    entry.clear();
    for (Key key = 0; key < static_cast<Key>(routeKeys().size()); ++key) {
      if (held.has(key)) entry.held.push_back(key);
    }
    builder.add(entry);
  }
  return builder.finish(problem.fps);
}

}  // namespace

Route measureRoute(const SearchProblem& problem, const std::vector<Hop>& hops, unsigned threads) {
  std::vector<std::vector<TimedInput>> inputs(hops.size());
  std::vector<double> clearRates(hops.size());
  inParallel(hops.size(), threads, [&](std::size_t i) {
    Simulator simulator(problem);
    HopReplay trial(simulator, hops[i]);
    for (const std::size_t which : trial.timed()) {
      const InputEdge input = trial.inputs()[which];
      const SearchNode& before = trial.before(input.frame);
      const auto [key, isRelease] = keyOf(input, before.pad);
      inputs[i].push_back({static_cast<Frame>(before.frame - problem.latency), key, isRelease, before.body().position,
                           trial.window(which)});
    }
    clearRates[i] = clearRateOf(trial, inSeconds(problem.settings.playerSpread, problem.fps) * problem.fps);
  });
  Route route{scriptOf(problem, hops), widestWindow, 1, {}, {}};
  // Of equal windows, a press is what a designer would look at.
  const auto isPress = [](const TimedInput& input) {
    return !input.isRelease && (input.key == "jump" || input.key == "dash");
  };
  const auto rank = [&](const TimedInput& input) { return std::pair(input.window.width(), !isPress(input)); };
  for (std::size_t i = 0; i < hops.size(); ++i) {
    route.clearRate *= clearRates[i];
    for (const TimedInput& input : inputs[i]) {
      if (isPress(input)) route.presses.push_back(input);
      if (!route.hardest || rank(input) < rank(*route.hardest)) route.hardest = input;
    }
  }
  if (route.hardest) route.leeway = route.hardest->window.width();
  return route;
}

}  // namespace feelsim::solve
