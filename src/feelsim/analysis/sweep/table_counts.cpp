#include "feelsim/analysis/sweep/table_counts.hpp"

#include <algorithm>

namespace feelsim {
namespace {

RankSpan overlapOf(RankSpan a, RankSpan b) { return {std::max(a.first, b.first), std::min(a.end, b.end)}; }

bool hasCells(const Rectangle& cells) { return !cells.buffers.empty() && !cells.coyotes.empty(); }

}  // namespace

TableCounts::TableCounts(Rank buffers, Rank coyotes, const Metrics& common)
    : rowSize_(coyotes + std::size_t{1}),
      cells_((buffers + std::size_t{1}) * rowSize_),
      notYetJumped_{{{0, buffers}, {0, coyotes}}} {
  static_assert(std::tuple_size_v<decltype(common.jump.byFate)> == 1 + kinds - lostFates);
  static_assert(std::tuple_size_v<decltype(common.byKind)> == 1 + buffered - kinds);
  for (std::size_t fate = 1; fate < common.jump.byFate.size(); ++fate) {
    add(notYetJumped_.front(), lostFates + fate - 1, static_cast<std::uint32_t>(common.jump.byFate[fate]));
  }
}

void TableCounts::add(const Rectangle& cells, std::size_t counter, std::uint32_t amount) {
  cell(cells.buffers.first, cells.coyotes.first)[counter] += amount;
  cell(cells.buffers.first, cells.coyotes.end)[counter] -= amount;
  cell(cells.buffers.end, cells.coyotes.first)[counter] -= amount;
  cell(cells.buffers.end, cells.coyotes.end)[counter] += amount;
}

void TableCounts::count(const Rectangle& cells, const PressReport& report, Frame pressedOn, Frame frame, Instant now) {
  if (report.fate != Fate::fired) return add(cells, lostFates + static_cast<std::size_t>(report.fate) - 1, 1);
  add(cells, kinds + static_cast<std::size_t>(report.kind) - 1, 1);
  add(cells, delayFrames, frame - pressedOn);
  if (report.arrivedAt.frame != now.frame) add(cells, buffered, 1);
  noteFirstJump(cells, frame);
}

void TableCounts::noteFirstJump(const Rectangle& cells, Frame frame) {
  for (std::size_t i = notYetJumped_.size(); i-- > 0;) {
    const Rectangle old = notYetJumped_[i];
    const Rectangle first{overlapOf(old.buffers, cells.buffers), overlapOf(old.coyotes, cells.coyotes)};
    if (!hasCells(first)) continue;
    add(first, firstJumpEnd, frame + 1);
    notYetJumped_.erase(notYetJumped_.begin() + static_cast<std::ptrdiff_t>(i));
    for (const Rectangle rest : {Rectangle{{old.buffers.first, first.buffers.first}, old.coyotes},
                                 Rectangle{{first.buffers.end, old.buffers.end}, old.coyotes},
                                 Rectangle{first.buffers, {old.coyotes.first, first.coyotes.first}},
                                 Rectangle{first.buffers, {first.coyotes.end, old.coyotes.end}}}) {
      if (hasCells(rest)) notYetJumped_.push_back(rest);
    }
  }
}

void TableCounts::sumUp() {
  for (std::size_t start = 0; start < cells_.size(); start += rowSize_) {
    Counts row{};
    for (std::size_t i = start; i < start + rowSize_; ++i) {
      Counts total = start > 0 ? cells_[i - rowSize_] : Counts{};
      for (std::size_t counter = 0; counter < counters; ++counter) total[counter] += row[counter] += cells_[i][counter];
      cells_[i] = total;
    }
  }
}

void TableCounts::read(Rank buffer, Rank coyote, Metrics& metrics) const {
  const Counts& counts = cells_[buffer * rowSize_ + coyote];
  PressCounts& jump = metrics.jump;
  std::int64_t presses = 0;
  for (std::size_t kind = 1; kind < metrics.byKind.size(); ++kind)
    presses += metrics.byKind[kind] = counts[kinds + kind - 1];
  jump.fired = jump.byFate[static_cast<std::size_t>(Fate::fired)] = presses;
  for (std::size_t fate = 1; fate < jump.byFate.size(); ++fate)
    presses += jump.byFate[fate] = counts[lostFates + fate - 1];
  jump.presses = presses;
  jump.delayFrames = counts[delayFrames];
  metrics.bufferedJumps = counts[buffered];
  metrics.firedAt = std::int64_t{counts[firstJumpEnd]} - 1;
}

}  // namespace feelsim
