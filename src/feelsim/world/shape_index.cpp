#include "feelsim/world/shape_index.hpp"

namespace feelsim {

void ShapeIndex::build(std::size_t begin, std::size_t end) {
  if (begin == end) return;
  Box all = nodes_[begin].own;
  Box corners{all.left, all.top, all.left, all.top};
  for (std::size_t i = begin; i < end; ++i) {
    const Box& own = nodes_[i].own;
    all = around(all, own);
    corners = around(corners, {own.left, own.top, own.left, own.top});
  }
  const bool isWide = corners.right - corners.left > corners.top - corners.bottom;
  const std::size_t middle = begin + (end - begin) / 2;
  std::nth_element(
      nodes_.data() + begin, nodes_.data() + middle, nodes_.data() + end,
      [&](const Node& a, const Node& b) { return isWide ? a.own.left < b.own.left : a.own.top < b.own.top; });
  nodes_[middle].withBranches = all;
  build(begin, middle);
  build(middle + 1, end);
}

void ShapeIndex::collect(std::size_t begin, std::size_t end, const Box& box, Found& found) const {
  while (begin < end) {
    const std::size_t middle = begin + (end - begin) / 2;
    const Node& root = nodes_[middle];
    if (!touches(root.withBranches, box)) return;
    if (touches(root.own, box)) found.add(root.number);
    collect(begin, middle, box, found);
    begin = middle + 1;
  }
}

}  // namespace feelsim
