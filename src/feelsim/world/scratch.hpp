// What a moving body remembers from step to step to save work. None of it changes a result.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "feelsim/world/collision.hpp"
#include "feelsim/world/portable_math.hpp"

namespace feelsim {

/// A cache of `decayFactor`. Even frames ask for the same few values, which differ by the rounding of their times.
class DecayFactors {
 public:
  double of(double x) {
    Known& known = known_[(std::bit_cast<std::uint64_t>(x) * 0x9E3779B97F4A7C15ULL) >> 58U];
    if (known.x != x) known = {x, decayFactor(x)};
    return known.factor;
  }

 private:
  struct Known {
    double x = 0;
    double factor = 1;
  };
  std::array<Known, 64> known_;
};

/// The caches for one `Body`, which `Body::scratch` makes. One scratch serves any number of states of that body.
/// Not thread-safe; give each thread its own.
struct Scratch {
  Collider collider;
  DecayFactors decayFactors = {};
};

}  // namespace feelsim
