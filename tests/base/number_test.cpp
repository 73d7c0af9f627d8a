#include "feelsim/base/number.hpp"

#include "support/catch.hpp"
#include "support/play.hpp"

namespace feelsim::test {

TEST_CASE("a duration is milliseconds, seconds, frames or bare seconds up to 1", "[base]") {
  CHECK(formatDuration(parseDuration("120ms")) == "0.12s");
  CHECK(formatDuration(parseDuration("1.2e2ms")) == "0.12s");
  CHECK(formatDuration(parseDuration("0.12s")) == "0.12s");
  CHECK(formatDuration(parseDuration("3600s")) == "3600s");
  CHECK(formatDuration(parseDuration("7f")) == "7f");
  CHECK(formatDuration(parseDuration("1")) == "1s");
  CHECK(formatDuration(parseDuration("-0")) == "0s");
}

TEST_CASE("a number is a finite decimal that a double can hold, and nothing else", "[base]") {
  for (const char* text : {"", "-", ".", "1e", "1e+", "e1", "0x10", " 1", "1 ", "--1", "+-1", "inf", "nan", "1e999",
                           "1e-999", "1,5", "1.2.3"}) {
    CAPTURE(text);
    CHECK_FALSE(parseNumber(text).has_value());
  }
  for (const auto& [text, value] : {std::pair{"-.5", -0.5},
                                    {"5.", 5},
                                    {"+1E+2", 100},
                                    {"007", 7},
                                    {"0e99999999999999999999", 0},
                                    {"5e-324", 5e-324}}) {
    CAPTURE(text);
    CHECK(parseNumber(text) == value);
  }
}

TEST_CASE("ms moves the decimal point before conversion", "[base]") {
  for (int tenths = 1; tenths < 2000; ++tenths) {
    const std::string text = std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + "ms";
    REQUIRE(parseDuration(text).amount == tenths / 10000.0);
  }
}

TEST_CASE("a bare number above 1 asks for its unit", "[base]") {
  CHECK_THROWS_WITH(parseDuration("120"), contains(R"(write "120ms", "120f" or "120s")"));
  CHECK(parseDuration("120", true).amount == 120);
}

TEST_CASE("what is not a duration is refused", "[base]") {
  const std::string text = GENERATE("", "ms", ".", "fast", "7x", "1.5f", "-1f", "-0.1", "3601s", "3600001ms", "nan",
                                    "inf", "1e999s", "0x10s", "1,5s", "1s1s", "1e300f");
  CAPTURE(text);
  CHECK_THROWS_AS(parseDuration(text), BadValue);
}

TEST_CASE("numbers are written in their shortest form", "[base]") {
  CHECK(formatNumber(0.1) == "0.1");
  CHECK(formatNumber(-0.0) == "0");
  CHECK(formatNumber(4e9) == "4000000000");
  CHECK(formatRounded(2 / 3.0, 3) == "0.667");
  CHECK(formatRounded(100, 3) == "100");
  CHECK(formatRounded(-0.0001, 3) == "0");
  CHECK(formatGrouped(-123456) == "-123,456");
  CHECK(formatGrouped(1000) == "1,000");
}

}  // namespace feelsim::test
