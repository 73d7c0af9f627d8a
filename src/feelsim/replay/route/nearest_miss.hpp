// Finds where a search that gave up came nearest to getting further.
#pragma once

#include <unordered_map>

#include "feelsim/replay/route/plan.hpp"

namespace feelsim::route {

struct Miss {
  std::string from;  ///< The node that the nearest try left from. This, `to` and `killer` are empty where unknown.
  std::string to;
  std::string killer;  ///< The node that kills the nearest tries, if that is why they fail.
  Point fromAt;
  Point nearest;          ///< The feet on the nearest try.
  Point gap;              ///< The offset from `nearest` to where the feet had to be, or zero if nothing came near.
  bool isLocked = false;  ///< The player touched the exit, and the level did not end.
};

/// Gathers where the plays of a search went.
class Footprints {
 public:
  explicit Footprints(const Layout& layout) : layout_(layout) {}

  /// Adds the play's path. Only its first `frames` count, since the player may be dying in the rest.
  void add(const Play& play, std::size_t frames);

  /// Returns the nearest miss. `best` is the spot on the ground that is nearest to the level's end.
  Miss missFrom(const Spot& best, const Heading& heading, Point bodySize) const;

 private:
  struct Print {
    Point feet;
    Point takeoff;
    std::uint32_t ground = 0;
    bool isGrounded = false;
  };

  struct Killing {
    Point feet;
    const Thing* thing = nullptr;
  };

  void findNearestTry(const Box& target, const std::string& node, bool isLedge, Miss& miss) const;

  const Layout& layout_;
  std::vector<Print> prints_;
  std::unordered_map<std::uint64_t, std::size_t> known_;
  std::vector<std::string> grounds_;
  std::vector<Killing> killings_;
};

}  // namespace feelsim::route
