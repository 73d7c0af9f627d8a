#include "feelsim/replay/route/end_judge.hpp"

#include <algorithm>

#include "feelsim/format/json/json_text.hpp"

namespace feelsim::route {
namespace {

bool isNamedForWin(std::string_view name) {
  return hasWord(name, {"win", "won", "victory", "complete", "completed", "finish", "finished", "clear", "cleared",
                        "success", "beaten", "congrats", "credits", "ending"});
}

bool isNamedForLoss(std::string_view name) {
  return hasWord(
      name, {"death", "dead", "died", "die", "dying", "over", "gameover", "lose", "lost", "defeat", "fail", "failed"});
}

std::string nextSceneOf(const Play& play) {
  const std::vector<SceneVisit>& visits = play.events->visits;
  return visits.size() > 1 && visits[1].path != visits[0].path ? visits[1].path : "";
}

}  // namespace

EndJudge::EndJudge(const ThingBench& bench) : bench_(bench) {
  if (hasGoal()) return;
  const Point under{bench.base->feet.x, bench.layout.terrain.frame().bottom - 2 * bench.level.bodySize().y};
  const Attempt fall{bench.base, Tape(bench.level.framesIn(watchSeconds)), false, false, false, {{0, under}}};
  deathScene_ = nextSceneOf(bench.playAll({fall}).front());
}

std::string EndJudge::endOf(const Play& play, const Thing* thing) const {
  if (hasGoal()) return play.ending == Ending::won ? bench_.level.scene().goal : "";
  if (thing != nullptr && thing->namedAs == Role::hazard) return "";
  const std::vector<int> facts = bench_.newFactsOf(play);
  const auto isSet = [&](int number, bool (*isNamed)(std::string_view)) {
    const SceneValue& fact = bench_.level.fact(number);
    const std::string_view own = std::string_view(fact.node).substr(fact.node.rfind('/') + 1);
    return fact.value == "true" && isNamed(fact.property == "visible" ? own : fact.property);
  };
  const bool isNamedAsGoal = thing != nullptr && thing->namedAs == Role::goal;
  const bool hasLost = std::any_of(facts.begin(), facts.end(), [&](int fact) { return isSet(fact, isNamedForLoss); });
  const std::string next = nextSceneOf(play);
  const bool isAlive = play.ending == Ending::left && !hasLost && play.lastSpot()->health >= play.from->health;
  if (!next.empty() && !isNamedForLoss(next) &&
      (isNamedAsGoal || isNamedForWin(next) || (isAlive && next != deathScene_)))
    return JsonObject().text("scene", next).str();
  for (const int number : facts) {
    const SceneValue& fact = bench_.level.fact(number);
    if (isSet(number, isNamedForWin) && fact.node.find('@') == std::string::npos)
      return JsonObject().text("node", fact.node).text("property", fact.property).flag("is", true).str();
  }
  // A last level may only restart, stop the game or hide the player. That counts if the thing is named as an exit.
  const auto hidesPlayer = [&](int number) {
    const SceneValue& fact = bench_.level.fact(number);
    return fact.property == "visible" && fact.value == "false" && hasWord(fact.node, {"player", "hero"});
  };
  const SceneEvents& events = *play.events;
  const bool stops =
      events.visits.size() > 1 || !events.isInPlay.back() || std::any_of(facts.begin(), facts.end(), hidesPlayer);
  return isNamedAsGoal && stops && !hasLost && bench_.touchesOnly(play, *thing) ? jsonString(thing->node) : "";
}

bool EndJudge::noteExit(Thing& thing, const Play& play, Buttons key) const {
  const std::string condition = endOf(play, &thing);
  if (condition.empty()) return false;
  thing.effect = Effect::endsLevel;
  thing.condition = condition;
  thing.key = key;
  thing.delay = play.end - play.from->frame;
  return true;
}

}  // namespace feelsim::route
