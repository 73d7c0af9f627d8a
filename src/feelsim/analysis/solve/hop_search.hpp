// Looks for ways from some resting places to others, those with the fewest inputs first.
//
// Holding the same keys costs nothing, so each move is followed until it meets a cell that has seen it before. No
// state is kept for such a run; it is played again when its turn comes to branch.
#pragma once

#include <deque>
#include <map>

#include "feelsim/analysis/search/visited_table.hpp"
#include "feelsim/analysis/solve/hop.hpp"
#include "feelsim/analysis/solve/move_generator.hpp"

namespace feelsim::solve {

/// The coarsest lockout cell is two hours. No duration is over an hour, so it only tells whether a lockout is running.
inline constexpr std::array<Resolution, 4> resolutions{
    {{1 / 15.0, 2, 4, 7'200}, {1 / 30.0, 4, 2, 0.5}, {0, 8, 1, 0.25}, {0, 16, 0.5, 0.125}}};
constexpr Resolution coarsestResolution() { return resolutions.front(); }

/// How far the coarse search from one platform goes.
inline constexpr std::size_t statesFromOnePlatform = 2'500;

/// A sequence of pads as the number of frames for which each is held. A large room has very many of these.
using PadRuns = std::vector<std::pair<PadState, int>>;

/// Different input sequences that lead from one source to one target, the simplest first.
struct HopCandidates {
  int source = 0;
  int target = 0;
  int steer = 0;  ///< The direction that is held on landing.
  std::vector<PadRuns> pads;
  double length = 1e300;  ///< The length of the shortest of their paths.
};

/// Returns the candidates as hops that begin with `opening`, which must lead to their source.
std::vector<Hop> hopsOf(const Hop& opening, const HopCandidates& candidates);

/// How the body was steered as it came to rest on a target, a bit for each way. What it can do next depends on that.
using SteerMask = std::uint8_t;
inline constexpr SteerMask everySteering = 7;
constexpr SteerMask steeringOf(int steer) { return static_cast<SteerMask>(1U << static_cast<unsigned>(steer + 1)); }

/// The highest that the feet have been in each small patch of the level.
using Footprints = std::unordered_map<std::uint64_t, Point>;

/// A breadth-first search for hops from some platforms to others. Its depth is the number of input changes, so the
/// simplest hops are found first. With air moves, a narrow search tries the jumps and dashes that keep the direction
/// ahead of their turn, since a long hop takes several and would be out of its budget. It can be stopped, given more
/// sources and resumed.
class HopSearch {
 public:
  /// A `wide` search goes on over ground that is already reached, and keeps footprints. A narrow search stops at such
  /// ground, also looks for landings with other steerings, and tries every plain jump from its source. `reached` holds
  /// the known steerings of each target, and may change between calls.
  HopSearch(const SearchProblem& problem, Resolution resolution, bool wide, const std::vector<SteerMask>& reached);
  HopSearch(const HopSearch&) = delete;
  HopSearch& operator=(const HopSearch&) = delete;

  /// Adds a state to search from. Sources are numbered from 0 in the order in which they are added.
  void addSource(const SearchNode& from);
  std::size_t sourceCount() const { return sources_.size(); }

  /// Continues the search until it has seen about `moreCells` new cells.
  void explore(std::size_t moreCells);
  std::vector<HopCandidates> takeCandidates();

  /// Returns the quickest hop found so far to each target. The search must have only one source.
  std::map<int, PadSequence> quickestHops();

  /// Whether some run met a hazard or fell out of the level.
  bool sawDeath() const { return sawDeath_; }

  bool isExhausted() const { return waiting_.empty(); }

  /// Whether a timer outlasted the longest run, so that what lies beyond it was not seen.
  bool gaveUpWaiting() const { return gaveUpWaiting_; }
  std::size_t cells() const { return table_.size(); }
  const Footprints& footprints() const { return footprints_; }

 private:
  /// One move and the frames for which it is kept.
  struct Run {
    std::uint32_t parent = 0;  ///< The run that this branches from, or at depth 0 the source's number.
    std::uint16_t branchesAt = 0;
    std::uint16_t length = 0;
    std::uint16_t depth = 0;
    PadState pad;
  };

  struct Cursor {
    std::uint32_t run;
    int age;
    SearchNode node;
  };

  PadState padOn(const Run& run, const SearchNode& node, int age) const;
  const SearchNode& replay(std::uint32_t id, int age);
  void branch(std::uint32_t id, bool onlyOnward);
  void follow(Run run, SearchNode node, std::uint64_t lastCell, bool toTheEnd);
  bool isWanted(int target, int steer) const;
  bool meetGoal(const Run& run, const SearchNode& node, int goal, bool isNew);
  bool meetPlatform(const Run& run, const SearchNode& node);
  bool isWorthWaiting(const SearchNode& node, int framesInCell) const;
  void wait(const Run& run);
  void noteLanding(Run run, int target, int steer, int frame);
  void noteFootprint(Point feet);
  std::pair<PadSequence, double> padsAndLengthOf(const Run& last);
  int sourceOf(Run run) const;

  Simulator simulator_;
  MoveGenerator moves_;
  int stride_;
  bool wide_;
  bool triesOnwardFirst_;
  const std::vector<SteerMask>* reached_;
  std::vector<SearchNode> sources_;
  std::deque<Run> runs_;
  /// The runs that have yet to branch, by their turn and by whether they only go onward on that turn.
  std::map<std::pair<int, bool>, std::deque<std::uint32_t>> waiting_;
  /// The last replayed state at each depth. Runs wait in their parents' order, so it seldom rewinds.
  std::deque<Cursor> cursors_;
  bool gaveUpWaiting_ = false;
  bool sawDeath_ = false;
  std::map<int, std::pair<int, Run>> quickest_;  ///< The arrival frame and run of each target's quickest hop.
  VisitedTable table_;
  Footprints footprints_;

  struct Landings {
    int leastDepth = 0;
    std::map<std::pair<int, std::uint64_t>, std::vector<Run>> alike;  ///< Runs by depth and sequence of pads.
  };
  std::map<std::tuple<int, int, int>, Landings> landings_;  ///< By source, target and steering.
};

}  // namespace feelsim::solve
