// A game's own level, in which a script is played with all of the game's code running.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "feelsim/script/input/script.hpp"

namespace feelsim {

/// What a value belongs to. `variable` and `setting` belong to the player, its children or an autoload; a setting is a
/// variable that the editor shows. `place` is the player's position or velocity, and `level` is everything else.
enum class ValueKind : std::uint8_t { level, place, variable, setting };

/// A property of one of the game's nodes, just before a frame: as it was read, or as it is to be set.
struct SceneValue {
  Frame frame = 0;
  std::string node;  ///< The node's path, or empty for the player.
  std::string property;
  std::string value;  ///< The value as JSON.
  ValueKind kind = ValueKind::level;

  bool isSameProperty(const SceneValue& other) const { return node == other.node && property == other.property; }
};

/// Something that the engine was told, which only the engine understands.
struct RecordedEvent {
  Frame frame = 0;
  std::string json;
};

/// What `record` keeps beside the frames, to replay them exactly and to check that the replay matches.
struct RecordedPlay {
  std::string engine;
  std::string game;  ///< A stamp of the game's scripts and scenes.
  std::vector<Frame> marks;
  std::vector<RecordedEvent> events;
  std::vector<std::optional<Point>> seen;  ///< By frame: the player's feet, if there was a player.
};

/// A place on a route, with the frame after which the player was there.
struct TrailPoint {
  Frame frame = 0;
  Point feet;
};

/// Where a route went when it was saved, so that it can be followed after the game has changed. A step is either a
/// stay on some ground, or the taking of a thing.
struct TrailStep {
  std::string node;
  bool isTaken = false;
  TrailPoint from;
  TrailPoint to = {};  ///< Where a stay ended.
};

struct Scene {
  std::string path;
  std::string goal = {};  ///< `goal` and `hazard` are JSON lists of conditions, or empty.
  std::string hazard = {};
  std::int64_t seed = 0;
  std::int64_t clock = 0;  ///< The frames that the game is told went before frame 0.
  std::vector<SceneValue> changes = {};
  std::shared_ptr<const RecordedPlay> recorded = {};
  std::vector<TrailStep> trail = {};
};

/// A scene as `solve` and `check` take it: something to find a way through.
struct SceneRoom {
  Scene scene;
  std::string routeFile;          ///< The route file's path, or empty if no route is kept.
  std::vector<std::string> keys;  ///< The keys that a search may press, or empty to let it choose.
  std::string whereGoal;          ///< The place in the file to name in a message that asks for a goal.

  bool hasGoal() const { return !scene.goal.empty() && scene.goal != "[]"; }
};

}  // namespace feelsim
