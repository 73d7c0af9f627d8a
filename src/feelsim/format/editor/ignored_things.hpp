// Gathers the things of a level that got no role, under the names by which a user could give them one.
#pragma once

#include <map>

#include "feelsim/format/editor/drawing.hpp"
#include "feelsim/world/level.hpp"

namespace feelsim::editor {

/// Returns the name to report for an ignored thing: its own class or name, or else its layer's. If other things in that
/// layer have a role, the layer's name would mislead, so a tile goes by its id.
std::string nameOfIgnored(const Layer& layer, const Stamp& stamp, bool layerHasRoles);

class IgnoredCollector {
 public:
  /// Adds one ignored thing. `box` is in the level's units, and is empty for scenery.
  void add(const std::string& name, const Stamp& stamp, const std::optional<Box>& box);

  /// Returns the things by name. Objects come first, as they are the likeliest to matter, then tiles, and then scenery.
  std::vector<IgnoredThings> take();

 private:
  std::vector<IgnoredThings> all_;
  std::map<std::string, std::size_t> places_;
  std::size_t boxes_ = 0;
};

}  // namespace feelsim::editor
