// Random numbers that are the same on every platform.
#pragma once

#include <cstdint>

namespace feelsim {

/// A linear congruential generator. The standard's distributions are not used, because they differ between libraries.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// Returns a number from 0 to `count` - 1.
  int below(int count) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<int>((state_ >> 33U) % static_cast<std::uint64_t>(count));
  }

 private:
  std::uint64_t state_;
};

}  // namespace feelsim
