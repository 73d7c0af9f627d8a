// A guess at how far a spot is from the level's end: by way of the things still to be taken, and then to an exit.
#pragma once

#include "feelsim/replay/route/layout.hpp"

namespace feelsim::route {

/// Where a plan heads next from some spot.
struct Heading {
  double distance = 0;  ///< The estimated distance to the level's end.
  const Thing* target = nullptr;
  const DistanceField* field = nullptr;  ///< The distances to `target`.
};

class Plan {
 public:
  Plan(const Layout& layout, std::vector<const Thing*> toTake, std::vector<const Thing*> exits)
      : layout_(&layout), toTake_(std::move(toTake)), exits_(std::move(exits)) {}

  Heading headingAt(const Spot& spot);

 private:
  const DistanceField& fieldOf(const Thing& thing);
  Heading nearestOf(const std::vector<const Thing*>& things, Point feet);
  double lengthFrom(const Thing* first, std::vector<const Thing*> rest);

  const Layout* layout_;
  std::vector<const Thing*> toTake_;
  std::vector<const Thing*> exits_;
  std::map<const Thing*, DistanceField> fields_;
  std::map<std::pair<const Thing*, std::vector<const Thing*>>, double> lengths_;
};

inline constexpr std::size_t mostPlans = 4;

/// Returns the plans, likeliest first. A search takes turns with them, since any may lead nowhere.
std::vector<Plan> plansFor(const Layout& layout);

}  // namespace feelsim::route
