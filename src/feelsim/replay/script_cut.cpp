#include "feelsim/replay/press_test.hpp"

#include <algorithm>

#include "feelsim/replay/frame_list.hpp"

namespace feelsim::replay {
namespace {

/// One past the last frame on which a mend might fire the press.
Frame endOfTest(const Trial& trial, const Explanation& press) {
  const PressFacts& facts = press.facts;
  const auto second = static_cast<Frame>(trial.script->fps);
  Frame last = std::max(facts.endedOn, facts.pressedOn + static_cast<Frame>(trial.settings.controller.latency) + 2);
  for (const Suggestion& suggestion : press.rescue.suggestions) last = std::max(last, suggestion.firedOn);
  for (const std::optional<Frame>& opening : {facts.landing, facts.busyEnd}) {
    if (opening && *opening < facts.pressedOn + second) last = std::max(last, *opening + 1);
  }
  return std::min(last + 1, trial.script->frameCount());
}

bool isLostAlike(const Explanation& before, const Explanation& now) {
  if (now.facts.fate == Fate::fired) return false;
  // The test leaves out the press that replaced this one, so the cause of the loss is bound to differ.
  if (before.facts.cause == LossCause::nextPress) return true;
  const auto isSame = [](const Suggestion& a, const Suggestion& b) {
    return a.setting == b.setting && a.value == b.value;
  };
  const std::vector<Suggestion>& one = before.rescue.suggestions;
  const std::vector<Suggestion>& other = now.rescue.suggestions;
  return now.facts.cause == before.facts.cause &&
         std::equal(one.begin(), one.end(), other.begin(), other.end(), isSame);
}

/// Returns the frames of the jumps from `begin` to just before `end`, counted from `offset`.
std::vector<Frame> jumpsBetween(const Outcome& outcome, Frame begin, Frame end, Frame offset) {
  std::vector<Frame> frames;
  for (const JumpEvent& jump : outcome.jumps) {
    if (jump.frame >= begin && jump.frame < end) frames.push_back(jump.frame - offset);
  }
  return frames;
}

Expectation expectationFor(const Script& script, const Outcome& outcome, ScriptPress press) {
  if (press.key == jumpKey) {
    const auto first = std::max<std::int64_t>(press.frame, outcome.metrics.lastJumpAt + 1);
    return {&columnNamed("lastJumpAt"), static_cast<double>(first), static_cast<double>(script.frameCount()), ""};
  }
  const Column& column = columnNamed(std::string(actionColumnPrefix) + script.keyNames[press.key]);
  const double fired = columnValue(column, outcome.metrics).value_or(0);
  return {&column, fired + 1, std::max(fired + 1, static_cast<double>(script.presses.size())), ""};
}

}  // namespace

std::optional<PressTest> cutScript(const Trial& trial, const Outcome& outcome, const Explanation& press,
                                   Runner& runner) {
  const ScriptPress made{press.facts.pressedOn, press.facts.key};
  // A game does not say why it lost a press, so the test keeps all that happened since the ground.
  Frame latest = made.frame;
  while (!outcome.metrics.known.fates && latest > 0 && (outcome.flags[latest] & flag::grounded) == 0) --latest;
  for (Frame back = 0;; back += 1 + back / 8) {
    const Frame begin = latest - std::min(latest, back);
    const Frame at = made.frame - begin;
    FrameList frames(*trial.script, begin, endOfTest(trial, press));
    frames.removePressesAfter(at, made.key);
    Script script = frames.script();
    script.level = trial.script->level;
    if (script.level && begin > 0) {
      Level level = *script.level;
      level.setStart(outcome.bodies[begin - 1].position);
      script.level = std::make_shared<const Level>(std::move(level));
    }
    const Trial cut{std::make_shared<const Script>(script), trial.settings};
    const Outcome result = runner.run(cut);
    const auto isIt = [&](const ScriptPress& other) { return other.frame == at && other.key == made.key; };
    const auto found = std::find_if(script.presses.begin(), script.presses.end(), isIt);
    const bool startsAtRest = !script.level || begin == 0 || (outcome.flags[begin] & flag::grounded) != 0;
    if (found != script.presses.end() && startsAtRest &&
        jumpsBetween(result, 0, at, 0) == jumpsBetween(outcome, begin, made.frame, begin) &&
        isLostAlike(press,
                    explainOnePress(cut, result, static_cast<PressId>(found - script.presses.begin()), runner))) {
      return PressTest{script, expectationFor(script, result, {at, made.key})};
    }
    if (begin == 0) return std::nullopt;
  }
}

}  // namespace feelsim::replay
