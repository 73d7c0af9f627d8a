#include "web/session/loss.hpp"

#include <algorithm>

#include "feelsim/analysis/explain/explain.hpp"
#include "feelsim/script/run/frame_loop.hpp"
#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim::web {
namespace {

/// Runs a part of a play as if it were a whole script.
class ResumingRunner : public Runner {
 public:
  ResumingRunner(const SimState<>& start, std::uint32_t framesRun) : start_(&start), framesRun_(framesRun) {}

  Outcome run(const Trial& trial) override {
    Outcome outcome = runFramesFrom(*start_, *trial.script, trial.settings);
    for (PressOutcome& press : outcome.presses) press.report.arrivedAt.frame -= framesRun_;
    for (auto& [id, press] : outcome.moves.unqueuedDashes) press.report.arrivedAt.frame -= framesRun_;
    for (auto& [id, reading] : outcome.commands.readings) {
      if (reading.waitedFrom) reading.waitedFrom->frame -= framesRun_;
      std::erase_if(reading.misses, [&](const CommandMiss& miss) {
        const bool beginsEarlier =
            miss.from.frame <= framesRun_ && (miss.kind == MissKind::brief || miss.kind == MissKind::overlong);
        return beginsEarlier || (miss.kind == MissKind::slow && miss.from.frame < framesRun_);
      });
      for (CommandMiss& miss : reading.misses) {
        miss.from.frame -= framesRun_;
        miss.to.frame -= framesRun_;
      }
    }
    return outcome;
  }

 private:
  const SimState<>* start_;
  std::uint32_t framesRun_;
};

/// Returns how many frames before a press its causes can lie, apart from the last contact with the ground.
Frame framesOfCauses(const Settings& settings, double fps) {
  double seconds = settings.commands ? 3 : 0.5;
  for (std::size_t i = 0; settings.actions && i < settings.actions->size(); ++i)
    seconds = std::max(seconds, 0.5 + inSeconds((*settings.actions)[i].cooldown, fps));
  return static_cast<Frame>(seconds * fps);
}

/// A window that would save a press is only a cure if it is longer than the present one, and short enough that the
/// action still feels like an answer to the press.
bool isWorthOffering(const Suggestion& suggestion, const Settings& present, double fps) {
  const std::string& name = suggestion.setting;
  const bool isOfJump = name == "buffer" || name == "coyote" || name == "wallCoyote";
  if (!isOfJump && !name.ends_with(".window")) return true;
  Warnings warnings;
  const double offered =
      inSeconds(std::get<Duration>(parseAssignment(name, suggestion.value, name, warnings).value), fps);
  Duration window =
      isOfJump ? std::get<Duration>(settingNamed(name).load(present)) : present.controller.rules.queue.window;
  for (const NamedAction& action : present.actions.value_or(std::vector<NamedAction>{})) {
    if (name == "queue.actions." + action.key + ".window") window = action.window.value_or(window);
  }
  const double now = inSeconds(window, fps);
  const double longest = std::max(isOfJump ? 0.3 : 0.6, 2 * now);
  return offered <= longest + 1e-9 && (!isOfJump || offered > now);
}

/// Returns the suggestions worth offering, with coyote times first. A press just after a ledge or a wall was meant for
/// that ledge or wall, and not for whatever floor the body fell to.
std::vector<Suggestion> curesAmong(std::vector<Suggestion> suggestions, const Settings& present, double fps) {
  std::erase_if(suggestions, [&](const Suggestion& one) { return !isWorthOffering(one, present, fps); });
  std::stable_partition(suggestions.begin(), suggestions.end(),
                        [](const Suggestion& one) { return one.setting == "coyote" || one.setting == "wallCoyote"; });
  return suggestions;
}

}  // namespace

std::optional<Frame> findQuietStart(const History& history, Frame pressedOn) {
  const Snapshot& snapshot = history.snapshotFor(pressedOn);
  const auto back = [&](Frame from, Frame count) { return from - std::min(count, from - snapshot.origin); };
  const Frame latest = back(pressedOn, framesOfCauses(snapshot.setup->settings, history.fps()));
  const Frame earliest = back(latest, static_cast<Frame>(10 * history.fps()));
  std::optional<Frame> inAir;
  for (Frame frame = latest; frame > earliest; --frame) {
    if (!history[frame - 1].isCalm) continue;
    if ((history[frame].seen & flag::grounded) != 0) return frame;
    if (!inAir) inAir = frame;
  }
  return earliest == snapshot.origin ? earliest : inAir;
}

Frame aftermathFrames(const History& history) { return static_cast<Frame>(2 * history.fps()); }

Loss explainLoss(const History& history, PressId id, const Setup& present) {
  const PlayedPress& press = history.presses()[id];
  const Snapshot& snapshot = history.snapshotFor(press.endedOn);
  const std::string pressed =
      history.names()[press.key] + " pressed on frame " + std::to_string(press.frame - snapshot.origin);
  const std::string lost = pressed + ", lost";
  const std::optional<Frame> begin = findQuietStart(history, press.frame);
  if (!begin) return {id, lost + " among too many presses to tell why; save the take and `explain` it", {}};
  const Frame end = std::min(history.endOfStretch(press.frame, false), press.endedOn + aftermathFrames(history));
  const Trial trial{std::make_shared<const Script>(history.script(*begin, end)), present.settings,
                    *begin - snapshot.origin};
  const SimState<> start = *begin == snapshot.origin ? SimState<>(present.config) : history.stateBefore(*begin);
  ResumingRunner runner(start, start.controller.delay.frame);
  const Outcome outcome = runner.run(trial);
  const PressId inPart = id - history.firstPressOf(*begin);
  const PressOutcome& again = outcome.press(inPart);
  const bool fires = again.report.fate == Fate::fired;
  const bool isRetuned = snapshot.setup->values != present.values;
  if (isRetuned && fires) return {id, pressed + " was lost, but fires with the present values", {}, true};
  if (isRetuned && !outcome.marked.has(press.key) && !outcome.isLostDash(inPart))
    return {id, lost + " under other values", {}};
  if (!isRetuned && (fires || again.report.fate == Fate::pending || again.endedOn != press.endedOn - *begin))
    return {id, lost + " just after a change of setting", {}};
  Explanation explanation = explainOnePress(trial, outcome, inPart, runner);
  return {id, (isRetuned ? "with the present values: " : "") + explanation.sentence,
          curesAmong(std::move(explanation.rescue.suggestions), present.settings, history.fps())};
}

}  // namespace feelsim::web
