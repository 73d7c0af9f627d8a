// The ways in which a controller may differ from the plainest body, each with the numbers that it needs.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "feelsim/base/limits.hpp"
#include "feelsim/world/body_config.hpp"

namespace feelsim::twin {

struct Knob {
  double BodyConfig::*field = nullptr;
  double value = 0;
  double min = 0.001;
  double max = limits::length;
};

struct Trait {
  std::string_view slot;  ///< A body has one trait at most for each.
  std::vector<Knob> knobs;
  std::function<void(BodyConfig&)> setRest = {};
  int rarity = 0;  ///< A rare trait can pass for two common ones, so it is tried only where those fail.
};

inline constexpr int rarest = 2;

/// The first is the one that every body has.
using Traits = std::vector<Trait>;

/// Rough figures from the game's paths, for the search to start from.
struct Hints {
  double fps = 60;
  int riseFrames = 1;
  double height = 0;
  double fastestFall = 0;
  double runSpeed = 0;
  bool hasAirJump = false;
};

/// One gravity, no cut, and a speed that follows the keys at once.
BodyConfig plainBody();

BodyConfig withTraits(BodyConfig body, const Traits& traits);

Traits verticalTraits(const Hints& hints);
Traits horizontalTraits(const Hints& hints);

}  // namespace feelsim::twin
