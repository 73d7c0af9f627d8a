#include "feelsim/analysis/solve/route.hpp"

#include <map>

#include "feelsim/analysis/search/in_parallel.hpp"
#include "feelsim/analysis/solve/hop.hpp"
#include "feelsim/script/input/script_builder.hpp"

namespace feelsim::solve {
namespace {

/// Returns an input's key, and whether it is a release. A turn is named by the key that it presses, or else by the key
/// that it lets go.
std::pair<std::string, bool> keyOf(const InputEdge& input, PadState before) {
  if (input.kind == InputEdge::Kind::dash) return {"dash", false};
  if (input.kind != InputEdge::Kind::turn) return {"jump", input.kind == InputEdge::Kind::release};
  const PadState pad = input.pad;
  if (pad.steer != before.steer && pad.steer != 0) return {pad.steer < 0 ? "left" : "right", false};
  if (pad.vertical != before.vertical && pad.vertical != 0) return {pad.vertical < 0 ? "down" : "up", false};
  if (pad.steer != before.steer) return {before.steer < 0 ? "left" : "right", true};
  return {before.vertical < 0 ? "down" : "up", true};
}

struct MeasuredHop {
  std::vector<TimedInput> inputs;
  RouteHop hop;
};

MeasuredHop measureHop(const SearchProblem& problem, const Hop& hop) {
  Simulator simulator(problem);
  HopReplay trial(simulator, hop);
  MeasuredHop measured;
  for (const std::size_t which : trial.timed()) {
    const InputEdge input = trial.inputs()[which];
    const SearchNode& before = trial.before(input.frame);
    const auto [key, isRelease] = keyOf(input, before.pad);
    measured.inputs.push_back({static_cast<Frame>(before.frame - problem.latency), key, isRelease,
                               before.body().position, trial.window(which)});
  }
  int leaves = hop.begin;
  while (leaves + 1 < trial.length() && trial.before(leaves + 1).place == trial.before(hop.begin).place) ++leaves;
  if (leaves + 1 >= trial.length()) leaves = hop.begin;
  measured.hop = {trial.before(leaves).body().position, trial.before(trial.length()).body().position, hop.target,
                  hop.clearRate ? *hop.clearRate : clearRateOf(trial, problem.spread())};
  for (const TimedInput& input : measured.inputs) measured.hop.windows.push_back(input.window.width());
  return measured;
}

Route routeOf(const SearchProblem& problem, const Hops& hops, const std::map<const Hop*, MeasuredHop>& measured) {
  Route route{{}, widestWindow, 1, {}, {}, {}, hops};
  route.script = scriptOf(problem, padsOf(hops));
  // Where windows are equal, report a press as the hardest input, since a designer would look there first.
  const auto isPress = [](const TimedInput& input) {
    return !input.isRelease && (input.key == "jump" || input.key == "dash");
  };
  const auto rank = [&](const TimedInput& input) { return std::pair(input.window.width(), !isPress(input)); };
  for (const auto& hop : hops) {
    const MeasuredHop& own = measured.at(hop.get());
    route.hops.push_back(own.hop);
    route.clearRate *= own.hop.clearRate;
    route.effort += effortOf(hop->length / problem.map->unit(), own.hop.clearRate);
    for (const TimedInput& input : own.inputs) {
      if (isPress(input)) route.presses.push_back(input);
      if (!route.hardest || rank(input) < rank(*route.hardest)) route.hardest = input;
    }
  }
  if (route.hardest) route.leeway = route.hardest->window.width();
  return route;
}

}  // namespace

const RouteHop* Route::riskiestHop() const {
  const auto worst = std::min_element(hops.begin(), hops.end(),
                                      [](const RouteHop& a, const RouteHop& b) { return a.clearRate < b.clearRate; });
  return worst != hops.end() && worst->clearRate < 1 ? &*worst : nullptr;
}

bool Route::isBetterThan(const Route& other) const {
  if (leeway != other.leeway) return leeway > other.leeway && clearRate >= other.clearRate - 0.04;
  if (std::fabs(clearRate - other.clearRate) > 0.02) return clearRate > other.clearRate;
  return withoutNoise(effort) < withoutNoise(other.effort);
}

Script scriptOf(const SearchProblem& problem, const PadSequence& pads) {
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

Routes measureRoutes(const SearchProblem& problem, const std::vector<Hops>& routes, unsigned threads) {
  std::map<const Hop*, MeasuredHop> measured;
  std::vector<const Hop*> distinct;
  for (const Hops& hops : routes) {
    for (const auto& hop : hops) {
      if (measured.try_emplace(hop.get()).second) distinct.push_back(hop.get());
    }
  }
  inParallel(distinct.size(), threads,
             [&](std::size_t i) { measured.at(distinct[i]) = measureHop(problem, *distinct[i]); });
  Routes all;
  all.reserve(routes.size());
  for (const Hops& hops : routes)
    all.push_back(hops.empty() ? std::nullopt : std::optional(routeOf(problem, hops, measured)));
  return all;
}

std::vector<Hops> chainsOf(const Routes& routes) {
  std::vector<Hops> chains;
  chains.reserve(routes.size());
  for (const std::optional<Route>& route : routes) chains.push_back(route ? route->chain : Hops{});
  return chains;
}

}  // namespace feelsim::solve
