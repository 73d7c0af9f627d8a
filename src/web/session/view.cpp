#include "web/session/view.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/script/run/cursor.hpp"
#include "web/session/tuning.hpp"

namespace feelsim::web {
namespace {

/// Appends a number to four decimals, which is many times faster than its shortest text, and finer than any screen.
void appendCoarse(std::string& list, double value) {
  if (!list.empty()) list += ',';
  appendInteger(list, std::llround(std::clamp(value, -1e9, 1e9) * 1e4));
  list += "e-4";
}

std::string coarseList(std::initializer_list<double> values) {
  std::string list;
  for (const double value : values) appendCoarse(list, value);
  return '[' + list + ']';
}

/// A bit for each of the strip's marks, in the order of `Mark` in the page.
int marksOf(const PlayedFrame& frame) {
  const auto has = [&](FrameFlags bits) { return (frame.seen & bits) != 0; };
  int marks = 0;
  int bit = 1;
  for (const bool isOn :
       {has(flag::grounded), frame.inCoyoteTime, frame.isWaiting, has(flag::busy), has(flag::wall), has(flag::stopped),
        has(flag::reset), frame.decision.jump != JumpKind::none, frame.hazard, frame.goal}) {
    marks |= isOn ? bit : 0;
    bit *= 2;
  }
  return marks;
}

std::string pressesJson(const History& history, Frame begin, Frame end) {
  std::vector<std::string> items;
  for (PressId id = history.firstPressOf(begin); id < history.firstPressOf(end); ++id) {
    const PlayedPress& press = history.presses()[id];
    if (!press.counts) continue;
    const bool isOpen = press.fate == Fate::pending;
    items.push_back(JsonObject()
                        .raw("frame", std::to_string(press.frame))
                        .raw("endedOn", std::to_string(isOpen ? press.frame : press.endedOn))
                        .text("key", history.names()[press.key])
                        .text("fate", isOpen           ? "waiting"
                                      : press.isLost() ? "lost"
                                                       : "fired")
                        .str());
  }
  return jsonArray(items);
}

std::string commandsJson(const Session& session, Frame begin, Frame end) {
  std::vector<std::string> items;
  for (Frame frame = begin; frame < end; ++frame) {
    const Key action = session.history()[frame].decision.action;
    if (action == noAction) continue;
    const std::string& name = session.history().names()[action];
    if (!findKey(session.buttons(), name))
      items.push_back(JsonObject().raw("frame", std::to_string(frame)).text("name", name).str());
  }
  return jsonArray(items);
}

std::string lossJson(const Session& session) {
  if (!session.loss()) return "null";
  const Loss& loss = *session.loss();
  std::vector<std::string> fixes;
  fixes.reserve(loss.suggestions.size());
  for (const Suggestion& one : loss.suggestions)
    fixes.push_back(JsonObject().text("setting", one.setting).text("value", one.value).str());
  return JsonObject()
      .raw("press", std::to_string(loss.press))
      .flag("isMended", loss.isMended)
      .raw("endedOn", std::to_string(session.history().presses()[loss.press].endedOn))
      .text("sentence", loss.sentence)
      .raw("fixes", jsonArray(fixes))
      .str();
}

std::string cellsJson(const std::vector<GridCell>& cells) {
  std::vector<std::string> items;
  items.reserve(cells.size());
  for (const GridCell& cell : cells)
    items.push_back(jsonArray({std::to_string(cell.column), std::to_string(cell.row)}));
  return jsonArray(items);
}

/// Whether the page shows the cursor grid: it does if a key that `walkCursor` knows goes through the queue. With
/// commands there is no grid, since directions belong to motions.
bool hasGrid(const Session& session) {
  if (session.entry().script.level || session.setup().settings.commands) return false;
  return std::any_of(session.buttons().begin(), session.buttons().end(), [&](const std::string& name) {
    return (name == "space" || isDirectionName(name)) &&
           session.setup().config.keys->used.has(findKey(session.history().names(), name).value_or(absentKey));
  });
}

/// Whether the action is a dash that the settings never allow, and so needs no button.
bool isOff(const Session& session, const std::string& action) {
  const RulesConfig& rules = session.setup().config.controller.rules;
  return action == "dash" && session.entry().script.level &&
         dashHold(rules.dash, rules.jump, {}, false, false) == Hold::noDashLeft;
}

Box boundsOf(const Level& level) {
  Box bounds{level.start().x, level.start().y, level.start().x, level.start().y};
  if (level.rows() > 0)
    bounds = around(bounds, {0, 0, level.columns() * level.tileSize(), level.rows() * level.tileSize()});
  for (const Shape& shape : level.shapes()) bounds = around(bounds, boxOf(shape));
  return bounds;
}

}  // namespace

std::string pathJson(const std::vector<Point>& path) {
  std::string list;
  for (const Point& point : path) {
    appendCoarse(list, point.x);
    appendCoarse(list, point.y);
  }
  return '[' + list + ']';
}

std::string setupJson(const Session& session) {
  const Script& script = session.entry().script;
  const Settings& settings = session.setup().settings;
  std::vector<std::string> buttons;
  for (const std::string& action : session.buttons()) {
    buttons.push_back(JsonObject()
                          .text("action", action)
                          .flag("isOff", isOff(session, action))
                          .raw("sources", jsonStrings(session.controls().bindings().sources.at(action)))
                          .str());
  }
  JsonObject setup;
  setup.number("fps", script.fps)
      .number("scriptFrames", script.frameCount())
      .flag("hasGrid", hasGrid(session))
      .raw("buttons", jsonArray(buttons))
      .raw("settings", settingsJson(settings, script.level != nullptr, script.fps));
  if (!script.level) return setup.raw("world", "null").str();
  const Box bounds = boundsOf(*script.level);
  const JsonObject world = JsonObject()
                               .raw("bounds", coarseList({bounds.left, bounds.bottom, bounds.right, bounds.top}))
                               .raw("start", pathJson({script.level->start()}))
                               .raw("size", pathJson({{settings.body.width, settings.body.height}}));
  return setup.raw("world", world.str()).str();
}

std::string shapesJson(const Session& session, const Box& box) {
  std::vector<std::string> items;
  if (const Level* level = session.entry().script.level.get()) {
    level->forEachShape(box, [&](const Shape& shape) {
      const Box own = boxOf(shape);
      items.push_back(
          jsonArray({jsonString(rowOf(roleOf(shape)).name), coarseList({own.left, own.bottom, own.right, own.top})}));
    });
  }
  return jsonArray(items);
}

std::string viewJson(const Session& session) {
  const History& history = session.history();
  const Frame cursor = session.cursor();
  const Frame reach = std::min<Frame>(600, static_cast<Frame>(4 * history.fps()));
  const Frame begin = cursor - std::min(cursor, reach);
  const Frame end = std::min(history.size(), cursor + reach);
  const Snapshot& shown = session.shown();
  const Frame stretchEnd = history.endOfStretch(shown.frame, false);
  std::string marks;
  std::vector<Point> path;
  for (Frame frame = begin; frame < end; ++frame) {
    if (frame > begin) marks += ',';
    appendInteger(marks, marksOf(history[frame]));
    if (shown.setup->level && frame >= shown.origin && frame < stretchEnd) path.push_back(history[frame].body.position);
  }
  PlayedFrame now;
  if (shown.setup->level) now.body.position = shown.setup->level->start();
  if (cursor > 0) now = history[cursor - 1];
  const Decision& decision = now.decision;
  return JsonObject()
      .raw("cursor", std::to_string(cursor))
      .raw("frames", std::to_string(history.size()))
      .raw("origin", std::to_string(shown.origin))
      .flag("isWatching", session.isWatching())
      .raw("first", std::to_string(begin))
      .raw("marks", '[' + marks + ']')
      .raw("presses", pressesJson(history, begin, end))
      .raw("commands", commandsJson(session, begin, end))
      .raw("path", pathJson(path))
      .raw("position", pathJson({now.body.position}))
      .raw("velocity", pathJson({now.body.velocity}))
      .text("state", nameOf(now.body.state))
      .text("jump", nameOf(decision.jump))
      .text("action", decision.action == noAction ? "" : history.names()[decision.action])
      .raw("loss", lossJson(session))
      .str();
}

std::string gridJson(const CursorWalk& walk) {
  return JsonObject().raw("path", cellsJson(walk.path)).raw("marked", cellsJson(walk.marked)).str();
}

}  // namespace feelsim::web
