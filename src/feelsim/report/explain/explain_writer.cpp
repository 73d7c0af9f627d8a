#include "feelsim/report/explain/explain_writer.hpp"

#include "feelsim/analysis/explain/aftermath.hpp"
#include "feelsim/analysis/explain/explain.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/report/explain/scene_sentences.hpp"
#include "feelsim/script/input/bindings.hpp"
#include "feelsim/script/input/time_doubt.hpp"
#include "feelsim/script/run/observed.hpp"

namespace feelsim {
namespace {

/// Returns text such as "5 jump presses: 2 fired, 2 lost (1 expired, 1 replaced), 1 pending".
std::string fateTotals(const PressCounts& counts, const std::string& what) {
  const auto tally = [&](Fate fate) { return std::to_string(counts.with(fate)) + ' ' + std::string(nameOf(fate)); };
  std::vector<std::string> losses;
  for (const Fate fate : {Fate::expired, Fate::replaced, Fate::released, Fate::dropped}) {
    if (counts.with(fate) > 0) losses.push_back(tally(fate));
  }
  std::string text = counted(static_cast<std::size_t>(counts.presses), what + " press", what + " presses") + ": " +
                     tally(Fate::fired) + ", " +
                     std::to_string(counts.presses - counts.fired - counts.with(Fate::pending)) + " lost";
  if (!losses.empty()) text += " (" + join(losses, ", ") + ')';
  return counts.with(Fate::pending) > 0 ? text + ", " + tally(Fate::pending) : text;
}

/// Returns the totals of a game's run. A game does not tell its presses' fates, and may jump without a press.
std::string observedTotals(const PressCounts& counts, const char* what) {
  return counted(static_cast<std::size_t>(counts.presses), what + std::string(" press"),
                 what + std::string(" presses")) +
         " and " + counted(static_cast<std::size_t>(counts.fired), what);
}

std::string runTotals(const FinishedRun& run, std::size_t onEdge) {
  const Metrics& metrics = run.outcome.metrics;
  std::vector<std::string> parts;
  const auto add = [&](const PressCounts& counts, const char* what) {
    if (counts.presses > 0)
      parts.push_back(metrics.known.fates ? fateTotals(counts, what) : observedTotals(counts, what));
  };
  add(metrics.jump, "jump");
  if (metrics.known.actions) add(metrics.action, "action");
  const auto& dashes = run.outcome.moves.unqueuedDashes;
  PressCounts unqueued{static_cast<std::int64_t>(dashes.size())};
  for (const auto& [id, dash] : dashes) ++unqueued.byFate[static_cast<std::size_t>(dash.report.fate)];
  unqueued.fired = unqueued.with(Fate::fired);
  if (unqueued.fired < unqueued.presses || parts.empty()) add(unqueued, "dash");
  if (parts.empty()) parts.emplace_back("no presses");
  if (onEdge > 0) parts.push_back(std::to_string(onEdge) + " on the edge of a window");
  const std::size_t shiftedOut =
      applyBindings(run.scenario.script, run.trial.settings)->presses.size() - run.trial.script->presses.size();
  if (shiftedOut > 0)
    parts.push_back("`shift` moved " + counted(shiftedOut, "press", "presses") + " out of the script");
  return join(parts, "; ");
}

std::string suggestionsJson(const std::vector<Suggestion>& suggestions) {
  std::vector<std::string> items;
  items.reserve(suggestions.size());
  for (const Suggestion& s : suggestions) {
    items.push_back(JsonObject().text("setting", s.setting).text("value", s.value).number("firedAt", s.firedOn).str());
  }
  return jsonArray(items);
}

std::string nearMissesJson(const std::vector<NearMiss>& misses) {
  std::vector<std::string> items;
  items.reserve(misses.size());
  for (const NearMiss& miss : misses) {
    JsonObject object;
    object.text("command", miss.command).text("reason", nameOf(miss.kind));
    items.push_back(object.number("step", miss.step).number("frames", miss.frames).str());
  }
  return jsonArray(items);
}

void addDiagnosis(JsonObject& object, const replay::Diagnosis& diagnosis) {
  std::vector<std::string> blockers;
  for (const auto& [found, firesWith] : diagnosis.blockers) {
    JsonObject blocker;
    blocker.text("node", found.node).text("property", found.property);
    blockers.push_back(blocker.raw("value", found.value).raw("firesWith", firesWith).str());
  }
  object.flag("marked", diagnosis.isMarked)
      .flag("replayed", diagnosis.wasReplayed)
      .raw("blockedBy", jsonArray(blockers));
  object.number("firesEarlier", diagnosis.earlier).number("firesLater", diagnosis.later);
}

std::string explanationJson(const FinishedRun& run, const Explanation& press, const replay::Diagnoses& diagnoses) {
  const PressFacts& facts = press.facts;
  JsonObject object;
  object.raw("run", jsonStringOrNull(run.spec.label))
      .number("frame", facts.pressedOn)
      .text("key", run.trial.script->keyNames[facts.key])
      .text("fate", facts.cause == LossCause::unknown ? "lost" : nameOf(facts.fate))
      .raw("firedAt", facts.fate == Fate::fired ? std::to_string(facts.endedOn) : "null")
      .raw("kind", facts.kind != JumpKind::none ? jsonString(nameOf(facts.kind)) : "null")
      .raw("cause", facts.cause ? jsonString(nameOf(*facts.cause)) : "null")
      .number("arrivedAt", facts.arrivedOn)
      .number("endedAt", facts.endedOn)
      .raw("suggestions", suggestionsJson(press.rescue.suggestions))
      .raw("untried", jsonStrings(press.rescue.untried))
      .flag("onEdge", !press.edges.empty())
      .raw("edges", jsonStrings(press.edges));
  JsonObject spare;
  for (const Spare& one : press.spares) spare.number(one.setting, one.frames);
  if (!press.spares.empty()) object.raw("spare", spare.str());
  if (run.trial.settings.commands) {
    const std::vector<std::string>& matched = press.commands.matched;
    object.raw("command", matched.empty() ? "null" : jsonString(matched.front()));
    object.raw("matched", jsonStrings(matched)).raw("nearMisses", nearMissesJson(press.commands.misses));
  }
  const KeyNames& names = run.trial.script->keyNames;
  if (facts.isRepeat) object.flag("repeat", true);
  if (press.moves.firedAs) object.text("firedAs", names[*press.moves.firedAs]);
  if (press.moves.cancelled) object.text("cancelled", names[*press.moves.cancelled]);
  if (press.moves.failedToDash) object.flag("dashed", false);
  if (press.landingWithout) object.number("landingAt", press.landingWithout);
  if (logsJumps(*run.trial.script) && facts.key == jumpKey && facts.fate == Fate::fired) {
    object.flag("gameJumped", (run.trial.script->flags[facts.endedOn] & flag::jumped) != 0);
  }
  if (const auto found = diagnoses.find(facts.id); found != diagnoses.end()) addDiagnosis(object, found->second);
  if (run.outcome.isAsLogged) object.flag("replayed", false);
  return object.text("sentence", press.sentence).str();
}

}  // namespace

void forEachExplanation(const FinishedRun& run, Runner& runner, const PressFindings& findings,
                        const std::function<void(const Explanation&)>& take) {
  const SceneEvents* scene = run.outcome.scene.get();
  std::vector<Explanation> unmarked;
  explainPresses(run.trial, run.outcome, runner, [&](const Explanation& press) {
    const Frame frame = press.facts.pressedOn;
    if (findings.only.value_or(frame) != frame) return;
    if (scene == nullptr) return take(press);
    if (!replay::isInPlay(*scene, frame)) return;
    unmarked.push_back(press);
    const auto found = findings.diagnoses.find(press.facts.id);
    if (found == findings.diagnoses.end()) return;
    unmarked.back().sentence = diagnosisSentence(run.outcome, press.facts, found->second);
    if (!found->second.isMarked) return;
    unmarked.back().sentence.insert(0, "marked: ");
    take(unmarked.back());
    unmarked.pop_back();
  });
  for (const Explanation& press : unmarked) take(press);
}

void writeExplanation(TextSink& out, const FinishedRun& run, Runner& runner, const PressFindings& findings) {
  const std::string prefix = run.spec.label ? '[' + *run.spec.label + "] " : "";
  std::size_t onEdge = 0;
  forEachExplanation(run, runner, findings, [&](const Explanation& press) {
    out << prefix << press.sentence << "\n";
    if (!press.edges.empty()) ++onEdge;
  });
  if (findings.only) return;
  for (const std::string& sentence : (run.outcome.scene ? describeSceneRun : describeJourney)(run.trial, run.outcome))
    out << prefix << sentence << "\n";
  // Leave out the totals if the replay parted from the recording, since they would not be those of the recorded play.
  if (run.outcome.scene && run.outcome.scene->partsOn) return;
  for (const std::string& sentence : describeBrokenCharges(run.trial, run.outcome)) out << prefix << sentence << "\n";
  for (const Frame frame : unaskedJumps(run.outcome))
    out << prefix << (run.outcome.metrics.known.fates ? "the held button" : "the game") << " jumped on "
        << frameWord(run.trial) << " " << std::to_string(frame) << " with no new press\n";
  out << prefix << "total: " << runTotals(run, onEdge) << "\n";
  if (!doubtAboutTimes(*run.trial.script).empty())
    out << prefix << "note: no setting is suggested, as the frames are seconds apart; correct t first\n";
}

void ExplanationJsonWriter::add(const FinishedRun& run, Runner& runner, const PressFindings& findings) {
  forEachExplanation(run, runner, findings, [&](const Explanation& press) {
    *out_ << (empty_ ? "[\n" : ",\n") << explanationJson(run, press, findings.diagnoses);
    empty_ = false;
  });
}

void ExplanationJsonWriter::finish() { *out_ << (empty_ ? "[]\n" : "\n]\n"); }

}  // namespace feelsim
