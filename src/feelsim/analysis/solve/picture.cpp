#include "feelsim/analysis/solve/picture.hpp"

namespace feelsim::solve {
namespace {

Plot emptyPlot(const std::string& title, const std::shared_ptr<const Level>& level) {
  Script script;
  script.level = level;
  Plot plot{title, {}, std::make_shared<const Script>(std::move(script)), {}, {}};
  plot.room = boundsOf(*level);
  return plot;
}

void addBodyAt(Plot& plot, Point feet, const BodyConfig& body, std::string label = "") {
  plot.runs.push_back({std::move(label), {}, {{{feet, {}}, feet, true, 0}}, {}, {body.width, body.height}});
}

void addRoute(Plot& plot, const std::string& label, const Solution& solution, const GoalResult& pair,
              bool withWindows) {
  const Trial trial = solution.trial(pair);
  const Outcome outcome = RulesRunner().run(trial);
  Plot own{"", {}, trial.script, {0, trial.script->frameCount() - 1}, {}};
  own.addRun(label, trial, outcome);
  plot.runs.push_back(std::move(own.runs.front()));
  if (!withWindows) return;
  const auto toneOf = [&](const TimedInput& input) { return toneOfWindow(input.window.width() / solution.fps); };
  const std::vector<TimedInput>& presses = pair.route->presses;
  const auto latency = static_cast<Frame>(trial.settings.controller.latency);
  for (auto press = presses.begin(); press != presses.end(); ++press) {
    PlotStroke stroke{toneOf(*press), {press->at}, std::to_string(press->window.width())};
    const Frame end = press + 1 == presses.end() ? trial.script->frameCount() : press[1].frame + latency;
    for (Frame frame = press->frame + latency; frame < end; ++frame) {
      if (stroke.points.size() > 2 && (outcome.flags[frame] & flag::grounded) != 0) break;
      stroke.points.push_back(outcome.bodies[frame].position);
    }
    plot.strokes.push_back(std::move(stroke));
  }
  const std::optional<TimedInput>& hardest = pair.route->hardest;
  const auto isHardest = [&](const TimedInput& press) { return press.frame == hardest->frame; };
  if (hardest && hardest->window.width() < widestWindow && std::none_of(presses.begin(), presses.end(), isHardest)) {
    plot.strokes.push_back(
        {toneOf(*hardest),
         {hardest->at},
         (hardest->isRelease ? "let go " : "") + hardest->key + ' ' + std::to_string(hardest->window.width())});
  }
}

void addTrap(Plot& plot, const Solution& solution, const TrapResult& trap) {
  PlotStroke way{Tone::intoTrap, {}, ""};
  const Outcome outcome =
      RulesRunner().run({std::make_shared<const Script>(trap.script), resolveSettings(solution.config)});
  for (const BodySample& body : outcome.bodies) way.points.push_back(body.position);
  plot.strokes.push_back(std::move(way));
  plot.strokes.push_back({Tone::trap, trap.ground.line, "trap"});
}

}  // namespace

Plot plotRoom(const std::string& title, const std::shared_ptr<const Level>& level, const BodyConfig& body) {
  Plot plot = emptyPlot(title, level);
  plot.ignored = level->ignored();
  for (const Entrance& entrance : entrancesOf(*level))
    addBodyAt(plot, entrance.start, body, level->hasOwnStart() ? "" : entrance.name);
  if (plot.runs.empty()) plot.runs.push_back({"", {}, {}, {}, {body.width, body.height}});
  return plot;
}

Plot plotSolution(const std::string& title, const SolvedRoom& room, const SearchOptions& options) {
  const std::shared_ptr<const Level>& level = room.scenario->script->level;
  const Solution& now = room.now;
  const std::size_t place = now.pairs.empty() ? 0 : room.tellingPair();
  const GoalResult* pair = now.pairs.empty() ? nullptr : &now.pairs[place];
  // Every goal is drawn, though the route leads to only one.
  const auto withEveryGoal = [&](const Entrance& entrance) {
    return std::make_shared<const Level>(withEnds(*level, entrance.start, goalsFrom(*level, entrance)));
  };
  Plot plot = emptyPlot(title, pair != nullptr ? withEveryGoal(now.reaches[pair->entrance].entrance) : level);
  plot.ignored = level->ignored();
  const Reachability reach = completeReach(*level, now, pair != nullptr ? pair->entrance : 0, options);
  for (std::size_t i = 0; i < now.platforms.size(); ++i) {
    if (!reach.platforms[i])
      plot.strokes.push_back({reach.isComplete ? Tone::unreachable : Tone::notReached, now.platforms[i].line, ""});
  }
  for (const TrapResult& trap : now.traps) addTrap(plot, now, trap);
  const std::string label = room.before ? "now" : "";
  if (pair != nullptr && pair->route) {
    addRoute(plot, label, now, *pair, true);
  } else {
    addBodyAt(plot, reach.entrance.start, resolveSettings(now.config).body, label);
  }
  if (pair == nullptr) return plot;
  if (room.before && room.before->pairs[place].route)
    addRoute(plot, "before", *room.before, room.before->pairs[place], false);
  if (pair->miss) plot.strokes.push_back({Tone::miss, {pair->miss->from, pair->miss->to}, ""});
  return plot;
}

}  // namespace feelsim::solve
