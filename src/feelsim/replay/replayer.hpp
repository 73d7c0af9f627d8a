// Plays a moment of a run in a scene again, with one thing changed.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "feelsim/script/run/runner.hpp"

namespace feelsim::replay {

/// A way to come to one of the run's jump presses again. As it starts out, it is the run itself up to that press.
struct Retake {
  Frame press = 0;  ///< This and `begin` are frames of the run.
  Frame begin = 0;  ///< If not 0, the retake starts in the scene that the run was in then.
  Frame lead = 0;  ///< Frames for the scene to wake up, after which `restored` is set and the run goes on from `begin`.
  std::vector<SceneValue> restored = {};
  bool keepsClock = true;
  bool isRough = false;  ///< See `SceneQuestions`.
  Frame tail = 1;        ///< Frames from the press on.

  std::optional<SceneValue> change = {};  ///< Made just before the press.
  int shift = 0;
  bool isPressed = true;
  bool keepsLaterPresses = true;
  bool isWatched = false;

  /// In the retake's own frames.
  Frame pressAt() const { return static_cast<Frame>(std::int64_t{press} + shift) - begin + lead; }
  Frame length() const { return pressAt() + tail; }
};

struct RetakeResult {
  std::optional<Frame> delay;      ///< Of the press's jump.
  std::vector<double> rises;       ///< From the press on: how far the player is above where it was before the press.
  bool isAsPlayed = false;         ///< The player came to the press as in the run.
  std::vector<SceneValue> values;  ///< Just before the press, if the retake is watched.
};

/// Holds the run that is being looked into, and counts the ticks that its retakes cost. All three must outlive it.
class Replayer {
 public:
  Replayer(const Trial& ofTrial, const Outcome& ofOutcome, Runner& runner)
      : trial(ofTrial), outcome(ofOutcome), events(*ofOutcome.scene), runner_(runner) {}

  Frame framesIn(double seconds) const;
  Script scriptOf(const Retake& retake) const;
  std::vector<RetakeResult> play(const std::vector<Retake>& retakes);

  /// By frame, the level's values just before it. It costs one more run.
  std::map<Frame, std::vector<SceneValue>> watch(std::vector<Frame> frames);

  /// The changes that turn a new scene into the one that had `values` on `frame`, `lead` frames after it starts.
  std::vector<SceneValue> changesToReach(const std::vector<SceneValue>& values, Frame frame, Frame lead);

  /// For each lead: whether a player that is put in `place` after it jumps at once. Many games hold a new player still.
  std::vector<bool> jumpsAfter(const std::vector<Frame>& leads, Frame frame, const std::vector<SceneValue>& place);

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
  std::map<std::pair<std::string, Frame>, std::vector<SceneValue>> fresh_;  ///< By scene and lead.
};

}  // namespace feelsim::replay
