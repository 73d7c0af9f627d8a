// The attempts that came nearest to some place. Small changes to them find a jump that only just works.
#pragma once

#include <algorithm>

#include "feelsim/replay/route/archive.hpp"

namespace feelsim::route {

class NearTries {
 public:
  struct NearTry {
    double distance = 0;
    Entry origin;
    Tape inputs;
  };

  /// Sets the target. The attempts are kept only if it is within `tolerance` of the last target.
  void aimAt(Point target, double tolerance) {
    if (!target_ || distanceBetween(*target_, target) > tolerance) tries_.clear();
    target_ = target;
  }

  void offer(const Entry& origin, const Play& play) {
    if (!target_ || !origin.spot || !origin.spot->isGrounded || play.path.empty()) return;
    const auto distanceOf = [&](const std::optional<Point>& feet) {
      return feet ? distanceBetween(*feet, *target_) : 1e300;
    };
    const auto nearest = std::min_element(play.path.begin(), play.path.end(),
                                          [&](const auto& a, const auto& b) { return distanceOf(a) < distanceOf(b); });
    const double distance = distanceOf(*nearest);
    // Many attempts make the very same jump, and the newest stands for them all.
    std::erase_if(tries_, [&](const NearTry& other) { return other.distance == distance; });
    const auto isFurther = [&](const NearTry& other) { return other.distance > distance; };
    const auto length = static_cast<std::size_t>(nearest - play.path.begin()) + framesToLand;
    tries_.insert(std::find_if(tries_.begin(), tries_.end(), isFurther),
                  {distance, origin, cut(play.inputs, 0, length)});
    if (tries_.size() > mostTries) tries_.pop_back();
  }

  const std::vector<NearTry>& tries() const { return tries_; }

 private:
  static constexpr std::size_t mostTries = 8;
  static constexpr std::size_t framesToLand = 15;

  std::optional<Point> target_;
  std::vector<NearTry> tries_;
};

}  // namespace feelsim::route
