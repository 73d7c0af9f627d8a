#include "feelsim/world/body_config.hpp"

#include <algorithm>

namespace feelsim {
namespace {

struct Rise {
  double height = 0;
  double launchSpeed = 0;
};

/// Follows a fully held jump backwards, from rest at its apex down to its launch.
Rise riseUnder(double gravity, const BodyConfig& config, double fps) {
  const double sustainEnds = inSeconds(config.sustainTime, fps);
  const double holdEnds = inSeconds(config.holdTime, fps);
  Rise rise;
  for (double age = inSeconds(config.timeToApex, fps); age > 0;) {
    double pull = 0;
    double earlier = 0;
    if (age > sustainEnds) {
      pull = gravity * (age > holdEnds ? 1 : config.holdGravity);
      earlier = age > holdEnds ? std::max(holdEnds, sustainEnds) : sustainEnds;
    }
    const bool nearApex = rise.launchSpeed < config.apexSpeed;
    if (nearApex) pull *= config.apexGravity;
    double speed = rise.launchSpeed + pull * (age - earlier);
    if (nearApex && speed > config.apexSpeed) {
      speed = config.apexSpeed;
      earlier = age - (speed - rise.launchSpeed) / pull;
    }
    rise = {rise.height + (rise.launchSpeed + speed) / 2 * (age - earlier), speed};
    age = earlier;
  }
  return rise;
}

}  // namespace

bool deriveJump(BodyConfig& config, double fps) {
  if (config.jumpHeight == 0) return true;
  // More gravity in the same time means a faster launch and a higher jump, so bisection finds it.
  double low = 0;
  double high = 1e15;
  if (riseUnder(high, config, fps).height < config.jumpHeight) return false;
  for (int i = 0; i < 130; ++i) {
    const double middle = (low + high) / 2;
    (riseUnder(middle, config, fps).height < config.jumpHeight ? low : high) = middle;
  }
  config.gravity = high;
  config.jumpSpeed = riseUnder(high, config, fps).launchSpeed;
  return true;
}

}  // namespace feelsim
