// What a picture of a scenario shows, in no format yet.
#pragma once

#include <string>
#include <vector>

#include "feelsim/analysis/explain/timeline.hpp"

namespace feelsim {

/// Part of the axis that all runs share. Frame n of the scenario covers n to n + 1; a run's ticks fall by their time.
struct AxisSpan {
  double from = 0;
  double to = 0;

  double middle() const { return (from + to) / 2; }
};

/// A press, from the middle of the frame that made it to the middle of the frame that ended it.
struct PlotPress {
  double made = 0;
  double arrived = 0;  ///< Where the press reached the rules, after latency.
  double ended = 0;
  Fate fate = Fate::pending;
  JumpKind kind = JumpKind::none;
  std::size_t row = 0;       ///< Presses that wait at the same time have different rows.
  std::string command = {};  ///< In the lane of commands, the command that the press made.
  bool isFateKnown = true;   ///< A game does not tell how it lost a press.
};

enum class LaneKind { contact, interruption, coyote, buffer, key };

/// Says what a stretch of a lane is, such as the action that keeps the character busy.
struct LaneLabel {
  AxisSpan span;
  std::string text;
};

struct PlotLane {
  std::string name;
  LaneKind kind = LaneKind::key;
  std::vector<AxisSpan> spans = {};
  std::vector<PlotPress> presses = {};
  std::size_t rows = 1;
  std::vector<LaneLabel> labels = {};
  std::vector<Point> curve = {};  ///< A game's height after each frame: x on the axis, and y in its own units.

  /// Returns the lowest and highest y of the curve, which must not be empty.
  std::pair<double, double> curveRange() const;
};

struct PlotSample {
  BodySample body;
  Point before;        ///< Where the frame's move began.
  bool reset = false;  ///< The body was reset, so the path does not join this sample to the one before.
  double seconds = 0;  ///< The time since the first frame drawn.
};

struct PlotRun {
  std::string label;
  std::vector<PlotLane> lanes;
  std::vector<PlotSample> samples;  ///< The body's path. Empty without a level.
  std::vector<PathEvent> events;
  Point bodySize;
  std::vector<Point> dashes = {};
};

enum class Tone { hard, fair, easy, unreachable, notReached, miss, trap, intoTrap };

/// A line over the level, with a label at its first point.
struct PlotStroke {
  Tone tone = Tone::easy;
  std::vector<Point> points;
  std::string label;
};

/// Returns the tone in which a timing window of this length is drawn.
constexpr Tone toneOfWindow(double seconds) {
  return seconds < 0.075 ? Tone::hard : seconds < 0.2 ? Tone::fair : Tone::easy;
}

/// A node of a game's level.
struct PlotPlace {
  Box box;
  std::string label;
  bool isGround = false;  ///< Ground gets only a label; any other place gets an outline too.
};

struct Plot {
  std::string title;
  std::vector<std::string> notes;  ///< What is left out, and how to see it.
  std::shared_ptr<const Script> script;
  FrameSpan frames;  ///< The frames that are drawn, both ends included.
  std::vector<PlotRun> runs;
  std::optional<Box> room = {};  ///< If set, the picture shows all of this box and no timeline.
  std::vector<PlotStroke> strokes = {};
  bool isYDown = false;  ///< The level's labels count y downwards, as a game's editor does.
  std::vector<PlotPlace> places = {};
  std::vector<std::vector<Point>> tracks = {};  ///< The paths of the things that move.
  std::vector<IgnoredThings> ignored = {};

  Frame frameCount() const { return frames.to - frames.from + 1; }
  AxisSpan axis() const { return {static_cast<double>(frames.from), frames.to + 1.0}; }

  /// Returns the time from the start of the first frame drawn to the start of `frame`, which may be one past the
  /// script's last.
  double secondsTo(Frame frame) const;

  /// Fills `places` and `tracks` from the survey of a game's level.
  void addSurvey(const SceneEvents& survey);

  void addRun(std::string label, const Trial& trial, const Outcome& outcome);
};

}  // namespace feelsim
