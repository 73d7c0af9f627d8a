// A game's own level as a search sees it: play these inputs from that spot, and say what happened.
#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "feelsim/analysis/search/distance.hpp"
#include "feelsim/replay/route/tape.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim::route {

struct Spot;
using SpotPtr = std::shared_ptr<const Spot>;

/// A moment of some play, from which a search can go on. Its ancestors hold the inputs that lead to it.
struct Spot {
  SpotPtr parent;
  Tape inputs{0};  ///< The inputs since the parent. The root is frame 0, on which nothing is held.
  Frame frame = 0;
  Point feet;
  double stepX = 0;  ///< How far the last frame took the player across.
  bool isRising = false;
  bool isGrounded = false;
  bool isInFlight = false;  ///< The player has been in the air for a while, and no spot has been on the ground since.
  bool isLanding = false;   ///< This is the first spot on the ground after a flight.
  bool isExact = true;      ///< The spot was reached from the start with nothing restored.
  int inputCount = 0;
  double health = 0;
  std::string ground;      ///< The node that the player stands on, or last stood on.
  std::vector<int> facts;  ///< The facts that hold here, as sorted numbers for `LiveLevel::fact`.
  /// The nodes that the player has touched so far, sorted.
  std::shared_ptr<const std::vector<std::string>> touched = std::make_shared<std::vector<std::string>>();
  std::shared_ptr<const std::string> state;

  Buttons held() const { return inputs.back(); }
  bool hasTouched(const std::string& node) const;
  bool hasFact(int fact) const;

  /// Returns the inputs from frame 0 to this spot.
  Tape tape() const;
};

/// Returns the spots from the root to `spot`.
std::vector<SpotPtr> lineageOf(const SpotPtr& spot);

struct Attempt {
  SpotPtr from;
  Tape inputs;                        ///< The inputs, beginning with the frame after `from`.
  bool mayStop = true;                ///< The game may stop early, at the goal or where the level is lost.
  bool saves = true;                  ///< If false, there are spots only at landings and at the end.
  bool isCold = false;                ///< The attempt is played in a fresh engine. It must start from the root.
  std::vector<TrailPoint> puts = {};  ///< Places to put the player. Their frames are indices of `inputs`.
};

enum class Ending : std::uint8_t { none, won, died, left };

/// What came of an attempt. Frames count from the level's start.
struct Play {
  SpotPtr from;
  Tape inputs;
  Ending ending = Ending::none;
  Frame end = 0;               ///< The frame of the ending, or the last one.
  std::vector<SpotPtr> spots;  ///< The spots before the ending.
  std::vector<SceneTouch> touches;
  std::vector<std::optional<Point>> path;  ///< The player's feet for each of `inputs`, up to the ending.
  std::vector<bool> isGrounded;
  /// The game's own report, whose frames count from the spot that was restored.
  std::shared_ptr<const SceneEvents> events;

  /// Returns the inputs from frame 0 to the ending.
  Tape tape() const { return joined(from->tape(), cut(inputs, 0, end - from->frame)); }
  const SpotPtr& lastSpot() const { return spots.empty() ? from : spots.back(); }
};

class LiveLevel {
 public:
  /// `game` must be able to play scenes, and must outlive this object.
  LiveLevel(Runner& game, Scene scene, Settings settings, double fps);

  /// Plays the attempts as one batch, which a game may share among its engines.
  std::vector<Play> play(const std::vector<Attempt>& attempts);
  Play play(const Attempt& attempt) { return std::move(play(std::vector{attempt}).front()); }

  /// Plays the tape from the start in a fresh engine, with nothing restored or stopped, and for half a second beyond
  /// its end. Only such a play proves that a route wins.
  Play playCold(const Tape& tape);

  /// Surveys the level in a fresh engine while the player stands still. Call it first, as it finds the player's size.
  Play survey(Frame frames);

  /// Returns the level's shapes just after that spot. Some may have moved since the start.
  std::vector<SceneShape> shapesAt(const SpotPtr& spot);

  Trial trialOf(Script script) const;

  const SceneValue& fact(int number) const { return facts_[static_cast<std::size_t>(number)]; }
  const SpotPtr& root() const { return root_; }
  const Scene& scene() const { return scene_; }
  double fps() const { return fps_; }
  Frame framesIn(double seconds) const;
  Point bodySize() const { return bodySize_; }
  std::size_t ticks() const { return ticks_; }

  KeyNames keys{"jump", "left", "right"};
  std::vector<std::string> spare;  ///< Things that make no difference, and so need not be restored.
  double lowest = -1e9;            ///< A player below this has fallen out of the level.

 private:
  Trial trialOf(const Attempt& attempt, const Spot& base) const;
  Play playOf(const Attempt& attempt, const Spot& base, const Outcome& outcome);
  void findEnding(Play& play, const Attempt& attempt, Frame offset, const Outcome& outcome) const;
  void addSpots(Play& play, const Spot& base);
  bool isPutBack(const Play& play, std::size_t index) const;
  int numberOf(const SceneValue& fact);

  Runner& game_;
  Scene scene_;
  Settings settings_;
  double fps_;
  SpotPtr root_ = std::make_shared<const Spot>();
  Point bodySize_{16, 16};
  std::size_t ticks_ = 0;
  std::vector<SceneValue> facts_;
  std::map<std::tuple<std::string, std::string, std::string>, int> factNumbers_;
};

/// Returns the frame on which a run reached its goal, unless it died first.
std::optional<Frame> frameOfWin(const SceneEvents& events);

}  // namespace feelsim::route
