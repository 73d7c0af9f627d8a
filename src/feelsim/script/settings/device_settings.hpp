// The settings between a player's devices and the rules: what each button and stick means.
#pragma once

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

}  // namespace feelsim
