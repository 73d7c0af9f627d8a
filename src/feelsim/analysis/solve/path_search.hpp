// Finds paths through the hop graph from one start: the most forgiving, or the most direct that is forgiving enough.
#pragma once

#include <set>

#include "feelsim/analysis/solve/hop_graph.hpp"

namespace feelsim::solve {

/// The links from a start to a goal, all rated; empty if there is no way. Where a link's arrival only stands in for the
/// end of the link before, the two have yet to be joined.
struct Path {
  std::vector<Link*> links;
  double effort = 0;  ///< The sum of `effortOf` each link, and of its `priceOfWindow`.

  int leeway() const;
};

/// On a path with this leeway, a window that is wider than the result makes no difference.
constexpr int ampleWindowFor(int leeway) {
  return std::min(widestWindow, std::clamp(widestWindow / 2, leeway + 6, 2 * leeway + 6));
}

/// The effort of the shortest detour that a designer would notice.
inline constexpr double longWayRound = 8;

/// Nobody goes a long way round for a frame or two, or to avoid a hop that is easy anyway. So where a route could have
/// this leeway, a hop may have as little as the result.
constexpr int leastFor(int leeway) { return std::clamp(leeway - std::max(1, leeway / 6), 1, widestWindow / 2); }

/// The effort that a hop with this window must save, where a route could have the leeway `wanted`.
constexpr double priceOfWindow(int window, int wanted) {
  return window >= wanted ? 0 : longWayRound * std::max(1.0, 6.0 * (wanted - window) / wanted);
}

/// What a search for direct paths must find.
struct Demand {
  std::vector<int> goals;
  int leeway = 1;  ///< A link may have less, at the `priceOfWindow`.

  /// If there are any, the path may land only on these platforms, and no arrival may stand in for another. That takes
  /// longer for each platform, but the path needs no joining.
  std::set<int> exactlyBy = {};
};

/// Dijkstra's search over the graph's arrivals. It explores an arrival once it gets there, and rates a link only when
/// the link's turn comes.
class PathSearch {
 public:
  /// Seeks the paths whose narrowest window is widest. Without goals, it seeks all the ground.
  PathSearch(HopGraph& graph, const SearchProblem& problem, Arrival& start, unsigned threads);

  /// Seeks the paths of least `effortOf` that meet a demand.
  PathSearch(HopGraph& graph, const SearchProblem& problem, Arrival& start, unsigned threads, const Demand& demand);

  /// Goes on until all is found, or until the links run out. Returns whether all is found.
  bool run();

  /// Adds a link that another search found. Its source is an index for `arrival`.
  void addLink(HopCandidates candidates);

  std::size_t arrivalCount() const { return labels_.size(); }
  const Arrival& arrival(std::size_t index) const { return *labels_[index].arrival; }

  /// The steerings that each target has been reached with.
  const std::vector<SteerMask>& reached() const { return reached_; }

  /// The path to each goal that has been reached.
  std::map<int, Path> paths() const;

 private:
  /// Ranks a path by its narrowest window (`leeway`), and then by the narrowest window after that (`since`), so that
  /// its end is not needlessly hard.
  struct Score {
    int leeway = widestWindow;
    int since = widestWindow;
    double effort = 0;

    Score after(int window) const;
  };

  /// An arrival or a goal, with the last link of the best path to there.
  struct Label {
    int before = nowhere;
    Link* link = nullptr;
    Score score;
    Arrival* arrival = nullptr;
  };

  /// An entry of the open list. Its rank is a hopeful guess until its link is rated.
  struct Task {
    int from = 0;
    Link* link = nullptr;
  };

  const Label& label(int index) const { return labels_[static_cast<std::size_t>(index)]; }
  bool isReached(int target) const { return reached_[static_cast<std::size_t>(target)] != 0; }
  bool isDone() const;
  bool isRated(const Task& task) const;
  bool isNeedless(const Task& task) const;
  bool hasBeenOn(int from, int target) const;
  bool suitsEveryHop(int target, int steer) const;
  double distanceToGoals(int target) const;
  int leewayOf(const Task& task) const;
  Score scoreAfter(const Task& task) const;
  void begin(Arrival& start, Score score);
  void add(Task task);
  void addLinksOf(int from);
  void rate(const Task& task) const;
  int take(const Task& task);
  void doTasks();

  HopGraph& graph_;
  const SearchProblem& problem_;
  unsigned threads_ = 1;
  std::optional<int> demanded_;  ///< The leeway, in a search for direct paths.
  std::set<int> exactlyBy_;
  std::vector<int> goalsLeft_;
  std::vector<SteerMask> reached_;
  std::deque<Label> labels_;
  std::map<int, Label> atGoals_;
  std::multimap<std::tuple<double, int, double, bool>, Task> tasks_;
};

}  // namespace feelsim::solve
