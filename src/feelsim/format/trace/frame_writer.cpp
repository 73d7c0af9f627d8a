#include "feelsim/format/trace/frame_writer.hpp"

#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/base/text_table.hpp"
#include "feelsim/format/json/json_text.hpp"

namespace feelsim {
namespace {

struct FrameFacts {
  Frame frame = 0;
  double time = 0;
  FrameFlags flags = 0;
  std::optional<std::string> kind;
  std::vector<std::string> pressed;
  std::vector<std::string> held;
  std::vector<std::string> actions;
  const BodySample* body = nullptr;
};

template <class Visit>
void visitFrames(const FinishedRun& run, const Visit& visit) {
  const Script& script = *run.trial.script;
  FrameEventCursor cursor(script, run.outcome);
  HeldCursor heldCursor(run.outcome.heldChanges);
  for (Frame frame = 0; frame < script.frameCount(); ++frame) {
    const FrameEvents& events = cursor.at(frame);
    FrameFacts facts{frame, script.times[frame], run.outcome.flags[frame], {}, {}, {}, {}};
    if (!run.outcome.bodies.empty()) facts.body = &run.outcome.bodies[frame];
    if (events.jump) facts.kind = kindOfJump(*events.jump);
    for (const Key key : events.presses) facts.pressed.push_back(script.keyNames[key]);
    for (const Key key : events.actions) facts.actions.push_back(script.keyNames[key]);
    const Keys& held = heldCursor.at(frame);
    for (std::size_t key = 0; key < script.keyNames.size(); ++key) {
      if (held.has(static_cast<Key>(key))) facts.held.push_back(script.keyNames[key]);
    }
    visit(facts);
  }
}

std::vector<std::string> frameTableRow(const FrameFacts& facts) {
  std::vector<std::string> others;
  for (const NamedFlag& named : namedFlags()) {
    if (named.flag != flag::grounded && (facts.flags & named.flag) != 0)
      others.push_back(named.flag == flag::facingLeft ? "facingLeft" : named.name);
  }
  std::vector<std::string> cells{
      std::to_string(facts.frame), formatFixed(facts.time, 4), (facts.flags & flag::grounded) != 0 ? "yes" : "no",
      join(others, ","),           join(facts.pressed, ","),   join(facts.held, ","),
      facts.kind.value_or(""),     join(facts.actions, ",")};
  if (const BodySample* body = facts.body) {
    for (const double value : {body->position.x, body->position.y, body->velocity.x, body->velocity.y})
      cells.push_back(formatFixed(value, 3));
    cells.emplace_back(nameOf(body->state));
  }
  for (std::string& cell : cells) {
    if (cell.empty()) cell = "-";
  }
  return cells;
}

}  // namespace

void writeFramesJson(TextSink& out, const FinishedRun& run) {
  const std::string label = jsonStringOrNull(run.spec.label);
  const std::vector<FrameFlags>& flags = run.outcome.flags;
  const bool showsBounce =
      std::any_of(flags.begin(), flags.end(), [](FrameFlags f) { return (f & flag::bounce) != 0; });
  visitFrames(run, [&](const FrameFacts& facts) {
    JsonObject object;
    object.raw("run", label).number("frame", facts.frame).number("t", facts.time);
    for (const NamedFlag& named : namedFlags()) {
      if (named.flag != flag::facingLeft && (named.flag != flag::bounce || showsBounce))
        object.flag(named.name, (facts.flags & named.flag) != 0);
    }
    if ((run.trial.script->flagsUsed & flag::facingLeft) != 0) {
      object.text("facing", (facts.flags & flag::facingLeft) != 0 ? "left" : "right");
    }
    object.raw("pressed", jsonStrings(facts.pressed)).raw("held", jsonStrings(facts.held));
    object.raw("kind", jsonStringOrNull(facts.kind)).raw("actions", jsonStrings(facts.actions));
    if (const BodySample* body = facts.body) {
      object.number("x", body->position.x).number("y", body->position.y);
      object.number("vx", body->velocity.x).number("vy", body->velocity.y).text("state", nameOf(body->state));
    }
    out << object.str() << "\n";
  });
}

void writeFramesTable(TextSink& out, const FinishedRun& run) {
  TextTable table;
  for (const char* heading : {"frame", "t"}) table.addColumn(heading, TextTable::Align::right);
  for (const char* heading : {"grounded", "flags", "pressed", "held", "kind", "actions"}) {
    table.addColumn(heading, TextTable::Align::left);
  }
  if (!run.outcome.bodies.empty()) {
    for (const char* heading : {"x", "y", "vx", "vy"}) table.addColumn(heading, TextTable::Align::right);
    table.addColumn("state", TextTable::Align::left);
  }
  visitFrames(run, [&](const FrameFacts& facts) { table.fit(frameTableRow(facts)); });
  if (run.spec.label) out << "[" << *run.spec.label << "]\n";
  table.writeHeadings(out);
  visitFrames(run, [&](const FrameFacts& facts) { table.writeRow(out, frameTableRow(facts)); });
}

}  // namespace feelsim
