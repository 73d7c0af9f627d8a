// How far a sequence of directions has got. It keeps no history, so a step costs the same at any point of a game.
#pragma once

#include <array>
#include <cstddef>

#include "feelsim/core/socd.hpp"
#include "feelsim/core/time.hpp"

namespace feelsim {

inline constexpr std::size_t maxMotionSteps = 16;

struct Motion {
  std::array<Direction, maxMotionSteps> steps{};
  std::size_t stepCount = 0;
  Duration charge;                         ///< If above zero, the first step is held this long rather than entered.
  Duration within = Duration::frames(15);  ///< From the first step, or the end of the charge, to the command's end.

  constexpr bool hasCharge() const { return charge.amount > 0; }
};

/// For a motion of up to `Steps` directions; a longer one is never complete.
template <std::size_t Steps>
struct MotionProgress {
  std::size_t reached = 0;                 ///< Steps entered in order, however long ago.
  std::array<Instant, Steps> startedAt{};  ///< For each of those, the latest start from which it was reached.
  Instant chargeFrom;                      ///< The present or last hold of the charge's direction.
  Instant chargeTo;
  bool charging = false;
};

/// Call it on each running frame, before the frame's directions, with the direction held until now.
template <std::size_t Steps>
constexpr void holdDirection(const Motion& motion, MotionProgress<Steps>& progress, Direction held, Instant now,
                             Clock clock) {
  if (!motion.hasCharge() || !holdsDirection(held, motion.steps[0])) return;
  if (!progress.charging) progress.chargeFrom = now;
  progress.charging = true;
  progress.chargeTo = now;
  if (compareAge(progress.chargeFrom, now, motion.charge, clock) < 0) return;
  progress.startedAt[0] = now;
  if (progress.reached == 0) progress.reached = 1;
}

/// Call it when the direction changes.
template <std::size_t Steps>
constexpr void enterDirection(const Motion& motion, MotionProgress<Steps>& progress, Direction entered, Instant now) {
  if (motion.stepCount > Steps) return;
  // Last step first, so that one direction cannot be two steps.
  for (std::size_t step = motion.stepCount; step-- > (motion.hasCharge() ? 1U : 0U);) {
    if (motion.steps[step] != entered || step > progress.reached) continue;
    progress.startedAt[step] = step == 0 ? now : progress.startedAt[step - 1];
    if (step == progress.reached) ++progress.reached;
  }
  const bool charges = motion.hasCharge() && holdsDirection(entered, motion.steps[0]);
  if (charges && !progress.charging) progress.chargeFrom = progress.chargeTo = now;
  progress.charging = charges;
}

template <std::size_t Steps>
constexpr bool motionComplete(const Motion& motion, const MotionProgress<Steps>& progress, Instant now, Timing timing) {
  if (motion.stepCount == 0) return true;
  return progress.reached == motion.stepCount &&
         within(progress.startedAt[motion.stepCount - 1], now, motion.within, timing);
}

}  // namespace feelsim
