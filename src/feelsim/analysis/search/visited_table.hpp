// The states that a search has seen. Millions fit, at 12 bytes each.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace feelsim {

/// The set of states that a search has seen, as an open-addressed hash table of their keys. Each state has 32 bits for
/// the search's own use, such as the moves that were tried from it.
class VisitedTable {
 public:
  std::size_t size() const { return size_; }

  /// Returns the bits of the state whose hash is `cell`, and adds the state with bits of 0 if it is new. The reference
  /// lasts until the next call.
  std::uint32_t& triedFrom(std::uint64_t cell) {
    if (4 * size_ >= 3 * slots_.size()) grow();
    const Slot wanted{static_cast<std::uint32_t>(cell), static_cast<std::uint32_t>(cell >> 32U) | 1U, 0};
    Slot& slot = slotFor(wanted);
    if (slot.high == 0) {
      slot = wanted;
      ++size_;
    }
    return slot.tried;
  }

  /// Starts to fetch the cell's slot, so that a `triedFrom` a little later need not wait for memory.
  void expect([[maybe_unused]] std::uint64_t cell) const {
#ifdef __GNUC__
    if (!slots_.empty()) __builtin_prefetch(&slots_[cell & (slots_.size() - 1)]);
#endif
  }

 private:
  struct Slot {
    std::uint32_t low = 0;
    std::uint32_t high = 0;  ///< 0 marks an empty slot.
    std::uint32_t tried = 0;
  };

  Slot& slotFor(const Slot& wanted) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t place = wanted.low & mask;
    while (slots_[place].high != 0 && (slots_[place].high != wanted.high || slots_[place].low != wanted.low))
      place = (place + 1) & mask;
    return slots_[place];
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slots_.empty() ? 4'096 : 2 * slots_.size()))) {
      if (slot.high != 0) slotFor(slot) = slot;
    }
  }

  std::vector<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace feelsim
