// The length that the searches for routes measure paths and misses by.
#pragma once

#include <cmath>

#include "feelsim/world/geometry.hpp"

namespace feelsim {

inline double distanceBetween(Point a, Point b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

}  // namespace feelsim
