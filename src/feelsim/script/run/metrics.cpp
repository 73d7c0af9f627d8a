#include "feelsim/script/run/metrics.hpp"

#include <cmath>
#include <limits>
#include <map>

#include "feelsim/base/error.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

using Cell = double;
constexpr Cell emptyCell = std::numeric_limits<double>::quiet_NaN();

Cell whole(std::int64_t count) { return static_cast<double>(count); }

Cell wholeIf(bool known, std::int64_t count) { return known ? whole(count) : emptyCell; }

template <JumpKind Kind>
Cell jumpsOfKind(const Metrics& m) {
  return wholeIf(m.known.kinds, m.byKind[static_cast<std::size_t>(Kind)]);
}

template <PressCounts Metrics::*Counts, Fate Which>
Cell pressesWithFate(const Metrics& m) {
  return wholeIf(m.known.fates, (m.*Counts).with(Which));
}

template <PressCounts Metrics::*Counts>
Cell meanDelay(const Metrics& m) {
  const PressCounts& counts = m.*Counts;
  if (counts.fired == 0 || !m.known.fates) return emptyCell;
  return static_cast<double>(counts.delayFrames) / static_cast<double>(counts.fired);
}

template <auto Member>
Cell ofBody(const Metrics& m) {
  if (!m.body) return emptyCell;
  return static_cast<double>((*m.body).*Member);
}

template <auto Member>
Cell ofRoom(const Metrics& m) {
  return m.room ? ((*m.room).*Member).value_or(emptyCell) : emptyCell;
}

}  // namespace

const std::vector<Column>& columnTable() {
  using enum ColumnGroup;
  constexpr auto jump = &Metrics::jump;
  constexpr auto action = &Metrics::action;
  static const std::vector<Column> columns{
      {"presses", standard, [](const Metrics& m) { return whole(m.jump.presses); }, 0, "Jump presses."},
      {"jumps", standard, [](const Metrics& m) { return whole(m.jumps()); }, 0, "Jumps of any kind."},
      {"bufferedJumps", standard, [](const Metrics& m) { return wholeIf(m.known.fates, m.bufferedJumps); }, 0,
       "Jumps whose press waited at least a frame after it arrived."},
      {"coyoteJumps", standard, jumpsOfKind<JumpKind::coyote>, 0, "Jumps in coyote time."},
      {"eaten", standard, [](const Metrics& m) { return whole(m.jump.presses - m.jump.fired); }, 0,
       "Jump presses that did not fire."},
      {"firedAt", standard, [](const Metrics& m) { return whole(m.firedAt); }, 0, "The first jump's frame, or -1.",
       true},
      {"groundJumps", extra, jumpsOfKind<JumpKind::ground>, 0, "Jumps from the ground."},
      {"wallJumpsUsed", extra, jumpsOfKind<JumpKind::wall>, 0, "Jumps from a wall."},
      {"airJumpsUsed", extra, jumpsOfKind<JumpKind::air>, 0, "Jumps in the air."},
      {"fired", extra, pressesWithFate<jump, Fate::fired>, 0, "Jump presses that fired."},
      {"expired", extra, pressesWithFate<jump, Fate::expired>, 0, "Jump presses that outlasted the buffer."},
      {"replaced", extra, pressesWithFate<jump, Fate::replaced>, 0, "Jump presses that a later one replaced."},
      {"released", extra, pressesWithFate<jump, Fate::released>, 0, "Jump presses lost to requireHold."},
      {"dropped", extra, pressesWithFate<jump, Fate::dropped>, 0, "Jump presses lost to a pause or a reset."},
      {"pending", extra, pressesWithFate<jump, Fate::pending>, 0, "Jump presses still waiting at the end."},
      {"meanDelay", extra, meanDelay<jump>, 3, "Mean frames from press to jump, latency included."},
      {"actionPresses", queue, [](const Metrics& m) { return whole(m.action.presses); }, 0,
       "Presses of queue actions."},
      {"actions", queue, [](const Metrics& m) { return wholeIf(m.known.actions, m.action.fired + m.actionsByJump); }, 0,
       "Actions that fired. actions.KEY counts one."},
      {"actionsLost", queue,
       [](const Metrics& m) { return wholeIf(m.known.actions, m.action.presses - m.action.fired); }, 0,
       "Action presses that did not fire."},
      {"actionsExpired", extra, pressesWithFate<action, Fate::expired>, 0,
       "Action presses that outlasted their window."},
      {"actionsDropped", extra, pressesWithFate<action, Fate::dropped>, 0,
       "Action presses lost to a pause, a reset, a full queue or queue.consume."},
      {"actionsPending", extra, pressesWithFate<action, Fate::pending>, 0, "Action presses still waiting at the end."},
      {"meanActionDelay", extra, meanDelay<action>, 3, "Mean frames from press to action, latency included."},
      {"apex", world, ofBody<&BodyMetrics::apex>, 4, "The greatest y of the body's feet."},
      {"airTime", world, ofBody<&BodyMetrics::airTime>, 3, "Seconds in the air."},
      {"distance", world, ofBody<&BodyMetrics::distance>, 4, "The last x minus the start's."},
      {"goalAt", world, ofBody<&BodyMetrics::goalAt>, 0, "The frame on which the body first touched a goal, or -1.",
       true},
      {"hazards", extra, ofBody<&BodyMetrics::hazards>, 0, "Times that a hazard sent the body back."},
      {"lastJumpAt", extra, [](const Metrics& m) { return whole(m.lastJumpAt); }, 0, "The last jump's frame, or -1.",
       true},
      {"lastJumpHeight", extra, ofBody<&BodyMetrics::lastJumpHeight>, 4,
       "How far the last jump rose from its take-off."},
      {"latePresses", jitter, [](const Metrics& m) { return wholeIf(m.known.fates, m.latePresses); }, 0,
       "Presses of jump and of actions that jitter held up for longer than latency."},
      {"solvable", room, ofRoom<&RoomMetrics::solvable>, 0,
       "1 if solve finds a route through the world, 0 if not, and empty if it gives up."},
      {"leeway", room, ofRoom<&RoomMetrics::leeway>, 0, "That route's smallest window, in frames."},
      {"clearRate", room, ofRoom<&RoomMetrics::clearRate>, 3,
       "The share of tries at it that succeed under player.spread."},
      {"goalsMissed", room, ofRoom<&RoomMetrics::goalsMissed>, 0, "Goals that have no route."},
      {"traps", room, ofRoom<&RoomMetrics::traps>, 0,
       "Platforms that can be reached, and from which neither a goal nor a death can."},
      {"fastest", room, ofRoom<&RoomMetrics::fastest>, 0, "Frames of the quickest route found."},
  };
  return columns;
}

