// Every frame that was played, with snapshots from which any of them can be reached again.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "feelsim/script/run/runner.hpp"
#include "feelsim/sim/step.hpp"

namespace feelsim::web {

/// The settings and the level that frames are played under.
struct Setup {
  Setup(Assignments ofLayers, const KeyNames& names, std::shared_ptr<const Level> ofLevel, double fps);

  Assignments layers;
  Settings settings;
  std::shared_ptr<const Level> level;
  SimConfig config;
  std::string values;  ///< The layers as a settings file. Two setups that have the same text play alike.
};

std::shared_ptr<const Level> startingAt(Level level, Point start);

struct PlayedInput {
  double time = 0;
  FrameFlags flags = 0;
  Keys held;
  SteeringStrength strength;
};

struct PlayedFrame {
  PlayedInput input;
  PressId firstPress = 0;  ///< The frame's presses run from this id up to the next frame's `firstPress`.
  BodySample body;
  Decision decision;
  FrameFlags seen = 0;  ///< The flags as the rules saw them.
  bool inCoyoteTime = false;
  bool isWaiting = false;  ///< A press is in the buffer or the queue.
  bool isCalm = false;     ///< After it, no press is under way and the character is free.
  bool hazard = false;
  bool goal = false;

  /// Whether the character stands with no key down and nothing under way, as at the start of a scenario.
  bool isStill() const {
    return isCalm && input.held == Keys{} && (seen & flag::grounded) != 0 && body.state == Animation::idle;
  }
};

struct PlayedPress {
  Frame frame = 0;
  Key key = jumpKey;
  bool counts = false;  ///< The press reaches the rules, which a steering press does not.
  Fate fate = Fate::pending;
  Frame endedOn = 0;

  /// Whether the press was lost. A button other than jump that is `replaced` has become part of a command instead.
  bool isLost() const {
    return fate != Fate::pending && fate != Fate::fired && (key == jumpKey || fate != Fate::replaced);
  }
};

/// The state before a frame.
struct Snapshot {
  Frame frame = 0;
  Frame origin = 0;    ///< The last frame that began from a new state. Times and frame numbers count from it.
  bool isTake = true;  ///< No setting has changed since `origin`, so a scenario can replay the frames.
  std::shared_ptr<const Setup> setup;
  SimState<> state;
};

class History {
 public:
  History(KeyNames names, double fps, const std::shared_ptr<const Setup>& setup);

  /// Makes the next frame start a take, from a new state.
  void beginTake(std::shared_ptr<const Setup> setup);

  /// Changes the setup from the next frame on, and keeps the present state, which no scenario can start from.
  void changeSetup(std::shared_ptr<const Setup> setup);

  void play(const PlayedInput& input, const std::vector<Key>& presses);

  /// Forgets `frame` and all after it.
  void cutAt(Frame frame);

  Frame size() const { return static_cast<Frame>(frames_.size()); }
  const PlayedFrame& operator[](Frame frame) const { return frames_[frame]; }
  const std::deque<PlayedPress>& presses() const { return presses_; }
  const std::deque<ActionEvent>& actions() const { return actions_; }
  PressId firstPressOf(Frame frame) const;
  const KeyNames& names() const { return names_; }
  double fps() const { return fps_; }

  /// The state before the next frame.
  const Snapshot& now() const { return now_; }

  /// The time of the next frame, if it comes at the usual rate.
  double nextTime() const;

  /// Returns the last snapshot at or before `frame`, which has that frame's origin and setup.
  const Snapshot& snapshotFor(Frame frame) const;
  SimState<> stateBefore(Frame frame) const;

  /// Returns the end of the frames that share the origin of `frame`. With `asTake`, a change of setting ends them too.
  Frame endOfStretch(Frame frame, bool asTake) const;

  /// Returns the frames from `begin` to before `end` as a script, in the level of the first. Presses keep their order.
  Script script(Frame begin, Frame end) const;

  /// Steps `state` by the input of a frame that was played.
  template <class Sink = IgnoreEvents>
  FrameResult replay(Frame frame, const SimConfig& config, SimState<>& state, Sink&& sink = {}) const {
    std::vector<Press> used;
    for (PressId id = firstPressOf(frame), end = firstPressOf(frame + 1); id < end; ++id) {
      if (config.keys->used.has(presses_[id].key)) used.push_back({presses_[id].key, id});
    }
    const PlayedInput& input = frames_[frame].input;
    return step(config, state, {input.time, input.flags, input.held, used, input.strength}, sink);
  }

 private:
  void keepSnapshot();
  std::deque<Snapshot>::const_iterator snapshotAfter(Frame frame) const;

  KeyNames names_;
  double fps_;
  // These are deques, so that no frame pays for moving all the others.
  std::deque<PlayedFrame> frames_;
  std::deque<PlayedPress> presses_;
  std::deque<ActionEvent> actions_;
  std::deque<Snapshot> snapshots_;
  Snapshot now_;
  std::vector<PressId> underWay_;
};

}  // namespace feelsim::web
