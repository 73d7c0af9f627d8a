// Tracks how far a sequence of directions has got. It keeps no history, so a step costs the same at any point of a
// game.
#pragma once

#include <array>
#include <cstddef>

#include "feelsim/core/socd.hpp"
#include "feelsim/core/time.hpp"

namespace feelsim {

inline constexpr std::size_t maxMotionSteps = 16;
inline constexpr std::size_t maxCharges = 4;

struct Motion {
  std::array<Direction, maxMotionSteps> steps{};
  std::size_t stepCount = 0;
  Duration charge;  ///< If above zero, the first step is held this long rather than entered.
  /// The time allowed from the first step, or its charge's end, to the last input.
  Duration within = Duration::frames(15);
  /// The hold times of the steps after the first, up to the first zero. Each hold must begin within `within` of the end
  /// of the hold before it, and the command's end is then timed from the last hold.
  std::array<Duration, maxCharges - 1> laterCharges{};

  constexpr bool hasCharge() const { return charge.amount > 0; }
  constexpr Duration chargeOf(std::size_t step) const { return step == 0 ? charge : laterCharges[step - 1]; }

  /// How many of the first steps are charges.
  constexpr std::size_t chargeCount() const {
    std::size_t count = 0;
    while (count < maxCharges && chargeOf(count).amount > 0) ++count;
    return count;
  }
};

/// The progress of a charge that follows another charge.
struct LaterCharge {
  Instant from;  ///< With `to`, spans the latest hold of its direction that began in the right order.
  Instant to;
  bool isHeld = false;
  bool charging = false;  ///< Whether the present hold began in the right order.
};

/// The progress through a motion of up to `Steps` directions. A longer motion is never complete.
template <std::size_t Steps>
struct MotionProgress {
  std::size_t reached = 0;                 ///< Steps entered in order, however long ago.
  std::array<Instant, Steps> startedAt{};  ///< For each reached step, the latest start that led to it.
  Instant chargeFrom;                      ///< With `chargeTo`, spans the latest hold of the charge's direction.
  Instant chargeTo;
  bool charging = false;
  std::array<LaterCharge, maxCharges - 1> later{};
};

namespace detail {

template <std::size_t Steps>
constexpr void holdLaterCharges(const Motion& motion, MotionProgress<Steps>& progress, Direction held, Instant now,
                                Clock clock) {
  for (std::size_t step = 1; step < motion.chargeCount() && step < Steps; ++step) {
    LaterCharge& charge = progress.later[step - 1];
    charge.isHeld = holdsDirection(held, motion.steps[step]);
    charge.charging = charge.charging && progress.reached >= step;
    if (!charge.charging) continue;
    charge.to = now;
    if (compareAge(charge.from, now, motion.chargeOf(step), clock) < 0) continue;
    progress.startedAt[step] = now;
    if (progress.reached == step) ++progress.reached;
  }
}

template <std::size_t Steps>
constexpr void enterLaterCharges(const Motion& motion, MotionProgress<Steps>& progress, Direction entered, Instant now,
                                 Timing timing) {
  for (std::size_t step = 1; step < motion.chargeCount() && step < Steps; ++step) {
    LaterCharge& charge = progress.later[step - 1];
    const bool holds = holdsDirection(entered, motion.steps[step]);
    if (holds == charge.isHeld) continue;
    charge.isHeld = holds;
    charge.charging =
        holds && progress.reached >= step && within(progress.startedAt[step - 1], now, motion.within, timing);
    if (charge.charging) charge.from = charge.to = now;
  }
}

}  // namespace detail

/// Advances the motion's charges. Call it on each running frame, before the frame's directions, with the direction held
/// until now.
template <std::size_t Steps>
constexpr void holdDirection(const Motion& motion, MotionProgress<Steps>& progress, Direction held, Instant now,
                             Clock clock) {
  if (!motion.hasCharge()) return;
  detail::holdLaterCharges(motion, progress, held, now, clock);
  if (!holdsDirection(held, motion.steps[0])) return;
  if (!progress.charging) progress.chargeFrom = now;
  progress.charging = true;
  progress.chargeTo = now;
  if (compareAge(progress.chargeFrom, now, motion.charge, clock) < 0) return;
  progress.startedAt[0] = now;
  if (progress.reached == 0) progress.reached = 1;
}

/// Advances the motion by a newly entered direction. Call it whenever the direction changes.
template <std::size_t Steps>
constexpr void enterDirection(const Motion& motion, MotionProgress<Steps>& progress, Direction entered, Instant now,
                              Timing timing = {}) {
  if (motion.stepCount > Steps) return;
  detail::enterLaterCharges(motion, progress, entered, now, timing);
  // Go from the last step to the first, so that one direction cannot count as two steps.
  for (std::size_t step = motion.stepCount; step-- > motion.chargeCount();) {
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
