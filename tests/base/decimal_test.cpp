#include "feelsim/base/decimal.hpp"

#include <bit>
#include <cmath>

#include "feelsim/base/number.hpp"
#include "support/catch.hpp"
#include "support/random_script.hpp"

namespace feelsim::test {

TEST_CASE("the C library's way writes and reads the same digits as <charconv>", "[base]") {
  std::vector<double> values{0.1, 1e-7, 1e21, 5e-324, 9007199254740993.0, 1.2345678901234568e20, 0.5, 2.5, 1e15 + 0.5};
  for (int power = -1074; power < 1024; ++power) values.push_back(std::ldexp(1, power));
  Random random(1);
  for (int i = 0; i < 5'000; ++i) {
    std::uint64_t bits = 0;
    for (int part = 0; part < 4; ++part) bits = bits << 16U | static_cast<std::uint64_t>(random.between(0, 65'535));
    values.push_back(std::bit_cast<double>(bits));
    values.push_back(random.between(1, 1'000'000) / random.pick({-60.0, 1e3, 7e9, 16.0}));
  }
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    const std::string text = formatNumber(value);
    REQUIRE(decimal::shortest(value, text.find('e') != std::string::npos) == text);
    REQUIRE(decimal::read(text) == value);
    REQUIRE(decimal::fixed(std::fabs(value), 3) == formatFixed(std::fabs(value), 3));
  }
}

TEST_CASE("the C library's way takes the same spellings", "[base]") {
  for (const char* text : {"",
                           "-",
                           ".",
                           "-.5",
                           "5.",
                           "1e",
                           "1e+",
                           "1E+2",
                           "1e-2",
                           "e1",
                           "0x10",
                           " 1",
                           "1 ",
                           "--1",
                           "inf",
                           "nan",
                           "1e999",
                           "1e-999",
                           "0e999999999999999999999",
                           "1,5",
                           "1.2.3",
                           "007"}) {
    CAPTURE(text);
    CHECK(decimal::read(text) == parseNumber(text));
  }
}

}  // namespace feelsim::test
