// From settings, which name their keys, to the config that `step` reads.
#pragma once

#include "feelsim/script/input/script.hpp"
#include "feelsim/script/settings/settings.hpp"
#include "feelsim/sim/config.hpp"

namespace feelsim {

KeyRoles keyRoles(const Settings& settings, const KeyNames& names, const Level* level);

/// `names` are the actions after bindings, the commands and the chains. `level` may be null, and must outlive the
/// config.
SimConfig compile(const Settings& settings, const KeyNames& names, const Level* level, double fps);

/// `script` is already retimed.
inline SimConfig compile(const Settings& settings, const Script& script) {
  return compile(settings, script.keyNames, script.level.get(), script.fps);
}

}  // namespace feelsim
