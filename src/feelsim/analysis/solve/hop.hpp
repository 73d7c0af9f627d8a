// One hop of a route, from a resting place to the next, and how much its inputs may be mistimed.
#pragma once

#include <functional>
#include <optional>
#include <unordered_map>

#include "feelsim/analysis/solve/simulator.hpp"

namespace feelsim::solve {

inline constexpr int widestWindow = 60;

/// A change of leeway up to this many frames is noise, and so is one of the clear rate up to this share.
inline constexpr int leewayNoise = 1;
inline constexpr double clearRateNoise = 0.05;

/// How many frames early or late an input may come while the hop still works.
struct TimingWindow {
  int early = 0;
  int late = 0;

  int width() const { return early + late + 1; }
};

/// The inputs that take the body from one platform to the next, or to a goal.
struct Hop {
  SearchNode from;   ///< The state a little before the hop, since its first inputs may come early.
  PadSequence pads;  ///< The input on each frame from `from` to the target.
  int begin = 0;
  int target = 0;
  Point end = {};                              ///< Where the feet are after the last frame.
  double length = 0;                           ///< The length of the body's path from `begin` on.
  std::optional<double> clearRate = {};        ///< Kept once it is measured, which takes long.
  std::vector<TimingWindow> lastWindows = {};  ///< Each input's last estimate, where the next one begins to look.
};

/// A chain of hops. They are shared pointers because the routes to several goals share their first hops.
using Hops = std::vector<std::shared_ptr<const Hop>>;

/// What is held on each frame of these hops, from the spawn on.
PadSequence padsOf(const Hops& hops);

/// Continues `hop`, whose pads so far lead to `node`, with the pad that `padOn` gives for each of the node's frames.
/// Returns the whole hop if it gets to its target before the frame `end`.
std::optional<Hop> playToTarget(Simulator& simulator, Hop hop, SearchNode node, int end,
                                const std::function<PadState(int)>& padOn);

/// Weighs a hop of this many units as the length of a safe walk that a player would as soon take. A landing counts as
/// two units, and each try in a hundred that is lost counts as one and a half.
inline double effortOf(double units, double clearRate) {
  // This is close to the rate's logarithm, which adds up over hops, and has the same last bit on every machine.
  return units + 2 + 150 * (1 - clearRate) / std::sqrt(std::max(clearRate, 0.01));
}

/// One press, release or change of direction. Frames count from `Hop::from`.
struct InputEdge {
  enum class Kind : std::uint8_t { turn, press, release, dash };
  Kind kind = Kind::turn;
  int frame = 0;
  PadState pad;  ///< For a turn, the new direction.
};
using InputEdges = std::vector<InputEdge>;

/// Replays a hop with some of its inputs moved, to measure their timing windows or to improve the hop. It keeps the
/// state before every frame, so a replay starts at the first frame that differs.
class HopReplay {
 public:
  HopReplay(Simulator& simulator, Hop hop);

  const Hop& hop() const { return hop_; }
  const InputEdges& inputs() const { return inputs_; }
  const SearchNode& before(int frame) const { return nodes_[static_cast<std::size_t>(frame)]; }
  int length() const { return static_cast<int>(hop_.pads.size()); }

  /// Returns the indices of the inputs that have a window. These are the hop's own inputs, except for turns on the same
  /// frame as a press.
  const std::vector<std::size_t>& timed() const { return timed_; }

  /// Whether this input is a turn by which the body sets off from a standstill.
  bool setsOff(std::size_t which) const {
    return inputs_[which].kind == InputEdge::Kind::turn && isSettledBefore(inputs_[which].frame);
  }

  /// Moves input `which` by `by` frames in `inputs`, an edited copy of this hop's. A press takes its release and its
  /// turn along.
  void move(InputEdges& inputs, std::size_t which, int by) const;

  /// Whether the body still gets to the target.
  bool works(const InputEdges& inputs);
  bool worksMoved(std::size_t which, int by);

  /// Makes `inputs` the hop's inputs and returns true, if they reach the same target, land with the same steering and
  /// leave the lead-in unchanged.
  bool adopt(const InputEdges& inputs);
  void restore(const PadSequence& pads);

  /// Returns the hop as it now is, with its length.
  Hop finished() const;

  /// Returns the start of the hop that would follow this hop. It has only its lead-in, and no target yet.
  Hop next() const;

  /// Measures the window of input `which` frame by frame, up to a width of `most`.
  TimingWindow window(std::size_t which, int most = widestWindow);

  /// Measures a window like `window`, but within `inputs`, which are this hop's inputs with some moved.
  TimingWindow windowAmong(const InputEdges& inputs, std::size_t which, int most);

  /// Estimates a window in a few trials, by assuming that it has no narrow holes.
  TimingWindow estimate(std::size_t which, int most = widestWindow);

 private:
  struct Ending {
    int length;
    bool isOnTarget;
  };

  bool isSettledBefore(int frame) const { return simulator_->isSettled(before(frame)); }
  void read();
  bool layOut(const InputEdges& inputs);
  std::optional<Ending> play(const InputEdges& inputs);
  bool onlySetsOff(std::size_t which, int by) const;
  int reach(std::size_t which, int direction, int most, int guess);

  Simulator* simulator_;
  Hop hop_;
  std::vector<SearchNode> nodes_;
  InputEdges inputs_;
  std::vector<std::size_t> timed_;
  std::vector<int> passed_;  ///< The platforms that the body is on before the hop ends.
  PadSequence laidOut_;
  int lastInput_ = 0;
  InputEdges moved_;
  /// Whether each set of inputs worked, by its hash. Windows, centring and the clear rate try many of the same.
  std::unordered_map<std::uint64_t, bool> tried_;
};

struct RatedHop {
  Hop hop;
  int leeway = widestWindow;
};

/// Tidies and centres the hops that a search stumbled on, and returns the best with an estimate of its leeway. `hops`
/// must not be empty, and must share one source and target. Leeway beyond `enough` is not measured.
RatedHop draftOf(Simulator& simulator, const std::vector<Hop>& hops, int enough);

/// Turns a draft into the most forgiving hop near it. Extra work is spent to reach a leeway of `wanted`.
RatedHop polish(Simulator& simulator, const Hop& draft, int wanted, int enough);

/// Gives `hop` its clear rate, and returns its leeway up to `most`. That is measured frame by frame, and so finds the
/// narrow holes that an estimate misses.
int verify(Simulator& simulator, Hop& hop, int most);

/// The share of tries that get to the target when each input is aimed at the middle of its window, and is off by a
/// normal error of `spread` frames.
double clearRateOf(HopReplay& trial, double spread);

/// The same share for a single input with a window of this width.
double clearRateOfWindow(int width, double spread);

/// A window of this width loses no tries.
constexpr int safeWindowFor(double spread) { return std::min(widestWindow, 2 * static_cast<int>(4 * spread) + 3); }

}  // namespace feelsim::solve
