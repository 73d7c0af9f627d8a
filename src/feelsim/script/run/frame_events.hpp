// A run's events gathered frame by frame, and the token that stands for a frame in a trace.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "feelsim/base/text_sink.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim {

struct FrameEvents {
  Frame frame = 0;
  std::vector<Key> presses;  ///< Of marked keys, in order.
  std::optional<JumpKind> jump;
  std::vector<Key> actions;
};

/// Visit frames in order.
class FrameEventCursor {
 public:
  FrameEventCursor(const Script& script, const Outcome& outcome);
  const FrameEvents& at(Frame frame);

 private:
  Keys marked_;
  FrameCursor<ScriptPress> presses_;
  FrameCursor<JumpEvent> jumps_;
  FrameCursor<ActionEvent> actions_;
  FrameEvents events_;
};

/// Put around the marks of a token, for colour. Empty by default.
struct TokenStyle {
  std::string_view press;
  std::string_view fired;
  std::string_view end;
};

/// Every frame's token, with spaces between them.
void writeFrameTokens(TextSink& out, const Script& script, const Outcome& outcome, const TokenStyle& style = {});
std::string traceOf(const Script& script, const Outcome& outcome);

}  // namespace feelsim
