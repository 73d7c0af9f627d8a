// What is asked of a run in a scene beyond playing it, and what such a run tells beyond jumps and positions.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "feelsim/script/input/scene.hpp"

namespace feelsim {

struct SceneQuestions {
  std::vector<Frame> watch = {};     ///< The level's values are read just before each of these frames.
  std::optional<Frame> survey = {};  ///< Shapes are read on the first frame from here on that has a player.
  bool isExperiment = false;         ///< Not the user's own script, so a missing node or another path is no surprise.
  bool isRough = false;              ///< The answer only picks what to try next, so a used engine will do.

  // The fields below serve a search. A driver may ignore any of them except `restore`, which it gets only if it gave
  // the state.
  Frame saveEvery = 0;                              ///< Asks for moments about this far apart, and for touches.
  std::shared_ptr<const std::string> restore = {};  ///< A saved state to start from, whose frame becomes frame 0.
  std::vector<std::string> spare = {};              ///< Nodes that `restore` need not bring back.
  std::optional<double> stopBelow = {};             ///< The run may stop below this height, or at a goal or a death.
  std::vector<TrailPoint> puts = {};  ///< The player is put at each point, at rest, just before its frame.
  std::string map = {};               ///< JSON that, with `survey`, asks Godot for a Tiled map.

  bool isOfSearch() const { return isRough && saveEvery > 0; }
};

/// One outline of a survey.
struct SceneShape {
  Role role = Role::empty;  ///< `empty` for an area with no known purpose.
  std::string node;
  std::string kind;  ///< The same for all copies of one thing.
  Box box;
  std::vector<Shape> pieces;
  bool isInert = false;  ///< Nothing in the game listens to it.
};

/// The way that the middle of a node went after the survey.
struct SceneTrack {
  std::string node;
  std::vector<Point> points;
};

/// The level after one frame.
struct SceneMoment {
  Frame frame = 0;
  std::shared_ptr<const std::string> state;  ///< Null if the state could not be saved.
  std::vector<SceneValue> facts;             ///< What has been freed, hidden or switched since the start.
  double health = 0;
  std::string ground;  ///< The node that the player stands on.
};

struct SceneTouch {
  Frame frame = 0;
  std::string node;
};

/// The game's time in one scene. A reload begins another visit.
struct SceneVisit {
  Frame frame = 0;
  std::string path;
};

/// How a death was detected. Every sign but `hazard` is a guess.
enum class DeathSign : std::uint8_t { hazard, freed, reloaded, putBack, fellOut };

struct Death {
  Frame frame = 0;
  DeathSign sign = DeathSign::hazard;
};

struct SceneEvents {
  std::vector<std::optional<Point>> seen;  ///< By frame: the player's feet, if there was a player.
  std::vector<bool> isInPlay;              ///< By frame: there was a player, and the game was not paused.
  std::vector<SceneVisit> visits;
  std::vector<Frame> taps;  ///< Frames where jump went down and up between two ticks, which a script cannot say.
  std::vector<Frame> goals;
  std::vector<Frame> hazards;
  std::optional<double> bottom;  ///< The level's bottom, if the run ends in a fall.
  std::optional<Frame> quitOn;
  std::vector<SceneValue> values;
  std::shared_ptr<const Level> level;
  std::vector<SceneShape> shapes;
  std::vector<SceneTrack> tracks;
  std::vector<SceneMoment> moments;
  std::vector<SceneTouch> touches;
  std::vector<std::string> keys;   ///< The game's actions.
  std::optional<Frame> stoppedOn;  ///< The last frame that was played, if `stopBelow` ended the run.
  std::string map;
  double mapTileSize = 1;

  // `addSceneEvents` works out the last two fields from the others.
  std::vector<Death> deaths;
  std::optional<Frame> partsOn;  ///< The first frame on which the player is not where the recording has it.

  const SceneVisit& visitAt(Frame frame) const {
    std::size_t index = 0;
    while (index + 1 < visits.size() && visits[index + 1].frame <= frame) ++index;
    return visits[index];
  }
};

/// Returns the first frame on which two paths differ, among the frames that both have.
std::optional<Frame> firstParting(const std::vector<std::optional<Point>>& a,
                                  const std::vector<std::optional<Point>>& b);

/// Whether a step between two frames is too long to be a move. `before` is the length of the previous step.
bool isTeleport(Point from, Point to, double before, double bodyHeight);

/// Formats a place as "(12.5, 40)", with y down as a game's editor shows it, or as "nowhere".
std::string editorPlace(const std::optional<Point>& feet, int decimals);

struct Outcome;
struct Trial;

/// Adds the deaths, the goal and the parting to an outcome that has its positions, and attaches `events` to it.
void addSceneEvents(Outcome& outcome, const Trial& trial, SceneEvents events);

}  // namespace feelsim
