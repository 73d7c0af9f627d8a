#include "feelsim/core/time.hpp"

#include "support/catch.hpp"

namespace feelsim::test {

TEST_CASE("microseconds are floor(s * 1e6 + 0.5)", "[core]") {
  CHECK(toMicroseconds(0.1) == 100000);
  CHECK(toMicroseconds(1.4e-6) == 1);
  CHECK(toMicroseconds(1.6e-6) == 2);
  CHECK(toMicroseconds(-1.4e-6) == -1);
  CHECK(toMicroseconds(-1.6e-6) == -2);
  CHECK(toMicroseconds(8e9) == 8'000'000'000'000'000);
}

TEST_CASE("the boundary decides only an age equal to the window", "[core]") {
  const Duration window = GENERATE(Duration::seconds(0.1), Duration::frames(6));
  const auto inside = [&](std::uint32_t age, Boundary boundary) {
    return within({}, {age / 60.0, age}, window, {boundary, Clock::exact});
  };
  CHECK(inside(5, Boundary::exclusive));
  CHECK_FALSE(inside(6, Boundary::exclusive));
  CHECK(inside(6, Boundary::inclusive));
  CHECK_FALSE(inside(7, Boundary::inclusive));
}

TEST_CASE("an age of zero frames is inside any window", "[core]") {
  CHECK(within({1, 60}, {1, 60}, Duration{}, {Boundary::exclusive, Clock::exact}));
  CHECK(within({1, 60}, {1, 60}, Duration::frames(0), {Boundary::exclusive, Clock::rawDouble}));
  CHECK_FALSE(within({1, 60}, {1, 61}, Duration{}, {Boundary::exclusive, Clock::exact}));
}

TEST_CASE("raw doubles take a six-frame gap at some start frames, and the exact clock at all", "[core]") {
  const auto accepted = [](Clock clock) {
    int count = 0;
    for (std::uint32_t start = 0; start < 3600; ++start) {
      const Instant then{start * (1 / 60.0), start};
      const Instant now{(start + 6) * (1 / 60.0), start + 6};
      count += within(then, now, Duration::seconds(0.1), {Boundary::inclusive, clock}) ? 1 : 0;
    }
    return count;
  };
  CHECK(accepted(Clock::exact) == 3600);
  CHECK(accepted(Clock::rawDouble) == 1345);
}

TEST_CASE("a window in frames survives the frame counter wrapping", "[core]") {
  CHECK(within({0, 0xFFFFFFFFU}, {0, 2}, Duration::frames(3), {}));
  CHECK_FALSE(within({0, 0xFFFFFFFFU}, {0, 3}, Duration::frames(3), {}));
}

TEST_CASE("a stopped frame is cut out together with the time since the frame before it", "[core]") {
  RunningClock clock;
  const Instant before = clock.advance(10);
  clock.advance(12, false);
  clock.advance(15, false);
  const Instant after = clock.advance(15.25);
  CHECK(after.seconds - before.seconds == 0.25);
  CHECK(after.frame - before.frame == 1);
}

}  // namespace feelsim::test
