// The numbers that sum up a run, and the columns under which `expect` and sweeps know them.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "feelsim/script/input/script.hpp"

namespace feelsim {

struct PressCounts {
  std::int64_t presses = 0;
  std::int64_t fired = 0;
  std::int64_t delayFrames = 0;  ///< The sum of the frames from each raw press to its firing.
  std::array<std::int64_t, 6> byFate{};

  std::int64_t with(Fate fate) const { return byFate[static_cast<std::size_t>(fate)]; }
};

/// What a run can tell beyond its presses and the frames of its jumps. The built-in rules tell everything.
struct Known {
  bool fates = true;  ///< What became of each press, and so which press a jump came from.
  bool kinds = true;  ///< Whether jump kinds are known. If not, each jump's kind is `none`.
  bool actions = true;
};

struct BodyMetrics {
  double apex = 0;
  double airTime = 0;
  double distance = 0;
  std::int64_t goalAt = -1;
  std::int64_t hazards = 0;
  double lastJumpHeight = 0;
};

/// The solver's figures for a room. A figure is empty where the solver gave up, or has no route.
struct RoomMetrics {
  std::optional<double> solvable;
  std::optional<double> leeway;
  std::optional<double> clearRate;
  std::optional<double> goalsMissed = {};
  std::optional<double> traps = {};
  std::optional<double> fastest = {};
};

/// How often each action of a run fired, by name.
using ActionCounts = std::vector<std::pair<std::string, std::int64_t>>;

struct Metrics {
  PressCounts jump;
  PressCounts action;
  std::array<std::int64_t, 5> byKind{};
  std::int64_t bufferedJumps = 0;
  std::int64_t firedAt = -1;
  std::int64_t lastJumpAt = -1;
  std::int64_t latePresses = 0;
  std::int64_t repeats = 0;                      ///< Jumps that `holdToRepeat` made without a press.
  std::int64_t jumplessPresses = 0;              ///< Jump presses that fired as a drop or as an action.
  std::int64_t actionsByJump = 0;                ///< Jump presses that fired as an action.
  std::shared_ptr<const ActionCounts> byAction;  ///< Null without actions, and from the faster paths.
  std::shared_ptr<const RoomMetrics> room;       ///< Set once the run's world has been solved.
  std::uint32_t testsPassed = 0;                 ///< A cell of a suite has only this and `testsFailed`.
  std::uint32_t testsFailed = 0;
  bool hasFrames = true;  ///< False for a room.
  Known known;
  std::optional<BodyMetrics> body;  ///< Set in a world, or by a driver that gives positions.

  std::int64_t jumps() const { return jump.fired + repeats - jumplessPresses; }

  /// Counts a press that was made on `pressedOn` and met its fate on `frame`, at running time `now`.
  void count(const PressReport& report, Frame pressedOn, Frame frame, Instant now) {
    PressCounts& counts = report.press.key == jumpKey ? jump : action;
    ++counts.presses;
    ++counts.byFate[static_cast<std::size_t>(report.fate)];
    if (report.fate != Fate::fired) return;
    ++counts.fired;
    counts.delayFrames += frame - pressedOn;
    if (report.press.key != jumpKey) return;
    if (report.kind == JumpKind::none) {
      ++jumplessPresses;
      return;
    }
    bufferedJumps += report.arrivedAt.frame != now.frame ? 1 : 0;
    countJump(report.kind, frame);
  }

  void countJump(JumpKind kind, Frame frame) {
    ++byKind[static_cast<std::size_t>(kind)];
    if (firedAt < 0) firedAt = frame;
    lastJumpAt = frame;
  }
};

/// `standard` columns are in every sweep, `jitter`, `queue` and `world` ones where a run has those, and the rest on
/// request. A room has the `room` columns and no others.
enum class ColumnGroup { standard, jitter, queue, world, extra, room };

struct Column {
  std::string name;
  ColumnGroup group = ColumnGroup::extra;
  /// Returns NaN where the run has no such number, since an optional is much slower.
  double (*value)(const Metrics&) = nullptr;
  int decimals = 0;
  std::string help;
  bool mayBeNever = false;  ///< The value is a frame, and -1 is the worst result rather than the lowest.
  std::string action = {};  ///< The action that a column such as actions.dodge counts, in place of `value`.

  double of(const Metrics& metrics) const {
    return value != nullptr && metrics.hasFrames ? value(metrics) : ofOther(metrics);
  }
  double ofOther(const Metrics& metrics) const;
};

const std::vector<Column>& columnTable();
std::vector<std::string> columnNames();

inline constexpr std::string_view actionColumnPrefix = "actions.";

/// A row of the table, or one action's column. Throws `BadValue` with a suggestion.
const Column& columnNamed(std::string_view name);

/// The value rounded as it is printed, so that what a user reads is what gets compared.
std::optional<double> columnValue(const Column& column, const Metrics& metrics);

}  // namespace feelsim
