#include "feelsim/analysis/solve/miss.hpp"

#include <cmath>
#include <map>

namespace feelsim::solve {
namespace {

Point nearestIn(const Box& box, Point to) {
  return {std::clamp(to.x, box.left, box.right), std::clamp(to.y, box.bottom, box.top)};
}

double between(Point a, Point b) { return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }

class MissFinder {
 public:
  MissFinder(const Course& course, const Plan& plan)
      : plan_(plan),
        body_(course.settings.body),
        collider_(*course.level, body_.width, body_.height, 0),
        reach_(8 * course.terrain->unit()) {}

  /// `feet` is where the feet would have done.
  void aimAt(const char* what, const Box& feet, double toCorner, std::optional<Miss>& best) const {
    bool isNewAim = true;  // Of misses that are about alike, the one aimed at first stands.
    const std::vector<Point>& prints = plan_.footprints;
    auto from = std::partition_point(prints.begin(), prints.end(), [&](Point at) { return at.x < feet.left - reach_; });
    for (; from != prints.end() && from->x <= feet.right + reach_; ++from) {
      const Point to = nearestIn(feet, *from);
      const double length = between(*from, to);
      if (length > reach_ || (best && length >= between(best->from, best->to) - (isNewAim ? reach_ / 200 : 0)))
        continue;
      const Hit hit = collider_.sweep(*from, {to.x - from->x, to.y - from->y});
      if (hit.face == Face::none && !hit.hazard) {
        best = Miss{what, {to.x + toCorner, to.y}, *from, to};
        isNewAim = false;
      }
    }
  }

  void aimAt(const Stretch& stretch, std::optional<Miss>& best) const {
    const Point first = stretch.line.front();
    const Point last = stretch.line.back();
    const double half = body_.width / 2;
    if (stretch.isLadder)
      return aimAt("ladder", {first.x - half, first.y - body_.height, last.x + half, last.y}, 0, best);
    if (stretch.dropsLeft) aimAt("ledge", {first.x, first.y, first.x, first.y}, half, best);
    if (stretch.dropsRight) aimAt("ledge", {last.x, last.y, last.x, last.y}, -half, best);
    // Only a one-way platform lets a straight way from below through.
    if (first.y == last.y && last.x - first.x > body_.width)
      aimAt("ledge", {first.x + half, first.y, last.x - half, last.y}, 0, best);
  }

 private:
  const Plan& plan_;
  const BodyConfig& body_;
  Collider collider_;
  double reach_;
};

}  // namespace

std::optional<Miss> nearestMiss(const Course& course, const Plan& plan, const Box& goal) {
  const std::vector<Stretch>& stretches = course.terrain->stretches();
  const auto toGoal = [&](const Stretch& stretch) {
    double least = 1e300;
    for (const Point at : stretch.line) least = std::min(least, between(at, nearestIn(goal, at)));
    return least;
  };
  double nearest = 1e300;
  for (std::size_t i = 0; i < stretches.size(); ++i)
    nearest = std::min(nearest, plan.reached[i] ? toGoal(stretches[i]) : nearest);
  std::multimap<double, const Stretch*> missed;
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    if (!plan.reached[i]) missed.emplace(toGoal(stretches[i]), &stretches[i]);
  }
  const MissFinder finder(course, plan);
  const BodyConfig& body = course.settings.body;
  std::optional<Miss> best;
  for (const bool leadsNearer : {true, false}) {
    for (const auto& [distance, stretch] : missed) {
      if ((distance < nearest) == leadsNearer) finder.aimAt(*stretch, best);
    }
    if (leadsNearer)
      finder.aimAt("goal",
                   {goal.left - body.width / 2, goal.bottom - body.height, goal.right + body.width / 2, goal.top}, 0,
                   best);
    if (best && between(best->from, best->to) < 2 * course.terrain->unit()) break;
  }
  if (best && best->what == "goal") best->at = {(goal.left + goal.right) / 2, goal.bottom};
  return best;
}

std::optional<Point> nearestApproach(const Plan& plan, const Box& goal) {
  const auto isNearer = [&](Point a, Point b) {
    return between(a, nearestIn(goal, a)) < between(b, nearestIn(goal, b));
  };
  const auto nearest = std::min_element(plan.footprints.begin(), plan.footprints.end(), isNearer);
  return nearest == plan.footprints.end() ? std::nullopt : std::optional(*nearest);
}

}  // namespace feelsim::solve
