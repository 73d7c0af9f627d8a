// Uneven delivery of input.
#pragma once

#include <cstdint>

namespace feelsim {

struct Jitter {
  int frames = 0;
  int seed = 0;

  /// How late a change of input is that is made on this running frame, the first being 1. A hash rather than a
  /// generator, so that no draw depends on the presses before it or on how the frames are stepped.
  int lateness(std::uint32_t runningFrame) const {
    if (frames == 0) return 0;
    // SplitMix64.
    std::uint64_t bits = ((static_cast<std::uint64_t>(seed) << 32U) + runningFrame) * 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
    return static_cast<int>((bits ^ (bits >> 31U)) % (static_cast<std::uint64_t>(frames) + 1));
  }
};

}  // namespace feelsim
