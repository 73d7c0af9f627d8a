// Jump counts for every pair of a buffer and a coyote time, in about presses + cells steps.
//
// Without air jumps, wall jumps, a take-off guard or busy time, only the first press of an airborne stretch can be
// a coyote jump and only the last can be buffered. Each therefore fires in a few rectangles of the table, which are
// added to difference arrays and summed once at the end.
#pragma once

#include <cstdint>
#include <vector>

#include "feelsim/analysis/cues/cues.hpp"

namespace feelsim {

class WindowTable {
 public:
  /// Whether the table gives the rules' results for this script and these settings.
  static bool suits(const Script& script, const Settings& settings);

  /// Whether it fills in what this column reads.
  static bool fills(const Column& column);

  /// The windows may come in any order, but each list must be all frames or all seconds.
  WindowTable(const Cues& cues, const Settings& settings, const std::vector<Duration>& buffers,
              const std::vector<Duration>& coyotes);

  /// By place in the two lists. Valid until the next call.
  const Metrics& at(std::size_t buffer, std::size_t coyote);

 private:
  /// One list of windows, sorted. A window's place in that order is its rank.
  struct Windows {
    explicit Windows(const std::vector<Duration>& windows);
    std::size_t size() const { return sorted.size(); }

    /// The lowest rank whose window holds this age, or `size()`.
    std::size_t lowestHolding(Instant then, Instant now, Timing timing) const;

    std::vector<Duration> sorted;
    std::vector<std::size_t> ranks;
    std::vector<Frame> firstJump;  ///< By rank, and one more: the first frame on which that window fires a press.
  };

  /// A region of the table as steps: from coyote rank `coyote` up to the next step, the buffer ranks from `buffer` on.
  struct Step {
    std::size_t coyote;
    std::size_t buffer;
  };

  struct Counts {
    std::int32_t buffered = 0;
    std::int32_t coyote = 0;
  };

  void addPresses(const Cues& cues, const Settings& settings);
  void addCoyoteJump(const std::vector<Step>& groundSpent, std::size_t lowestCoyote);
  void addBufferedJump(std::vector<Step>& groundSpent, std::size_t lowestBuffer, std::size_t lowestCoyote);
  void addRectangle(std::int32_t Counts::*count, Step from, Step to);
  void sumUp();
  Counts& cell(std::size_t coyote, std::size_t buffer) { return counts_[coyote * (buffers_.size() + 1) + buffer]; }

  Windows buffers_;
  Windows coyotes_;
  std::vector<Counts> counts_;
  std::int64_t directJumps_ = 0;  ///< Pressed on the ground, so fired in every cell.
  Metrics metrics_;
};

}  // namespace feelsim
