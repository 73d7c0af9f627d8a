// One hop of a route, from a resting place to the next, and how much its inputs may be mistimed.
#pragma once

#include <optional>

#include "feelsim/analysis/solve/stage.hpp"

namespace feelsim::solve {

inline constexpr int widestWindow = 60;

struct Hop {
  Moment from;  ///< A little before the hop, since its first inputs may come early.
  Pads pads;    ///< From there to the target.
  int begin = 0;
  int target = 0;
};

/// A change of the pad. Frames count from `Hop::from`.
struct Input {
  enum class Kind : std::uint8_t { turn, press, release, dash };
  Kind kind = Kind::turn;
  int frame = 0;
  Pad pad;  ///< Of a turn: where it aims.
};
using Inputs = std::vector<Input>;

struct Window {
  int early = 0;
  int late = 0;

  int width() const { return early + late + 1; }
};

/// Plays a hop again with its inputs moved.
class HopTrial {
 public:
  HopTrial(const Stage& stage, Hop hop);

  const Hop& hop() const { return hop_; }
  const Inputs& inputs() const { return inputs_; }
  const Moment& before(int frame) const { return moments_[static_cast<std::size_t>(frame)]; }
  int length() const { return static_cast<int>(hop_.pads.size()); }

  /// The inputs that have a window: the hop's own, less the turns that go with a press.
  const std::vector<std::size_t>& timed() const { return timed_; }

  /// Moves one of `inputs`, which began as this hop's. A press takes its release and its turn along.
  void move(Inputs& inputs, std::size_t which, int by) const;

  /// Whether the body still gets to the target.
  bool works(const Inputs& inputs) { return play(inputs).has_value(); }
  bool worksMoved(std::size_t which, int by);

  /// Makes these the hop's inputs, if they still lead to its very target, steered alike, and leave what came before it
  /// alone.
  bool adopt(const Inputs& inputs);
  void restore(const Pads& pads);

  /// Frame by frame, up to a width of `most`.
  Window window(std::size_t which, int most = widestWindow);

  /// In a few trials, taking it that there are no narrow holes.
  Window estimate(std::size_t which, int most = widestWindow);

 private:
  struct Ending {
    int length;
    bool isOnTarget;
  };

  void read();
  bool layOut(const Inputs& inputs);
  std::optional<Ending> play(const Inputs& inputs);
  int reach(std::size_t which, int direction, int most);

  const Stage* stage_;
  Hop hop_;
  std::vector<Moment> moments_;
  Inputs inputs_;
  std::vector<std::size_t> timed_;
  std::vector<int> passed_;  ///< The stretches that it is on before its end.
  Pads laidOut_;
  int lastInput_ = 0;
  Inputs moved_;
};

}  // namespace feelsim::solve
