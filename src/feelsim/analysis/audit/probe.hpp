// The scripts that an audit sends, and the little that it reads of the answers.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "feelsim/script/run/runner.hpp"

namespace feelsim::audit {

/// The floor and the buttons on one frame of a probe.
struct ProbeFrame {
  bool floor = false;
  bool held = false;
  bool again = false;    ///< The button goes down on this frame though it was down on the last.
  FrameFlags flags = 0;  ///< The frame's flags other than the floor.
  double length = 1;     ///< The time since the frame before, in frames of the usual length.
  int steer = 0;         ///< -1 holds left, and 1 right.
  bool acts = false;     ///< The probe's `action` is held.

  friend bool operator==(const ProbeFrame&, const ProbeFrame&) = default;
};

/// A test script in the form that is easiest to edit: a list of frames, each with a floor and a button. The audit
/// builds probes with the chained calls below, and `script` turns one into what a `Runner` takes.
struct Probe {
  double fps = 60;
  double start = 0;  ///< The time of frame 0.
  std::vector<ProbeFrame> frames = {};
  std::string action = {};  ///< The key of one further action, such as a dash.

  int size() const { return static_cast<int>(frames.size()); }
  const ProbeFrame& at(int frame) const { return frames[static_cast<std::size_t>(frame)]; }
  ProbeFrame& at(int frame) { return frames[static_cast<std::size_t>(frame)]; }

  Probe& ground(int count) { return extend(true, count); }
  Probe& air(int count) { return extend(false, count); }
  Probe& extend(bool floor, int count);

  /// Holds jump down for `count` frames from `first`. Frames outside the script are ignored.
  Probe& hold(int first, int count);

  /// These three work like `hold`, but set flags, hold left or right, and hold the further action's key.
  Probe& mark(int first, int count, FrameFlags flags);
  Probe& steer(int first, int count, int way);
  Probe& act(int first, int count, const std::string& key);

  bool heldThrough(int first, int last) const;
  std::vector<int> presses() const;
  int pressesIn(int first, int last) const;
  Script script() const;

 private:
  std::span<ProbeFrame> stretch(int first, int count);
};

/// A probe together with what the controller did in it.
struct ProbeResult {
  Probe probe;
  std::vector<int> jumps;
  std::vector<bool> sensed;     ///< The ground by frame, as the controller saw it.
  std::vector<double> heights;  ///< The height of the feet after each frame, if the controller tells it.
  std::vector<double> across;   ///< The x position after each frame, if the controller tells it.

  bool grounded(int frame) const { return sensed[static_cast<std::size_t>(frame)]; }

  /// The first frame from `first` on whose sensed ground is `value`, or else the length of the script.
  int next(bool value, int first) const;

  /// Counts the jumps from frame `first` to frame `last`, both included.
  int jumpsIn(int first, int last) const;
  int jumpCount() const { return static_cast<int>(jumps.size()); }

  /// Returns a copy that is cut to its first `frames` frames.
  ProbeResult upTo(int frames) const;
};

/// Hears what the audit is doing, such as "measuring windows at 60 fps", after each batch of scripts.
using PhaseListener = std::function<void(const std::string& phase)>;

/// The audit's only way to the controller, whether that is the built-in rules or a game. It sends probes to the
/// `Runner` in batches, and counts the scripts and frames for the report.
class ControllerUnderTest {
 public:
  ControllerUnderTest(Runner& runner, Settings settings, PhaseListener listener = {})
      : runner_(&runner), settings_(std::move(settings)), listener_(std::move(listener)) {}

  void beginPhase(std::string phase);

  /// Starts the game afresh, after a key has crashed it or has left something behind.
  void restart() { runner_->restart(); }

  std::vector<ProbeResult> observeAll(std::vector<Probe> probes);
  ProbeResult observe(Probe probe);

  /// Plays all the groups in one batch, so that a game can play several at a time, and returns the results by group.
  std::vector<std::vector<ProbeResult>> observeGroups(std::vector<std::vector<Probe>> groups);

  /// Returns what the game said of itself in the last reply that said anything.
  const GameAbout& about() const { return about_; }

  const Settings& settings() const { return settings_; }
  std::int64_t scripts() const { return scripts_; }
  std::int64_t frames() const { return frames_; }

 private:
  Runner* runner_;
  Settings settings_;
  PhaseListener listener_;
  std::string phase_;
  GameAbout about_;
  std::int64_t scripts_ = 0;
  std::int64_t frames_ = 0;
};

/// The fewest frames that last this long.
int framesIn(double seconds, double fps);

/// The most whole frames that fit in a window.
int framesWithin(Duration window, double fps);

using ShowsFault = std::function<bool(const ProbeResult&)>;

/// Cuts a probe down to what it takes to show a fault.
/// Stops when no frame or press can go, or once it has sent `frameBudget` frames.
ProbeResult shrink(ControllerUnderTest& controller, ProbeResult seen, const ShowsFault& showsFault, int frameBudget);

}  // namespace feelsim::audit
