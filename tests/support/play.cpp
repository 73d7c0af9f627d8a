#include "support/play.hpp"

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/input/retime.hpp"
#include "feelsim/script/input/script_builder.hpp"
#include "feelsim/script/run/frame_events.hpp"

namespace feelsim::test {
namespace {

void addFramePart(std::string_view part, FrameEntry& entry, ScriptBuilder& builder) {
  for (const NamedFlag& named : namedFlags()) {
    if (named.name != part) continue;
    entry.flags |= named.flag;
    return;
  }
  if (part.starts_with('@')) {
    entry.time = parseNumber(part.substr(1)).value();
  } else if (part.starts_with('_')) {
    entry.held.push_back(builder.key(part.substr(1)));
  } else if (part != "-") {
    entry.presses.push_back(builder.key(part));
  }
}

}  // namespace

Script scriptFrom(std::string_view frames, double fps) {
  ScriptBuilder builder;
  for (const std::string_view word : split(frames, " ")) {
    const std::vector<std::string_view> halves = split(word, "*");
    FrameEntry entry;
    if (halves.size() > 1) entry.repeat = std::stoul(std::string(halves[1]));
    for (const std::string_view part : split(halves[0], "+")) addFramePart(part, entry, builder);
    builder.add(entry, [&] { return std::string(word); });
  }
  return builder.finish(fps);
}

Assignments assignmentsFrom(std::string_view text, const std::string& origin) {
  Assignments assignments;
  Warnings warnings;
  for (const std::string_view word : split(text, " ")) {
    if (word.empty()) continue;
    const std::vector<std::string_view> sides = split(word, "=");
    assignments.push_back(parseAssignment(sides.at(0), sides.at(1), origin, warnings));
  }
  return assignments;
}

Play::Play(Script script, const Settings& settings)
    : trial{retime(std::make_shared<const Script>(std::move(script)), settings), settings},
      outcome(RulesRunner().run(trial)) {}

Play::Play(std::string_view frames, std::string_view settings, double fps)
    : Play(scriptFrom(frames, fps), resolveSettings(assignmentsFrom(settings))) {}

std::string Play::trace() const { return traceOf(*trial.script, outcome); }

std::string Play::jumps() const {
  std::vector<std::string> words;
  for (const JumpEvent& jump : outcome.jumps) {
    words.push_back(std::to_string(jump.frame).append(":").append(nameOf(jump.kind)));
  }
  return join(words, " ");
}

std::string Play::actions() const {
  std::vector<std::string> words;
  for (const ActionEvent& action : outcome.actions) {
    words.push_back(std::to_string(action.frame).append(":").append(trial.script->keyNames[action.key]));
  }
  return join(words, " ");
}

std::string Play::fates() const {
  std::vector<std::string> words;
  for (std::size_t id = 0; id < outcome.presses.size(); ++id) {
    if (!outcome.marked.has(trial.script->presses[id].key)) continue;
    const PressOutcome& press = outcome.presses[id];
    words.push_back(std::string(nameOf(press.report.fate)).append("@").append(std::to_string(press.endedOn)));
  }
  return join(words, " ");
}

}  // namespace feelsim::test
