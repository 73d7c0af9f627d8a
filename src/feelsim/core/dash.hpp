// When a dash may start, and what it spends.
#pragma once

#include "feelsim/core/jump.hpp"

namespace feelsim {

/// For `DashConfig::dashes`: each dash spends an air jump.
inline constexpr int fromAirJumps = -2;

struct DashConfig {
  Key action = jumpKey;       ///< A queue action that waits until a dash can start, and spends one. Jump's key is none.
  int dashes = fromAirJumps;  ///< Between landings: 0 to 255, `unlimited` or `fromAirJumps`.
  bool onGround = false;      ///< A dash may start there.
};

/// Why no dash can start on this frame, or `Hold::none`.
constexpr Hold dashHold(const DashConfig& config, const JumpConfig& jump, const JumpState& state, bool grounded,
                        bool jumped) {
  if (jumped) return Hold::jumpFirst;
  if (grounded && !config.onGround) return Hold::groundedDash;
  const bool hasOne = config.dashes == fromAirJumps ? hasJumpLeft(jump.airJumps, state.airJumpsUsed)
                                                    : hasJumpLeft(config.dashes, state.dashesUsed);
  return hasOne ? Hold::none : Hold::noDashLeft;
}

constexpr void spendDash(const DashConfig& config, const JumpConfig& jump, JumpState& state) {
  if (config.dashes == fromAirJumps) {
    spendJump(jump.airJumps, state.airJumpsUsed);
  } else {
    spendJump(config.dashes, state.dashesUsed);
  }
}

}  // namespace feelsim
