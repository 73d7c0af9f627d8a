#include "feelsim/analysis/explain/commands.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

constexpr std::size_t missesInSentence = 3;

std::string commandLabel(const NamedCommand& command) {
  return '`' + command.name + "` (" + printable(trim(command.input)) + ')';
}

/// Returns how many frames earlier the press would have had to come to be in time.
std::uint32_t framesTooSlow(const RunTimeline& run, const CommandMiss& miss, Duration window) {
  const auto inTime = [&](Instant then) { return within(miss.from, then, window, run.rules().timing); };
  const auto late = std::partition_point(run.times.begin() + run.frameAt(miss.from), run.times.end(), inTime);
  return miss.to.frame - std::prev(late)->frame;
}

/// Returns how many frames longer the hold would have had to be to reach `length`, or zero or less if it was enough.
int framesShortOf(const RunTimeline& run, Instant from, Instant to, Duration length) {
  if (length.inFrames) return static_cast<int>(length.amount - (to.frame - from.frame));
  return static_cast<int>(std::ceil((length.amount - (to.seconds - from.seconds)) * run.script().fps - 1e-4));
}

std::string missingStep(const Motion& motion, std::size_t step) {
  if (step < motion.chargeCount()) return "the charge of " + std::to_string(motion.steps[step]) + " was missing";
  return "step " + std::to_string(step + 1) + ", direction " + std::to_string(motion.steps[step]) + ", was missing";
}

NearMiss describeMiss(const RunTimeline& run, const CommandMiss& miss) {
  const NamedCommand& command = (*run.trial.settings.commands)[miss.command];
  const Motion& motion = command.rule.motion;
  const std::string unit = frameWord(run.trial);
  NearMiss near{command.name, miss.kind, {}, {}, "not " + commandLabel(command) + ": "};
  switch (miss.kind) {
    case MissKind::slow:
      near.frames = framesTooSlow(run, miss, motion.within);
      near.clause += counted(*near.frames, unit) + " too slow for `within` of " + formatDuration(motion.within);
      break;
    case MissKind::charge:
      near.frames = miss.to.frame - miss.from.frame;
      near.clause += "charged " + (motion.chargeCount() > 1 ? std::to_string(motion.steps[miss.step]) + ' ' : "") +
                     "for only " + counted(*near.frames, unit);
      break;
    case MissKind::brief:
      near.frames = std::max(1, framesShortOf(run, miss.from, miss.to, command.rule.heldFor));
      near.clause += "let go " + counted(*near.frames, unit) + " before the charge was full";
      break;
    case MissKind::overlong:
      near.frames = std::max(1, 1 - framesShortOf(run, miss.from, miss.to, command.rule.heldFor));
      near.clause += "let go " + counted(*near.frames, unit) + " too late for a tap";
      break;
    case MissKind::step:
      near.step = miss.step + 1;
      near.clause += missingStep(motion, miss.step);
      break;
    case MissKind::held: near.clause += '`' + join(command.holds, "+") + "` was not held"; break;
    case MissKind::buttons:
      near.clause += "not all its buttons came within `leeway` of " + formatDuration(command.rule.leeway);
      break;
  }
  return near;
}

void addMatches(const std::vector<NamedCommand>& commands, const CommandReading& reading, CommandFacts& facts) {
  std::vector<std::string> losers;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if ((reading.matched & commandBit(i)) == 0) continue;
    facts.matched.push_back(commands[i].name);
    if (i != reading.winner) losers.push_back(commandLabel(commands[i]));
  }
  if (reading.joined) return;
  std::string clause = "matched " + commandLabel(commands[*reading.winner]);
  if (!losers.empty()) clause += ", which won over " + listOf(losers, "and") + " by being listed first";
  facts.clauses.push_back(clause);
}

/// Adds a clause if the player let go of a repeating key before its first repeat.
void addFirstRepeat(const RunTimeline& run, PressId id, CommandFacts& facts) {
  if (id >= run.script().presses.size() || run.isObserved()) return;
  const Key key = run.script().presses[id].key;
  const NamedAction* action = run.trial.settings.findAction(run.script().keyNames[key]);
  const PressReport& report = run.outcome.press(id).report;
  if (action == nullptr || !action->repeats() || !report.arrived || !run.outcome.marked.has(key)) return;
  const Frame arrival = run.frameAt(report.arrivedAt);
  const std::vector<HeldChange>& changes = run.outcome.heldChanges;
  const auto later = std::partition_point(changes.begin(), changes.end(),
                                          [&](const HeldChange& change) { return change.frame <= arrival; });
  const auto release = std::find_if(later, changes.end(), [&](const HeldChange& change) { return change.key == key; });
  if (release == changes.end() || release->down) return;
  // The key must still be down on the frame of the repeat.
  const int missing = 1 + framesShortOf(run, report.arrivedAt, run.times[release->frame], action->firstRepeat());
  if (missing > 0)
    facts.clauses.push_back("let go " + counted(static_cast<std::size_t>(missing), frameWord(run.trial)) +
                            " too soon to repeat");
}

}  // namespace

std::vector<std::string> describeBrokenCharges(const Trial& trial, const Outcome& outcome) {
  std::vector<std::string> sentences;
  if (outcome.commands.brokenCharges.empty()) return sentences;
  const RunTimeline run(trial, outcome);
  for (const auto& [frame, miss] : outcome.commands.brokenCharges)
    sentences.push_back("on " + std::string(frameWord(trial)) + ' ' + std::to_string(frame) + ", " +
                        describeMiss(run, miss).clause);
  return sentences;
}

CommandFacts readCommandFacts(const RunTimeline& run, PressId id) {
  CommandFacts facts;
  addFirstRepeat(run, id, facts);
  const CommandReading* reading = run.outcome.commands.find(id);
  if (!reading) return facts;
  if (reading->winner) addMatches(*run.trial.settings.commands, *reading, facts);
  std::vector<CommandMiss> misses = reading->misses;
  std::stable_sort(misses.begin(), misses.end(), [](const CommandMiss& a, const CommandMiss& b) {
    return a.kind != b.kind ? a.kind < b.kind : a.step > b.step;
  });
  for (const CommandMiss& miss : misses) {
    // A press that a pause or the script's end cut off never had its whole leeway.
    if (miss.kind == MissKind::buttons && !run.outcome.presses[id].report.arrived) continue;
    facts.misses.push_back(describeMiss(run, miss));
    if (facts.misses.size() <= missesInSentence) facts.clauses.push_back(facts.misses.back().clause);
  }
  return facts;
}

std::string_view nameOf(MissKind kind) {
  constexpr std::array<std::string_view, 7> names{"slow", "charge", "step", "buttons", "held", "brief", "overlong"};
  return names[static_cast<std::size_t>(kind)];
}

}  // namespace feelsim
