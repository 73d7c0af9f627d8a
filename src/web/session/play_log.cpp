#include "web/session/play_log.hpp"

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim::web {
namespace {

std::string keysCell(const std::vector<std::string>& names) {
  std::string text = join(names, " ");
  if (text.find('"') == std::string::npos) return text;
  const std::vector<std::string_view> parts = split(text, "\"");
  return '"' + join({parts.begin(), parts.end()}, "\"\"") + '"';
}

}  // namespace

void PlayLog::add(const History& history, bool isCut) {
  const Frame last = history.size() - 1;
  const PlayedFrame& frame = history[last];
  // Steering is left out: without a world, it would count as actions.
  const Keys& marked = history.now().setup->config.keys->marked;
  std::vector<std::string> held;
  std::vector<std::string> pressed;
  for (std::size_t index = 0; index < history.names().size(); ++index) {
    const auto key = static_cast<Key>(index);
    if (marked.has(key) && frame.input.held.has(key)) held.push_back(history.names()[key]);
  }
  for (PressId id = frame.firstPress; id < history.presses().size(); ++id) {
    if (const Key key = history.presses()[id].key; marked.has(key)) pressed.push_back(history.names()[key]);
  }
  const auto has = [&](FrameFlags bit) { return (frame.seen & bit) != 0; };
  std::string row = formatFixed(seconds_, 7);
  for (const bool isOn : {has(flag::grounded), has(flag::wall), has(flag::busy), has(flag::paused), has(flag::frozen),
                          has(flag::reset) || (isCut && !rows_.empty()), frame.decision.jump != JumpKind::none})
    row += isOn ? ",1" : ",0";
  rows_.push_back(row + ',' + keysCell(held) + ',' + keysCell(pressed) + '\n');
  seconds_ += 1 / history.fps();
}

std::string PlayLog::csv() const {
  if (rows_.empty()) throw BadValue("nothing has been played yet, so there is no log");
  std::string text = "t,grounded,wall,busy,paused,frozen,reset,jumped,keys,press\n";
  for (const std::string& row : rows_) text += row;
  return text;
}

}  // namespace feelsim::web
