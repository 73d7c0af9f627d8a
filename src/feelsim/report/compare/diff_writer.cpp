#include "feelsim/report/compare/diff_writer.hpp"

#include "feelsim/analysis/compare/rule_values.hpp"
#include "feelsim/analysis/explain/explain.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/script/run/frame_events.hpp"

namespace feelsim {
namespace {

std::string lanesText(const Script& script) {
  const std::vector<ScriptLane> lanes = lanesOf(script);
  std::size_t width = 0;
  for (const ScriptLane& lane : lanes) width = std::max(width, displayWidth(lane.name));
  std::string text;
  for (const ScriptLane& lane : lanes) text += "  " + padRight(lane.name, width) + "  " + lane.frames + '\n';
  return text +
         (fitsLanes(script) ? "" : "  Lanes cannot show each press or their order; the traces do, and so does -o.\n");
}

/// A line for each side, with the labels padded so that the two line up.
std::string sideLines(const std::array<std::string, 2>& labels, const std::array<std::string, 2>& lines) {
  const std::size_t width = std::max(displayWidth(labels[0]), displayWidth(labels[1])) + 2;
  std::string text;
  for (std::size_t side = 0; side < 2; ++side) {
    if (!lines[side].empty()) text += padRight('[' + labels[side] + ']', width) + ' ' + lines[side] + '\n';
  }
  return text;
}

std::string sentenceOn(const Trial& trial, const Outcome& outcome, const Outcome& other) {
  const Script& script = *trial.script;
  if (script.presses.empty()) return "";
  const std::optional<PressId> changed = compare::firstChangedPress(trial, outcome, other);
  const std::optional<ActionEvent> action = changed ? std::nullopt : compare::firstChangedAction(outcome, other);
  const std::optional<PressId> unpressed =
      action ? outcome.commands.findUnpressed(script, action->key, action->frame) : std::nullopt;
  // A difference that a held button makes may have no press of its own, and then the script's last press is explained.
  const PressId id = changed.value_or(unpressed.value_or(static_cast<PressId>(script.presses.size() - 1)));
  const Key key = outcome.commands.press(script, id).key;
  RulesRunner rules;
  return outcome.marked.has(key) ? describePress(trial, outcome, id, rules)
                                 : script.keyNames[key] + " is not among queue.actions, so its press is not marked";
}

std::string countText(std::size_t count, const char* what) {
  return formatGrouped(static_cast<double>(count)) + ' ' + what + (count == 1 ? "" : "s");
}

std::string reportJson(const DiffReport& report, const std::string& bound, const JsonObject& more) {
  std::string members =
      JsonObject()
          .text("verdict", nameOf(report.verdict))
          .raw("frames", report.scenario ? std::to_string(report.scenario->script.frameCount()) : "null")
          .raw("scenario", report.scenario ? scenarioJson(*report.scenario) : "null")
          .raw("bound", bound.empty() ? "null" : jsonString(bound))
          .str();
  members.back() = ',';
  return members + more.str().substr(1);
}

std::string describeDifference(const std::array<DiffSide, 2>& sides, const compare::Comparison& comparison,
                               const ScenarioDraft& draft) {
  std::array<Trial, 2> trials;
  std::array<Outcome, 2> outcomes;
  for (std::size_t side = 0; side < 2; ++side) {
    trials[side] = comparison.input.trial(resolveSettings(draft.runs[side].config));
    outcomes[side] = RulesRunner().run(trials[side]);
  }
  const std::array labels{sides[0].label, sides[1].label};
  const std::string length =
      counted(draft.script.frameCount(), "frame") + " at " + formatNumber(draft.script.fps) + " fps";
  std::string text = comparison.isShortest ? "different: the shortest input that shows it has " + length + '\n'
                                           : "different: this input of " + length + " shows it\n";
  text += lanesText(draft.script);
  text += sideLines(labels, {traceOf(*trials[0].script, outcomes[0]), traceOf(*trials[1].script, outcomes[1])});
  text += sideLines(labels,
                    {sentenceOn(trials[0], outcomes[0], outcomes[1]), sentenceOn(trials[1], outcomes[1], outcomes[0])});
  if (!comparison.isShortest)
    text += "There may be a shorter one, as the search covered only scripts with " + comparison.bound + ".\n";
  return text;
}

std::string describeSameness(const compare::Comparison& comparison) {
  const std::string rate = formatNumber(comparison.input.fps) + " fps";
  const std::string searched =
      countText(comparison.states, "state") + " and " + countText(comparison.transitions, "transition");
  if (comparison.verdict == compare::Verdict::sameWithin) {
    return "sameWithin: at " + rate + ", the traces are the same on every script with " + comparison.bound + ".\n" +
           (comparison.states > 0 ? "The search ended there, after " + searched + ". " : "") +
           "Random scripts beyond that showed no difference, which is no proof.\n";
  }
  return "same: at " + rate + ", no script of any length gives different traces.\n" +
         (comparison.states == 0 ? "Every rule comes to the same value in frames."
                                 : "The search took in " + searched + '.') +
         '\n';
}

/// Returns text such as "on frame 8 the game jumped, and the rules did nothing".
std::string describeDisagreement(const compare::Disagreement& found) {
  const Script& script = *found.trial.script;
  const auto deedsOf = [&](const Outcome& outcome) {
    FrameEventCursor cursor(script, outcome);
    const FrameEvents& events = cursor.at(found.frame);
    std::vector<std::string> deeds;
    if (events.jump) deeds.emplace_back("jumped");
    for (const Key key : events.actions) deeds.push_back("fired " + script.keyNames[key]);
    return deeds.empty() ? "did nothing" : listOf(deeds, "and");
  };
  return "on frame " + std::to_string(found.frame) + " the game " + deedsOf(found.ofGame) + ", and the rules " +
         deedsOf(found.ofRules);
}

/// Explains the press that the rules fired on the frame of the disagreement and the game did not, or else the last
/// press that the game may have fired.
std::string sentenceBehind(const compare::Disagreement& found) {
  const Script& script = *found.trial.script;
  const bool isOfJump = FrameEventCursor(script, found.ofGame).at(found.frame).jump.has_value() !=
                        FrameEventCursor(script, found.ofRules).at(found.frame).jump.has_value();
  std::optional<PressId> chosen;
  for (PressId id = 0; id < script.presses.size() && script.presses[id].frame <= found.frame; ++id) {
    const Key key = script.presses[id].key;
    const auto& [report, endedOn] = found.ofRules.presses[id];
    if ((key == jumpKey) != isOfJump || !found.ofRules.marked.has(key)) continue;
    chosen = id;
    if (report.fate == Fate::fired && endedOn == found.frame) break;
  }
  RulesRunner rules;
  return chosen ? describePress(found.trial, found.ofRules, *chosen, rules) : "";
}

/// Returns expectations of what the rules do, so that the scenario fails with the game until the game is mended.
std::vector<Expectation> expectationsOfRules(const compare::Disagreement& found) {
  std::vector<std::string> names{"jumps", "lastJumpAt"};
  const Metrics& metrics = found.ofRules.metrics;
  for (std::size_t i = 0; found.ofGame.metrics.known.actions && metrics.byAction && i < metrics.byAction->size(); ++i)
    names.push_back(std::string(actionColumnPrefix) + (*metrics.byAction)[i].first);
  std::vector<Expectation> expect;
  for (const std::string& name : names) {
    const Column& column = columnNamed(name);
    const std::optional<double> value = columnValue(column, metrics);
    if (value && value != columnValue(column, found.ofGame.metrics)) expect.push_back({&column, *value, *value, ""});
  }
  return expect;
}

}  // namespace

DiffReport reportComparison(const std::array<DiffSide, 2>& sides, const compare::Comparison& comparison) {
  DiffReport report{comparison.verdict, "", "", std::nullopt};
  if (comparison.verdict == compare::Verdict::different) {
    ScenarioDraft& draft = report.scenario.emplace();
    draft.title = std::string(differenceTitle) + sides[0].label + " and " + sides[1].label;
    draft.script = comparison.input.script();
    draft.prefersLanes = true;
    for (const DiffSide& side : sides) draft.runs.push_back({side.label, side.layers, {}});
    report.text = describeDifference(sides, comparison, draft);
  } else {
    const bool hasTicks =
        resolveSettings(sides[0].layers).tickRate != 0 || resolveSettings(sides[1].layers).tickRate != 0;
    report.text = describeSameness(comparison) + "A script may have ground, walls, busy frames, " +
                  (hasTicks ? "" : "pauses, hit-stop, resets, ") + "bounces, and one press of each key a frame.\n" +
                  "Not compared: the body, the kinds of jumps, and " +
                  (hasTicks ? "frames that are not ticks" : "uneven frames") + ".\n";
  }
  if (!comparison.notCompared.empty())
    report.text += "These differ too, and were not searched: " + join(comparison.notCompared, ", ") + ".\n";
  const JsonObject searched = JsonObject()
                                  .raw("states", std::to_string(comparison.states))
                                  .raw("transitions", std::to_string(comparison.transitions));
  report.json = reportJson(report, comparison.bound,
                           JsonObject()
                               .raw("shortest", !report.scenario        ? "null"
                                                : comparison.isShortest ? "true"
                                                                        : "false")
                               .number("fps", comparison.input.fps)
                               .raw("notCompared", jsonStrings(comparison.notCompared))
                               .raw("searched", searched.str()));
  return report;
}

DiffReport reportConformance(const DiffSide& side, const compare::Conformance& conformance) {
  DiffReport report{conformance.disagreement ? compare::Verdict::different : compare::Verdict::agrees, "", "",
                    std::nullopt};
  if (const std::optional<compare::Disagreement>& found = conformance.disagreement) {
    const Script& script = *found->trial.script;
    report.scenario = {std::string(differenceTitle) + side.label + " and the game", describeDisagreement(*found),
                       found->input.script(), side.layers, expectationsOfRules(*found)};
    report.scenario->prefersLanes = true;
    const std::array<std::string, 2> labels{side.label, "game"};
    report.text = "different: " + describeDisagreement(*found) + '\n' + lanesText(script);
    if (script.flags != report.scenario->script.flags) report.text += "  The ground is as the game sensed it.\n";
    report.text += sideLines(labels, {traceOf(script, found->ofRules), traceOf(script, found->ofGame)});
    report.text += sideLines(labels, {sentenceBehind(*found), ""});
  } else {
    const bool isWhole = conformance.taken == conformance.transitions;
    const std::string share = isWhole ? "all " : formatGrouped(static_cast<double>(conformance.taken)) + " of the ";
    report.text = "agrees: the game did as the settings say on " + countText(conformance.scripts, "script") +
                  ", which is no proof.\nThey took " + share + countText(conformance.transitions, "transition") +
                  " between " + countText(conformance.states, "state") +
                  (isWhole ? ".\n" : ", and then the budget ran out.\n");
    if (!conformance.bound.empty()) report.text += "Those are the states of scripts with " + conformance.bound + ".\n";
  }
  std::vector<std::string> ignored = conformance.ignored;
  const std::string reason = conformance.isOnStage ? "the player is tried on a bare floor"
                             : ignored.size() > 1  ? "the game ignores them"
                                                   : "the game ignores it";
  if (!ignored.empty()) report.text += "Left out, since " + reason + ": " + join(ignored, ", ") + ".\n";
  if (!conformance.tellsActions && conformance.keys.size() > 1) {
    report.text +=
        "Left out, since the game does not tell them: actions. Their keys were pressed, and only jumps were "
        "compared.\n";
    ignored.emplace_back("actions");
  }
  const Settings settings = resolveSettings(side.layers);
  std::vector<std::string> notCompared;
  for (const Setting& setting : settingTable()) {
    const bool isApplied = compare::isOfRules(setting) ||
                           isOneOf(setting.name, {"preset", "game", "tickRate", "shift"}) ||
                           setting.name.starts_with("twin.");
    const std::string name = setting.name.starts_with("body.") ? "body" : setting.name;
    if (settings.given[settingIndex(setting)] && !isApplied && (notCompared.empty() || notCompared.back() != name))
      notCompared.push_back(name);
  }
  if (!notCompared.empty()) report.text += "Not compared: " + join(notCompared, ", ") + ".\n";
  JsonObject searched;
  searched.raw("scripts", std::to_string(conformance.scripts)).raw("states", std::to_string(conformance.states));
  searched.raw("transitions", std::to_string(conformance.transitions)).raw("taken", std::to_string(conformance.taken));
  report.json = reportJson(report, report.scenario ? "" : conformance.bound,
                           JsonObject()
                               .raw("ignored", jsonStrings(ignored))
                               .raw("notCompared", jsonStrings(notCompared))
                               .raw("searched", searched.str()));
  return report;
}

}  // namespace feelsim
