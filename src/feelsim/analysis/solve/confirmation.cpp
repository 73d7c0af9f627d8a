#include "feelsim/analysis/solve/solve.hpp"

namespace feelsim::solve {
namespace {

GameReplay compareRuns(const Outcome& twin, const Outcome& game, double apart) {
  const BodyMetrics played = game.metrics.body.value_or(BodyMetrics{});
  GameReplay confirmation{played.goalAt >= 0, played.goalAt < 0 && played.hazards > 0};
  const std::int64_t end = confirmation.finishes ? played.goalAt + 1 : static_cast<std::int64_t>(game.bodies.size());
  for (Frame frame = 0; frame < end && !confirmation.divergence; ++frame) {
    const Point inTwin = twin.bodies[frame].position;
    const Point inGame = game.bodies[frame].position;
    const Point gap{inGame.x - inTwin.x, inGame.y - inTwin.y};
    if (gap.x * gap.x + gap.y * gap.y > apart * apart) confirmation.divergence = {frame, inTwin, inGame};
  }
  return confirmation;
}

}  // namespace

void confirmRoutes(Solution& solution, Runner& game, const GameValues& values) {
  for (GoalResult& pair : solution.pairs) {
    if (!pair.route) continue;
    Trial trial = solution.trial(pair);
    const Outcome inTwin = RulesRunner().run(trial);
    trial.settings.game = values;
    trial.settings.given.set(settingIndex(settingNamed("game")));
    pair.confirmation = compareRuns(inTwin, game.run(trial), trial.settings.body.height / 10);
  }
}

bool isRefuted(const Solution& solution) {
  const GoalResult* best = solution.best();
  return best != nullptr && best->confirmation && !best->confirmation->finishes;
}

}  // namespace feelsim::solve
