// Turns paths of the hop graph into chains of hops that can be played from end to end.
#pragma once

#include "feelsim/analysis/solve/path_search.hpp"

namespace feelsim::solve {

/// A path as it was joined. If that failed, it is empty, and has a leeway of 0.
struct RatedChain {
  Path path;
  Hops hops = {};
  std::vector<int> leeways = {};  ///< The leeway of each hop.
  double clearRate = 1;
  double effort = 0;

  int leeway() const { return hops.empty() ? 0 : *std::min_element(leeways.begin(), leeways.end()); }

  /// The effort with each `priceOfWindow`, where a route could have the leeway `wanted`.
  double effortFor(int wanted) const;
};

/// Whether some link of the path does not end at its own arrival.
bool needsJoining(const Path& path);

/// A link's hop was found from one arrival, and the path may bring the body to another spot nearby. The joiner walks
/// the body from there to the hop's take-off, and polishes the hop again. Paths that begin alike share their hops.
class PathJoiner {
 public:
  explicit PathJoiner(const SearchProblem& problem) : simulator_(problem) {}

  /// Returns an empty chain if a hop cannot be made from where the hop before it ends. Each hop is polished towards the
  /// leeway `wanted`, or its link's if that is less.
  RatedChain join(const Path& path, int wanted);

  /// Returns whether, since the last call, a hop got harder in joining and a link was given `needsOwnArrival` for
  /// that. Another search may then find a better path.
  bool hasSplit() { return std::exchange(hasSplit_, false); }

 private:
  struct Joined {
    std::shared_ptr<const Hop> hop;
    int leeway = 0;
  };

  Joined joinLink(const Hop& before, const Link& link, int wanted);

  Simulator simulator_;
  /// By the hop before, and the link's own hop.
  std::map<std::pair<std::shared_ptr<const Hop>, std::shared_ptr<const Hop>>, Joined> known_;
  bool hasSplit_ = false;
};

}  // namespace feelsim::solve
