// What one frame brings, whether it comes from a script, a keyboard or a search.
#pragma once

#include <cstdint>
#include <span>

#include "feelsim/core/press.hpp"
#include "feelsim/core/socd.hpp"

namespace feelsim {

inline constexpr std::size_t maxKeys = 256;  ///< Besides jump.
using Keys = KeySet<maxKeys + 1>;
inline constexpr Key absentKey = 0xFFFF;  ///< Stands for a key that has no number, and so is never down.

using FrameFlags = std::uint16_t;
namespace flag {
inline constexpr FrameFlags grounded = 1U << 0U;
inline constexpr FrameFlags wall = 1U << 1U;
inline constexpr FrameFlags busy = 1U << 2U;
inline constexpr FrameFlags paused = 1U << 3U;
inline constexpr FrameFlags frozen = 1U << 4U;
inline constexpr FrameFlags reset = 1U << 5U;
inline constexpr FrameFlags jumped = 1U << 6U;
inline constexpr FrameFlags facingLeft = 1U << 7U;
inline constexpr FrameFlags bounce = 1U << 8U;
inline constexpr FrameFlags contacts = grounded | wall;  ///< In a world, these come from the body.
inline constexpr FrameFlags stopped = paused | frozen;
inline constexpr FrameFlags momentary = reset | jumped | bounce;  ///< These happen on a frame; the others last.
}  // namespace flag

struct DirectionKeys {
  Key left = absentKey;
  Key right = absentKey;
  Key down = absentKey;
  Key up = absentKey;

  template <class Held>
  HeldDirections in(const Held& held) const {
    return {held.has(left), held.has(right), held.has(down), held.has(up)};
  }
};

/// How far left and right are held, whenever they are: 1 for a button, and less for a stick.
struct SteeringStrength {
  double left = 1;
  double right = 1;
  bool operator==(const SteeringStrength& other) const = default;
};

template <class Held = Keys>
struct FrameInput {
  double time = 0;  ///< By the game's clock, in seconds. Never decreasing.
  FrameFlags flags = 0;
  Held held;
  std::span<const Press> presses;  ///< In the order made, and only of the keys in `KeyRoles::used`.
  SteeringStrength strength;
};

}  // namespace feelsim
