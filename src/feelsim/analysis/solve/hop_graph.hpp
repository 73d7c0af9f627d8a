// The hops that are known in a room, as a graph that grows while it is searched.
//
// Finding and rating hops is most of the solver's work. The graph keeps that work, so that it serves every goal, every
// search for a better path, and every entrance that shares the graph.
#pragma once

#include <atomic>

#include "feelsim/analysis/solve/hop.hpp"
#include "feelsim/analysis/solve/hop_search.hpp"

namespace feelsim::solve {

struct Arrival;

/// An edge of the graph: the ways that were found from one arrival to one target, landing with one steering.
struct Link {
  Arrival* from = nullptr;
  HopCandidates candidates;

  // Most links are never taken, so a link is rated in steps, each when a search is about to take it.
  std::unique_ptr<Hop> draft = {};
  int hope = widestWindow;  ///< The most leeway that a further step is likely to give.
  std::shared_ptr<Hop> hop = {};
  int leeway = 0;
  int ratedFor = 0;       ///< The leeway that the polishing of `hop` tried to reach.
  double likelyRate = 1;  ///< The clear rate that `leeway` allows at best.

  bool needsOwnArrival = false;  ///< The hops of a stand-in turned out harder from where this link ends.

  /// Whether another rating would add nothing for a path whose leeway so far is `wanted`.
  bool isRatedFor(int wanted) const { return hop && (leeway >= wanted || ratedFor >= wanted); }
  double clearRate() const { return hop ? hop->clearRate.value_or(likelyRate) : 1; }
};

/// A node of the graph: the body as it spawns or comes to rest on a platform. It also stands in for other arrivals that
/// are near it and steered alike.
struct Arrival {
  std::shared_ptr<const Hop> hop;  ///< The hop that led here, or null at a start.
  Hop next;                        ///< The opening that hops from here share.
  SearchNode node;
  std::deque<Link> links = {};
  bool isExplored = false;
  bool hadSecondLook = false;
};

/// Holds the arrivals and links of a room under one set of settings. Threads may explore different arrivals and rate
/// different links at once; nothing else is thread-safe.
class HopGraph {
 public:
  explicit HopGraph(const SearchProblem& problem);

  /// Adds the start of `entrance`, which must have the graph's goals. Returns null if the body dies before any input
  /// can reach it.
  Arrival* addStart(const SearchProblem& entrance);

  /// Returns the arrival that a rated link leads to, and adds one if there is none. Unless it must be exact, one that
  /// is near may stand in.
  Arrival& arrivalAfter(const Link& link, bool isExact);
  bool hasArrival(int platform, int steer) const { return byLanding_.contains({platform, steer}); }

  /// Searches for the links of an arrival, unless that was already done.
  void explore(Arrival& from);

  /// Searches much further for links to the targets that `unwanted` does not mark.
  void lookAgain(Arrival& from, const std::vector<SteerMask>& unwanted);

  /// Takes the link's rating one step further: to a draft, or from that to a polished hop. See `polish`.
  void rate(Link& link, int wanted, int enough) const;

  /// Gives the link its first candidate as it is, for a search that needs no leeway.
  void takeAsItIs(Link& link);

  /// Verifies a rated link. Returns whether it is worse than it seemed.
  bool measure(Link& link) const;

  /// The states that all the calls of `explore` have seen.
  std::size_t states() const { return states_; }

 private:
  void addLinks(Arrival& from, const std::vector<SteerMask>& unwanted, std::size_t budget);

  const SearchProblem& problem_;
  Simulator simulator_;
  std::deque<Arrival> arrivals_;
  std::multimap<std::pair<int, int>, Arrival*> byLanding_;  ///< By platform and steering.
  std::atomic<std::size_t> states_ = 0;
};

}  // namespace feelsim::solve
