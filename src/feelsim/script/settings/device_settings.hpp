// The settings between a player's devices and the rules: what each button means, and how unevenly it is delivered.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace feelsim {

struct BindingTable {
  /// By action. A source is a key's name, or an axis's with ".positive" or ".negative".
  std::map<std::string, std::vector<std::string>> sources;
  std::string namedSet;  ///< The set that it starts from. Without one, it is laid over the bindings before it.
};

/// Shared, so that copying settings for each cell of a sweep costs nothing. Null is none.
using Bindings = std::shared_ptr<const BindingTable>;

const std::vector<std::string>& bindingSetNames();

/// Throws `BadValue` for a name that is not among `bindingSetNames`.
Bindings namedBindings(std::string_view name);

/// `later` over `earlier`: each action that it lists has its sources replaced.
Bindings mergeBindings(const Bindings& earlier, const Bindings& later);

struct DeviceSettings {
  Bindings bindings;
  bool pressPerSource = false;
  double deadZone = 0.2;
  double release = 0.15;
};

struct Jitter {
  int frames = 0;
  int seed = 0;

  /// How late a change of input is that is made on this running frame, the first being 1. A hash rather than a
  /// generator, so that no draw depends on the presses before it or on how the frames are stepped.
  int lateness(std::uint32_t runningFrame) const {
    // SplitMix64.
    std::uint64_t bits = ((static_cast<std::uint64_t>(seed) << 32U) + runningFrame) * 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
    return static_cast<int>((bits ^ (bits >> 31U)) % (static_cast<std::uint64_t>(frames) + 1));
  }
};

}  // namespace feelsim
