// The ways in which a controller may differ from the plainest body, each with the numbers that it needs.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "feelsim/base/limits.hpp"
#include "feelsim/world/body_config.hpp"

namespace feelsim::twin {

/// One number of the body that the fit may change, within its range.
struct Parameter {
  double BodyConfig::*field = nullptr;
  double value = 0;
  double min = 0.001;
  double max = limits::length;
};

/// Something that a game's controller may do, such as cutting a jump on release, with the parameters that it needs.
struct Feature {
  std::string_view slot;  ///< A body has at most one feature for each slot.
  std::vector<Parameter> parameters;
  std::function<void(BodyConfig&)> setRest = {};
  int rarity = 0;  ///< A rare feature can pass for two common ones, so it is tried only where those fail.
};

inline constexpr int rarest = 2;

/// A list of features, of which the first is the one that every body has.
using Features = std::vector<Feature>;

/// Rough figures from the game's paths, for the search to start from.
struct InitialGuess {
  double fps = 60;
  int riseFrames = 1;
  double height = 0;
  double fastestFall = 0;
  double runSpeed = 0;
  bool hasAirJump = false;
};

/// Returns the plainest body: it has one gravity, no cut on release, and a speed that follows the keys at once.
BodyConfig plainBody();

BodyConfig withFeatures(BodyConfig body, const Features& features);

Features verticalFeatures(const InitialGuess& guess);
Features horizontalFeatures(const InitialGuess& guess);

}  // namespace feelsim::twin
