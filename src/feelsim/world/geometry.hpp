// Points and upright boxes. y points up.
#pragma once

#include <algorithm>

namespace feelsim {

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double left = 0;
  double bottom = 0;
  double right = 0;
  double top = 0;
};

constexpr Box widened(const Box& box, double margin) {
  return {box.left - margin, box.bottom - margin, box.right + margin, box.top + margin};
}

constexpr bool overlaps(const Box& a, const Box& b) {
  return a.bottom < b.top && a.top > b.bottom && a.left < b.right && a.right > b.left;
}

constexpr bool contains(const Box& outer, const Box& inner) {
  return inner.bottom >= outer.bottom && inner.top <= outer.top && inner.left >= outer.left &&
         inner.right <= outer.right;
}

/// Sharing an edge or a corner is enough.
constexpr bool touches(const Box& a, const Box& b) {
  return a.left <= b.right && a.right >= b.left && a.bottom <= b.top && a.top >= b.bottom;
}

constexpr Box around(const Box& a, const Box& b) {
  return {std::min(a.left, b.left), std::min(a.bottom, b.bottom), std::max(a.right, b.right), std::max(a.top, b.top)};
}

}  // namespace feelsim
