#include "feelsim/script/run/frame_events.hpp"

#include "feelsim/base/number.hpp"

namespace feelsim {
namespace {

/// Such as `3*^*left`.
void appendToken(std::string& text, const FrameEvents& events, const Script& script, const TokenStyle& style) {
  const auto mark = [&](std::string_view colour, char sign, std::string_view name) {
    text.append(colour).append(1, sign).append(name).append(style.end);
  };
  appendInteger(text, events.frame);
  for (const Key key : events.presses) {
    if (key == jumpKey) mark(style.press, '*', "");
  }
  if (events.jump) mark(style.fired, '^', "");
  for (const Key key : events.presses) {
    if (key != jumpKey) mark(style.press, '*', script.keyNames[key]);
  }
  for (const Key key : events.actions) mark(style.fired, '^', script.keyNames[key]);
}

}  // namespace

FrameEventCursor::FrameEventCursor(const Script& script, const Outcome& outcome)
    : marked_(outcome.marked), presses_(script.presses), jumps_(outcome.jumps), actions_(outcome.actions) {}

const FrameEvents& FrameEventCursor::at(Frame frame) {
  events_.frame = frame;
  events_.presses.clear();
  events_.jump.reset();
  events_.actions.clear();
  presses_.upTo(frame, [&](const ScriptPress& press, std::size_t /*index*/) {
    if (press.frame == frame && marked_.has(press.key)) events_.presses.push_back(press.key);
  });
  jumps_.upTo(frame, [&](const JumpEvent& jump, std::size_t /*index*/) {
    if (jump.frame == frame) events_.jump = jump.kind;
  });
  actions_.upTo(frame, [&](const ActionEvent& action, std::size_t /*index*/) {
    if (action.frame == frame) events_.actions.push_back(action.key);
  });
  return events_;
}

void writeFrameTokens(TextSink& out, const Script& script, const Outcome& outcome, const TokenStyle& style) {
  FrameEventCursor events(script, outcome);
  std::string text;
  for (Frame frame = 0; frame < script.frameCount(); ++frame) {
    if (frame > 0) text += ' ';
    appendToken(text, events.at(frame), script, style);
    if (text.size() < 32'768) continue;
    out << text;
    text.clear();
  }
  out << text;
}

std::string traceOf(const Script& script, const Outcome& outcome) {
  StringSink trace;
  writeFrameTokens(trace, script, outcome);
  return std::move(trace.text);
}

}  // namespace feelsim
