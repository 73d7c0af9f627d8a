#include "support/catch.hpp"
#include "support/play.hpp"

namespace feelsim::test {

namespace {

std::optional<double> column(const Play& play, std::string_view name) {
  return columnValue(columnNamed(name), play.outcome.metrics);
}

}  // namespace

TEST_CASE("the standard columns count presses and jumps", "[script]") {
  const Play play("jump jump grounded grounded jump jump -*9 grounded+jump");
  REQUIRE(play.fates() == "replaced@1 fired@2 fired@4 expired@13 fired@15");
  CHECK(column(play, "presses") == 5);
  CHECK(column(play, "jumps") == 3);
  CHECK(column(play, "bufferedJumps") == 1);
  CHECK(column(play, "coyoteJumps") == 1);
  CHECK(column(play, "eaten") == 2);
  CHECK(column(play, "firedAt") == 2);
  CHECK(column(play, "meanDelay") == 0.333);
}

TEST_CASE("a jump that waited only for latency or hit-stop is not buffered", "[script]") {
  CHECK(column(Play("grounded+jump*3", "latency=2"), "bufferedJumps") == 0);
  CHECK(column(Play("frozen+jump grounded"), "bufferedJumps") == 0);
}

TEST_CASE("a run without a jump has firedAt -1 and no mean delay", "[script]") {
  const Play play("jump+a+b");
  CHECK(column(play, "firedAt") == -1);
  CHECK_FALSE(column(play, "meanDelay").has_value());
  CHECK(column(play, "actions") == 1);
  CHECK(column(play, "actionsPending") == 1);
}

}  // namespace feelsim::test
