// Plays a moment of a run in a scene again, with one thing changed.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "feelsim/script/run/runner.hpp"

namespace feelsim::replay {

/// A replay that leads to one of the run's jump presses. By default it is the run itself, up to that press.
struct Retake {
  Frame press = 0;  ///< The press's frame. This and `begin` count frames of the original run.
  /// The frame to start from. If it is not 0, the retake starts in the scene that the run was in then.
  Frame begin = 0;
  /// The frames that the scene gets to wake up. Then `restored` is set, and the run goes on from `begin`.
  Frame lead = 0;
  std::vector<SceneValue> restored = {};
  bool keepsClock = true;
  bool isRough = false;  ///< See `SceneQuestions`.
  Frame tail = 1;        ///< The number of frames to play from the press on.

  std::optional<SceneValue> change = {};  ///< A change that is made just before the press.
  int shift = 0;
  bool isPressed = true;
  bool keepsLaterPresses = true;
  bool isWatched = false;

  /// Returns the frame of the press, counted from the retake's start.
  Frame pressAt() const { return static_cast<Frame>(std::int64_t{press} + shift) - begin + lead; }
  Frame length() const { return pressAt() + tail; }
};

struct RetakeResult {
  std::optional<Frame> delay;  ///< The frames from the press to its jump, or empty if it was lost.
  /// The player's height on each frame from the press on, above where it was before the press.
  std::vector<double> rises;
  bool isAsPlayed = false;         ///< The player came to the press as in the run.
  std::vector<SceneValue> values;  ///< The level's values just before the press, if the retake is watched.
};

/// Plays retakes of one run, and counts the ticks that they cost. The trial, the outcome and the runner must outlive
/// it.
class Replayer {
 public:
  Replayer(const Trial& ofTrial, const Outcome& ofOutcome, Runner& runner)
      : trial(ofTrial), outcome(ofOutcome), events(*ofOutcome.scene), runner_(runner) {}

  Frame framesIn(double seconds) const;
  Script scriptOf(const Retake& retake) const;
  std::vector<RetakeResult> play(const std::vector<Retake>& retakes);

  /// Returns the level's values just before each of these frames. This costs one more run.
  std::map<Frame, std::vector<SceneValue>> watch(std::vector<Frame> frames);

  /// The changes that turn a new scene into the one that had `values` on `frame`, `lead` frames after it starts.
  std::vector<SceneValue> changesToReach(const std::vector<SceneValue>& values, Frame frame, Frame lead);

  /// Returns, for each lead, whether a player that is put in `place` after that many frames can jump at once. Many
  /// games hold a new player still.
  std::vector<bool> jumpsAfter(const std::vector<Frame>& leads, Frame frame, const std::vector<SceneValue>& place);

  /// Returns the ticks charged for a retake: its length, plus the cost of a restart or of a fresh engine.
  static double costOf(const Retake& retake) { return retake.length() + (retake.isRough ? 100 : 2'000); }

  const Trial& trial;
  const Outcome& outcome;
  const SceneEvents& events;
  double ticksSpent = 0;

 private:
  Scene sceneAt(Frame frame) const { return {events.visitAt(frame).path, "", "", trial.script->scene->seed}; }
  Trial experiment(Script script, bool isRough) const;
  RetakeResult judge(const Retake& retake, const Trial& played, const Outcome& result) const;

  Runner& runner_;
  /// The values of a newly started scene, by its path and the lead.
  std::map<std::pair<std::string, Frame>, std::vector<SceneValue>> fresh_;
};

}  // namespace feelsim::replay
