#include "feelsim/report/explain/scene_sentences.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

std::string footingAt(const Outcome& outcome, const PressFacts& facts) {
  if ((outcome.flags[facts.pressedOn] & flag::grounded) != 0) return "on the ground";
  std::vector<std::string> spans;
  if (facts.sinceGround)
    spans.push_back(counted(facts.pressedOn - facts.sinceGround->from, "frame") + " after the ground");
  if (!facts.sinceGround && facts.lastJump)
    spans.push_back(counted(facts.pressedOn - *facts.lastJump, "frame") + " after a jump");
  if (facts.landing) spans.push_back(counted(*facts.landing - facts.pressedOn, "frame") + " before landing");
  return spans.empty() ? "in the air" : "in the air, " + listOf(spans, "and");
}

std::string shortValue(const std::string& json) {
  const std::optional<double> number = parseNumber(json);
  return number && formatRounded(*number, 4) != "0" ? formatRounded(*number, 4) : json;
}

std::string blockerClause(const replay::Blocker& blocker) {
  const SceneValue& found = blocker.found;
  return '`' + printable((found.node == "." ? "" : found.node + '.') + found.property) + "` was " +
         shortValue(found.value) + "; with " + shortValue(blocker.firesWith) + " it fires";
}

std::string deathClause(DeathSign sign) {
  constexpr std::array<const char*, 5> clauses{"met a hazard", "was freed", "was reloaded with the scene",
                                               "was put back", "fell out of the level"};
  return clauses[static_cast<std::size_t>(sign)];
}

}  // namespace

std::string diagnosisSentence(const Outcome& outcome, const PressFacts& facts, const replay::Diagnosis& diagnosis) {
  const std::string frame = std::to_string(facts.pressedOn);
  const std::string start = "jump on frame " + frame + " was lost " + footingAt(outcome, facts) + ": ";
  if (!diagnosis.wasReplayed) return start + "it was not replayed, as the budget ran out; ask with --frame " + frame;
  std::vector<std::string> clauses;
  for (const replay::Blocker& blocker : diagnosis.blockers)
    clauses.push_back(blockerClause(blocker) + (clauses.empty() ? "" : " too"));
  if (clauses.empty()) clauses.emplace_back("no cause was found among the player's variables and timers");
  const std::vector<Frame>& taps = outcome.scene->taps;
  const bool isTap = std::find(taps.begin(), taps.end(), facts.pressedOn) != taps.end();
  if (isTap) clauses.emplace_back("the button was down for less than a tick");
  std::vector<std::string> shifts;
  if (diagnosis.earlier) shifts.push_back(counted(*diagnosis.earlier, "frame") + " earlier");
  if (diagnosis.later) shifts.push_back(counted(*diagnosis.later, "frame") + " later");
  clauses.push_back(shifts.empty()
                        ? "no nearby frame was found on which it fires"
                        : (isTap ? "held for a tick and pressed " : "pressed ") + listOf(shifts, "or") + ", it fires");
  // Such a press is buffered, and so gives another jump than the one that was lost.
  if (diagnosis.laterWait > 0)
    clauses.push_back("the later press first waits " + counted(diagnosis.laterWait, "frame") + " for its jump");
  if (diagnosis.isPartial) clauses.emplace_back("the budget ran out before everything was tried");
  return start + join(clauses, "; ");
}

std::vector<std::string> describeSceneRun(const Trial& trial, const Outcome& outcome) {
  const SceneEvents& events = *outcome.scene;
  const Frame end = events.partsOn.value_or(trial.script->frameCount());
  const auto on = [](Frame frame) { return " on frame " + std::to_string(frame); };
  std::multimap<Frame, std::string> byFrame;
  for (const SceneVisit& visit : events.visits) {
    if (visit.frame > 0) byFrame.emplace(visit.frame, "the game changed to " + printable(visit.path) + on(visit.frame));
  }
  for (const Death& death : events.deaths) {
    byFrame.emplace(death.frame, "the player " + deathClause(death.sign) + on(death.frame) + " at " +
                                     editorPlace(outcome.bodies[death.frame].position, 1) +
                                     (death.sign == DeathSign::hazard ? "" : ", which is taken for a death"));
  }
  if (!events.goals.empty())
    byFrame.emplace(events.goals.front(), "the player reached the goal" + on(events.goals.front()));
  std::vector<Frame> lost;
  std::size_t idle = 0;
  for (PressId id = 0; id < trial.script->presses.size(); ++id) {
    const auto [frame, key] = trial.script->presses[id];
    if (key != jumpKey || frame >= end) continue;
    idle += events.isInPlay[frame] ? 0U : 1U;
    if (events.isInPlay[frame] && outcome.presses[id].report.fate != Fate::fired) lost.push_back(frame);
  }
  const Scene& scene = *trial.script->scene;
  for (const Frame mark : scene.recorded ? scene.recorded->marks : std::vector<Frame>{}) {
    const auto isMeant = [&](Frame press) {
      return press <= mark && mark - press <= replay::markReachSeconds * trial.script->fps;
    };
    if (std::none_of(lost.begin(), lost.end(), isMeant))
      byFrame.emplace(mark, "the mark" + on(mark) + " follows no lost jump press within " +
                                formatNumber(replay::markReachSeconds) + " s");
  }
  std::vector<std::string> sentences;
  for (const auto& [frame, sentence] : byFrame) {
    if (frame < end) sentences.push_back(sentence);
  }
  if (!scene.goal.empty() && events.goals.empty()) sentences.emplace_back("the player never reached the goal");
  if (idle > 0)
    sentences.push_back("not counted: " + counted(idle, "jump press", "jump presses") +
                        " in a pause or with no player");
  if (events.partsOn)
    sentences.push_back("the replay parts from the recording" + on(end) + ", so nothing after that is explained");
  return sentences;
}

}  // namespace feelsim
