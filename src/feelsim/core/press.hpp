// A button press, and the report that the rules give when it meets its fate.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "feelsim/core/time.hpp"

namespace feelsim {

/// The host numbers its buttons as it likes, except that 0 is jump.
using Key = std::uint16_t;
inline constexpr Key jumpKey = 0;

/// A number that the host gives a press, and gets back in reports. The rules never look into it.
using PressId = std::uint32_t;

struct Press {
  Key key = jumpKey;
  PressId id = 0;
};

/// Every press ends in exactly one of these. `pending` is for a press still waiting when the host stops.
enum class Fate : std::uint8_t { fired, expired, replaced, released, dropped, pending };

/// Why a press was `dropped`.
enum class DropCause : std::uint8_t { none, pause, reset, delayFull, queueFull, consumed };

enum class JumpKind : std::uint8_t { none, ground, coyote, wall, air };

/// What kept a press waiting although the character was free, or could cancel.
enum class Hold : std::uint8_t {
  none,
  cooldown,
  needsGround,  ///< The action's `when` allows it only on the ground.
  needsAir,
  airJumpDelay,
  groundedDash,  ///< A dash may not start on the ground.
  jumpFirst,     ///< A dash may not start on the frame of a jump.
  noDashLeft,
};

struct PressReport {
  Press press;
  Fate fate = Fate::pending;
  DropCause cause = DropCause::none;
  JumpKind kind = JumpKind::none;  ///< The kind of jump that the press made, if any.
  bool arrived = false;            ///< False for a press that never came out of the latency line.
  Instant arrivedAt;               ///< When the press left the latency line; its age counts from here.
  Hold heldBy = Hold::none;        ///< The last rule that kept this press from firing.
};

/// A report sink for a host that does not care about fates.
struct IgnoreReports {
  constexpr void operator()(const PressReport& /*report*/) const {}
};

/// A set of the keys below `Count`.
template <std::size_t Count>
class KeySet {
 public:
  constexpr bool has(Key key) const { return key < Count && ((words_[key / 64U] >> (key % 64U)) & 1U) != 0; }

  constexpr void set(Key key, bool member = true) {
    if (key >= Count) return;
    const std::uint64_t bit = std::uint64_t{1} << (key % 64U);
    words_[key / 64U] = member ? words_[key / 64U] | bit : words_[key / 64U] & ~bit;
  }

  /// Key n is bit n % 64 of word n / 64.
  constexpr const std::array<std::uint64_t, (Count + 63) / 64>& words() const { return words_; }

  friend constexpr bool operator==(const KeySet& a, const KeySet& b) {
    return a.sameWords(b, std::make_index_sequence<(Count + 63) / 64>());
  }

 private:
  template <std::size_t... Word>
  constexpr bool sameWords(const KeySet& other, std::index_sequence<Word...> /*words*/) const {
    return (std::uint64_t{0} | ... | (words_[Word] ^ other.words_[Word])) == 0;
  }

  std::array<std::uint64_t, (Count + 63) / 64> words_{};
};

}  // namespace feelsim