double Column::ofOther(const Metrics& metrics) const {
  if (value != nullptr && group == ColumnGroup::room) return value(metrics);
  for (std::size_t i = 0; metrics.byAction && i < metrics.byAction->size(); ++i) {
    if ((*metrics.byAction)[i].first == action) return whole((*metrics.byAction)[i].second);
  }
  return emptyCell;
}

std::vector<std::string> columnNames() {
  std::vector<std::string> names;
  for (const Column& column : columnTable()) names.push_back(column.name);
  return names;
}

const Column& columnNamed(std::string_view name) {
  for (const Column& column : columnTable()) {
    if (column.name == name) return column;
  }
  if (name.starts_with(actionColumnPrefix)) {
    // These columns are kept for good, like the table's rows. There is no lock, since all are named before any thread
    // starts.
    static std::map<std::string, Column> byAction;
    const std::string key = normalKeyName(name.substr(actionColumnPrefix.size()));
    const std::string full = std::string(actionColumnPrefix) + key;
    return byAction
        .try_emplace(key, Column{full, ColumnGroup::extra, nullptr, 0, "Times that this action fired.", false, key})
        .first->second;
  }
  throw BadValue("unknown column " + inQuotes(name) + "; " + suggestName(name, columnNames()));
}

std::optional<double> columnValue(const Column& column, const Metrics& metrics) {
  const double value = column.of(metrics);
  if (std::isnan(value)) return std::nullopt;
  return column.decimals > 0 ? parseNumber(formatRounded(value, column.decimals)) : value;
}

}  // namespace feelsim
