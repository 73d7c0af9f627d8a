// What became of the jump presses in each cell of a buffer × coyote table. Adding to a rectangle of cells costs the
// same at any size, since only its corners are marked until the end.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "feelsim/script/run/metrics.hpp"

namespace feelsim {

/// A window's place among the table's, from the shortest.
using Rank = std::uint32_t;

struct RankSpan {
  Rank first = 0;
  Rank end = 0;

  bool empty() const { return first >= end; }
  bool operator==(const RankSpan& other) const = default;
};

struct Rectangle {
  RankSpan buffers;
  RankSpan coyotes;
};

class TableCounts {
 public:
  /// Every cell starts from the jump presses in `common`, none of which fired.
  TableCounts(Rank buffers, Rank coyotes, const Metrics& common);

  /// `Metrics::count` for each cell. Frames must come in order.
  void count(const Rectangle& cells, const PressReport& report, Frame pressedOn, Frame frame, Instant now);

  /// Call it once, between the last `count` and the first `read`.
  void sumUp();

  /// Overwrites all that `metrics` says of jumps.
  void read(Rank buffer, Rank coyote, Metrics& metrics) const;

 private:
  /// By fate, then by kind, then the three below. Sums wrap on the way, but every total fits.
  enum Counter : std::uint8_t { lostFates = 0, kinds = 5, buffered = 9, delayFrames, firstJumpEnd, counters };
  using Counts = std::array<std::uint32_t, counters>;

  void add(const Rectangle& cells, std::size_t counter, std::uint32_t amount);
  void noteFirstJump(const Rectangle& cells, Frame frame);
  Counts& cell(Rank buffer, Rank coyote) { return cells_[buffer * rowSize_ + coyote]; }

  std::size_t rowSize_;
  std::vector<Counts> cells_;
  std::vector<Rectangle> notYetJumped_;
};

}  // namespace feelsim
