// Looks for ways from some resting places to others, those with the fewest inputs first.
//
// Holding the same keys costs nothing, so each choice is followed until it meets a cell that has seen it before. No
// state is kept for such a run; it is played again when its turn comes to branch.
#pragma once

#include <deque>
#include <map>

#include "feelsim/analysis/solve/cell_table.hpp"
#include "feelsim/analysis/solve/choices.hpp"

namespace feelsim::solve {

/// Unlike ways from one source to one target, the simplest first.
struct Ways {
  int source = 0;
  int target = 0;
  int steer = 0;  ///< As they land.
  std::vector<Pads> pads;
};

/// How the body was steered as it came to rest on a target, a bit for each way. What it can do next depends on that.
using Steerings = std::uint8_t;
inline constexpr Steerings everySteering = 7;
constexpr Steerings steeringOf(int steer) { return static_cast<Steerings>(1U << static_cast<unsigned>(steer + 1)); }

/// The highest that the feet have been in each small patch of the level.
using Footprints = std::unordered_map<std::uint64_t, Point>;

class Explorer {
 public:
  /// One that is `wide` goes on over ground that is reached already, and keeps footprints. Another ends there,
  /// looks for other steerings too, and tries every plain jump from its source. `reached` is by target, and may change
  /// between calls.
  Explorer(const Course& course, Resolution resolution, bool wide, const std::vector<Steerings>& reached);
  Explorer(const Explorer&) = delete;
  Explorer& operator=(const Explorer&) = delete;

  /// Sources are numbered from 0 in this order.
  void addSource(const Moment& from);
  std::size_t sourceCount() const { return sources_.size(); }

  /// Goes on until it has seen about this many more cells.
  void explore(std::size_t moreCells);
  std::vector<Ways> takeWays();

  bool isExhausted() const { return waitingCount_ == 0; }
  std::size_t cells() const { return table_.size(); }
  const Footprints& footprints() const { return footprints_; }

 private:
  /// One choice and the frames for which it is kept.
  struct Run {
    std::uint32_t parent = 0;  ///< Or the source, at depth 0.
    std::uint16_t branchesAt = 0;
    std::uint16_t length = 0;
    std::uint16_t depth = 0;
    Pad pad;
  };

  struct Cursor {
    std::uint32_t run;
    int age;
    Moment moment;
  };

  Pad padOn(const Run& run, const Moment& moment, int age) const;
  const Moment& replay(std::uint32_t id, int age);
  void branch(std::uint32_t id);
  void follow(Run run, Moment moment, std::uint64_t lastCell, bool toTheEnd);
  void wait(const Run& run);
  void noteLanding(Run run, int target, int steer);
  void noteFootprint(Point feet);
  Pads padsOf(const Run& last);
  int sourceOf(Run run) const;

  Stage stage_;
  Choices choices_;
  int stride_;
  bool wide_;
  const std::vector<Steerings>* reached_;
  std::vector<Moment> sources_;
  std::deque<Run> runs_;
  std::vector<std::deque<std::uint32_t>> waiting_;  ///< By depth.
  std::size_t waitingCount_ = 0;
  std::deque<Cursor> cursors_;  ///< By depth. Runs wait in the order of their parents, so these seldom go back.
  CellTable table_;
  Footprints footprints_;

  struct Landings {
    int leastDepth = 0;
    std::map<std::pair<int, std::uint64_t>, std::vector<Run>> alike;  ///< By depth and sequence of pads.
  };
  std::map<std::tuple<int, int, int>, Landings> landings_;  ///< By source, target and steering.
};

}  // namespace feelsim::solve
