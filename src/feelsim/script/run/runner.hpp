// A Runner takes a whole script and says what happened. Everything that is printed is read from its Outcome.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "feelsim/script/run/command_events.hpp"
#include "feelsim/script/run/metrics.hpp"
#include "feelsim/script/run/move_events.hpp"
#include "feelsim/script/run/scene_events.hpp"
#include "feelsim/script/scenario.hpp"
#include "feelsim/world/body.hpp"

namespace feelsim {

/// One run, ready to simulate.
struct Trial {
  std::shared_ptr<const Script> script;  ///< The script after `retime`.
  Settings settings;
  Frame firstFrame = 0;  ///< For a part of a longer play, the number that sentences give its frame 0.
  SceneQuestions questions = {};
};

Trial makeTrial(const Scenario& scenario, const Settings& settings);

struct JumpEvent {
  Frame frame = 0;
  JumpKind kind = JumpKind::none;
};

struct ActionEvent {
  Frame frame = 0;
  Key key = 0;
};

/// The body after a frame's move.
struct BodySample {
  Point position;
  Point velocity;
  Animation state = Animation::idle;
};

enum class PathEventKind : std::uint8_t { takeoff, apex, land, goal, hazard, end };

struct PathEvent {
  Frame frame = 0;
  PathEventKind kind = PathEventKind::end;
  Point at;
  bool byJump = false;  ///< Whether a take-off was a jump, and not a step off an edge.
};

struct DashEvent {
  Frame frame = 0;
  Point at;
};

/// A number in the game that `game.NAME` can set, with the game's own value.
struct GameExport {
  std::string name;
  double value = 0;
  std::optional<bool> isCount = {};
};

/// What a driver says of itself.
struct GameAbout {
  std::string engine;
  std::string player;
  std::optional<double> tickRate;
  std::vector<std::string> warnings;
  std::optional<Point> size = {};  ///< The player's width and height.
  std::optional<SlopeSpeed> slopeSpeed = {};
  bool playsScenes = false;
  std::vector<GameExport> exports = {};
  std::vector<std::string> keys = {};  ///< Its actions besides jump, left and right.
};

struct Outcome {
  Keys marked;                        ///< The keys whose presses count: jump and the queue actions.
  std::vector<PressOutcome> presses;  ///< By `PressId`. Only those of marked keys mean anything.
  std::vector<JumpEvent> jumps;
  std::vector<ActionEvent> actions;
  std::vector<FrameFlags> flags;        ///< By frame, as the rules saw them: `busy` includes an action's own.
  std::vector<HeldChange> heldChanges;  ///< As the rules saw them, after latency.
  Metrics metrics;                      ///< `metrics.known` says how much of this outcome a driver has told.
  std::vector<BodySample> bodies;       ///< By frame, in a world or from a driver that gives positions.
  std::vector<PathEvent> path;
  std::vector<DashEvent> dashes;
  GameAbout about;
  CommandEvents commands;  ///< `presses` also has an entry, at its end, for each of `commands.unpressed`.
  MoveEvents moves;
  std::shared_ptr<const SceneEvents> scene;  ///< Set for a script with a scene.
  bool isAsLogged = false;                   ///< Read from a log, so nothing can be tried again.

  /// Returns the outcome of a press of a marked key, or of a dash that skips the queue.
  const PressOutcome& press(PressId id) const {
    const auto dash = moves.unqueuedDashes.find(id);
    return dash == moves.unqueuedDashes.end() ? presses[id] : dash->second;
  }
  bool isLostDash(PressId id) const {
    return moves.unqueuedDashes.contains(id) && press(id).report.fate != Fate::fired;
  }
};

/// Returns how often each action fired, by name. `fired` has a count for each key. An action that the settings list and
/// the script never presses has 0.
std::shared_ptr<const ActionCounts> actionCounts(const Script& script, const Settings& settings, const Keys& marked,
                                                 const std::vector<std::int64_t>& fired);

class Runner {
 public:
  virtual ~Runner() = default;
  virtual Outcome run(const Trial& trial) = 0;

  /// An outcome for each trial, in order. Much faster than `run` in a loop where the rules are another program's.
  virtual std::vector<Outcome> runAll(const std::vector<Trial>& trials);

  /// Ends the other program, if there is one, even after a failure, so that the next trial starts it afresh.
  virtual void restart() {}
};

/// The built-in rules, frame by frame.
class RulesRunner : public Runner {
 public:
  Outcome run(const Trial& trial) override;
};

std::string_view nameOf(Fate fate);
std::string_view nameOf(JumpKind kind);

/// Names the kind of a jump that did happen, or returns "unknown" where a driver has not told the kind.
std::string_view kindOfJump(JumpKind kind);
std::string_view nameOf(PathEventKind kind);

}  // namespace feelsim
