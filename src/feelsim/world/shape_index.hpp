// Finds the boxes that touch a box, among very many, in the order in which they were added.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "feelsim/world/geometry.hpp"

namespace feelsim {

/// A tree for each bit of the count, so that adding is cheap and a query changes nothing.
class ShapeIndex {
 public:
  void add(const Box& box) {
    nodes_.push_back({box, box, static_cast<std::uint32_t>(nodes_.size())});
    const std::size_t count = nodes_.size();
    if (count % smallestTree == 0) build(count - lowestBit(count), count);
  }

  /// Calls `visit(std::size_t)` with the number of each box that touches `box`, the lowest first.
  template <class Visit>
  void forEachTouching(const Box& box, Visit&& visit) const {
    const std::size_t inTrees = nodes_.size() - nodes_.size() % smallestTree;
    if (inTrees > 0) {
      Found found;
      for (std::size_t end = inTrees; end > 0; end -= lowestBit(end)) collect(end - lowestBit(end), end, box, found);
      std::uint32_t* numbers = found.many.empty() ? found.few.data() : found.many.data();
      std::sort(numbers, numbers + found.count);
      for (std::size_t i = 0; i < found.count; ++i) visit(std::size_t{numbers[i]});
    }
    for (std::size_t i = inTrees; i < nodes_.size(); ++i) {
      if (touches(nodes_[i].own, box)) visit(i);
    }
  }

 private:
  static constexpr std::size_t smallestTree = 32;

  /// The middle node of a range is its root, and the two halves beside it are its branches.
  struct Node {
    Box own;
    Box withBranches;
    std::uint32_t number;
  };

  /// What is near a body fits without the heap.
  struct Found {
    std::array<std::uint32_t, 128> few;
    std::vector<std::uint32_t> many;
    std::size_t count = 0;

    void add(std::uint32_t number) {
      if (count == few.size()) many.assign(few.begin(), few.end());
      if (count < few.size()) few[count] = number;
      if (count++ >= few.size()) many.push_back(number);
    }
  };

  static std::size_t lowestBit(std::size_t count) { return count & (~count + 1); }

  void build(std::size_t begin, std::size_t end);
  void collect(std::size_t begin, std::size_t end, const Box& box, Found& found) const;

  std::vector<Node> nodes_;
};

}  // namespace feelsim
