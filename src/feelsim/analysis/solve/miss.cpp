#include "feelsim/analysis/solve/miss.hpp"

#include <cmath>
#include <map>

namespace feelsim::solve {
namespace {

Point nearestIn(const Box& box, Point to) {
  return {std::clamp(to.x, box.left, box.right), std::clamp(to.y, box.bottom, box.top)};
}

/// Finds the shortest gap between the places that the search reached and a platform or goal that it did not.
class MissFinder {
 public:
  MissFinder(const SearchProblem& problem, const SearchResult& plan)
      : plan_(plan),
        body_(problem.settings.body),
        collider_(*problem.level, body_.width, body_.height, 0),
        reach_(8 * problem.map->unit()) {}

  /// Replaces `best` if a footprint has a shorter clear line to `feet`, the area that the feet needed to reach.
  void aimAt(const char* what, const Box& feet, double toCorner, std::optional<NearestMiss>& best) {
    bool isNewAim = true;  // If two misses are about equal, the target that was aimed at first wins.
    const std::vector<Point>& prints = plan_.footprints;
    auto from = std::partition_point(prints.begin(), prints.end(), [&](Point at) { return at.x < feet.left - reach_; });
    for (; from != prints.end() && from->x <= feet.right + reach_; ++from) {
      const Point to = nearestIn(feet, *from);
      const double length = distanceBetween(*from, to);
      if (length > reach_ || (best && length >= distanceBetween(best->from, best->to) - (isNewAim ? reach_ / 200 : 0)))
        continue;
      const Hit hit = collider_.sweep(*from, {to.x - from->x, to.y - from->y});
      if (hit.face == Face::none && !hit.hazard) {
        best = NearestMiss{what, {to.x + toCorner, to.y}, *from, to};
        isNewAim = false;
      }
    }
  }

  void aimAt(const Platform& platform, std::optional<NearestMiss>& best) {
    const Point first = platform.line.front();
    const Point last = platform.line.back();
    const double half = body_.width / 2;
    if (platform.isLadder)
      return aimAt("ladder", {first.x - half, first.y - body_.height, last.x + half, last.y}, 0, best);
    if (platform.dropsLeft) aimAt("ledge", {first.x, first.y, first.x, first.y}, half, best);
    if (platform.dropsRight) aimAt("ledge", {last.x, last.y, last.x, last.y}, -half, best);
    // Also aim at the middle, which a straight line from below can reach only on a one-way platform.
    if (first.y == last.y && last.x - first.x > body_.width)
      aimAt("ledge", {first.x + half, first.y, last.x - half, last.y}, 0, best);
  }

 private:
  const SearchResult& plan_;
  const BodyConfig& body_;
  Collider collider_;
  double reach_;
};

}  // namespace

std::optional<NearestMiss> nearestMiss(const SearchProblem& problem, const SearchResult& plan, const Box& goal) {
  const std::vector<Platform>& platforms = problem.map->platforms();
  const auto toGoal = [&](const Platform& platform) {
    double least = 1e300;
    for (const Point at : platform.line) least = std::min(least, distanceBetween(at, nearestIn(goal, at)));
    return least;
  };
  double nearest = 1e300;
  for (std::size_t i = 0; i < platforms.size(); ++i)
    nearest = std::min(nearest, plan.reached[i] ? toGoal(platforms[i]) : nearest);
  std::multimap<double, const Platform*> missed;
  for (std::size_t i = 0; i < platforms.size(); ++i) {
    if (!plan.reached[i]) missed.emplace(toGoal(platforms[i]), &platforms[i]);
  }
  MissFinder finder(problem, plan);
  const BodyConfig& body = problem.settings.body;
  std::optional<NearestMiss> best;
  for (const bool leadsNearer : {true, false}) {
    for (const auto& [distance, platform] : missed) {
      if ((distance < nearest) == leadsNearer) finder.aimAt(*platform, best);
    }
    if (leadsNearer)
      finder.aimAt("goal",
                   {goal.left - body.width / 2, goal.bottom - body.height, goal.right + body.width / 2, goal.top}, 0,
                   best);
    if (best && distanceBetween(best->from, best->to) < 2 * problem.map->unit()) break;
  }
  if (best && best->what == "goal") best->at = {(goal.left + goal.right) / 2, goal.bottom};
  return best;
}

std::optional<Point> nearestApproach(const SearchResult& plan, const Box& goal) {
  const auto isNearer = [&](Point a, Point b) {
    return distanceBetween(a, nearestIn(goal, a)) < distanceBetween(b, nearestIn(goal, b));
  };
  const auto nearest = std::min_element(plan.footprints.begin(), plan.footprints.end(), isNearer);
  return nearest == plan.footprints.end() ? std::nullopt : std::optional(*nearest);
}

}  // namespace feelsim::solve
