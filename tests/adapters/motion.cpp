// Gives the C++ adapter speeds and positions. `check_motion` in common.sh says what it must do.
#include <array>
#include <limits>

// As windows.h has them. The standard library's own headers come first, since not all of them bear these.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <locale>
#include <optional>
#include <sstream>
#include <vector>
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))

#include "adapters/cpp/feelsim_driver.hpp"

namespace {

class Motion {
 public:
  explicit Motion(const feelsim_driver::Config& config)
      : lift_(config["game"]["lift"].number(std::numeric_limits<double>::quiet_NaN())) {}

  feelsim_driver::Step step(const feelsim_driver::Frame& /*frame*/) {
    constexpr std::array<double, 12> rises{0, -3, -1, 2, 2, 4, 3, 3.00001, 5, 0, 0.000001, 1};
    feelsim_driver::Step result;
    result.rise = rises.at(index_);
    result.x = -0.25;
    result.y = lift_ + static_cast<double>(index_++);
    return result;
  }

 private:
  double lift_;
  std::size_t index_ = 0;
};

}  // namespace

int main() { return feelsim_driver::serve<Motion>({"probe", "hero", 60, {"a \"b\""}, 3, 4}); }
