#include "feelsim/world/shape_index.hpp"

#include <random>

#include "support/catch.hpp"

namespace feelsim::test {
namespace {

TEST_CASE("the index finds what a search one by one does, in the same order", "[world]") {
  std::mt19937 random(7);
  const auto upTo = [&](unsigned most) { return static_cast<double>(random() % most); };
  const auto anyBox = [&](unsigned size) {
    const Point corner{upTo(200), upTo(50)};
    return Box{corner.x, corner.y, corner.x + upTo(size), corner.y + upTo(size)};
  };
  ShapeIndex index;
  std::vector<Box> boxes;
  while (boxes.size() < 1'500) {
    index.add(boxes.emplace_back(boxes.size() == 3 ? Box{-1e30, -1e30, 1e30, 0} : anyBox(6)));
    const Box query = anyBox(boxes.size() % 5 == 0 ? 200 : 8);
    std::vector<std::size_t> expected;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      if (touches(boxes[i], query)) expected.push_back(i);
    }
    std::vector<std::size_t> found;
    index.forEachTouching(query, [&](std::size_t number) { found.push_back(number); });
    REQUIRE(found == expected);
  }
}

}  // namespace
}  // namespace feelsim::test
