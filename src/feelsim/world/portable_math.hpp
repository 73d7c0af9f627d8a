// Computes exp and tan from the four basic operations, whose results are the same everywhere. The C library's results
// are not.
#pragma once

#include <initializer_list>

namespace feelsim {

/// e to the power of -x, for x of 0 or more.
constexpr double decayFactor(double x) {
  if (x > 700) return 0;
  int halvings = 0;
  for (; x > 0.25; ++halvings) x *= 0.5;
  double factor = 1;
  for (const double reciprocal :
       {1 / 11.0, 1 / 10.0, 1 / 9.0, 1 / 8.0, 1 / 7.0, 1 / 6.0, 1 / 5.0, 1 / 4.0, 1 / 3.0, 0.5, 1.0}) {
    factor = 1 - x * reciprocal * factor;
  }
  for (; halvings > 0; --halvings) factor *= factor;
  return factor;
}

/// Returns the tangent of 0 to just under 90 degrees, by Lambert's continued fraction.
constexpr double tangentOfDegrees(double degrees) {
  const double x = degrees * (3.141592653589793 / 180);
  double tail = 27;
  for (int odd = 25; odd > 0; odd -= 2) tail = odd - x * x / tail;
  return x / tail;
}

}  // namespace feelsim
