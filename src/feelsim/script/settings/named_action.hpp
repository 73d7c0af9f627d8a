// Queue actions by name, before a script has numbered its keys.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "feelsim/core/queue.hpp"

namespace feelsim {

struct NamedCancel {
  std::string into;
  Duration from = {};
  std::optional<Duration> to = {};
  std::string as = {};  ///< Or empty.
  std::string origin = {};

  const std::string& name() const { return as.empty() ? into : as; }
};

struct NamedAction {
  std::string key;
  std::optional<Duration> window;
  std::optional<Duration> busy;
  Duration cooldown = {};
  When when = When::anywhere;
  std::vector<NamedCancel> cancels = {};
  std::string origin = {};
  std::optional<Duration> repeatAfter = {};  ///< Either of these stands for the other if that is unset.
  std::optional<Duration> repeatEvery = {};

  bool repeats() const { return repeatAfter || repeatEvery; }
  Duration firstRepeat() const { return repeatAfter.value_or(repeatEvery.value_or(Duration{})); }
  Duration laterRepeats() const { return repeatEvery.value_or(firstRepeat()); }

  /// What the settings queue.actions.KEY.cancel.NAME.from and .to call one: "dodge", and a further one "dodge#2".
  std::string cancelName(std::size_t place) const {
    int count = 0;
    for (std::size_t i = 0; i <= place; ++i) count += cancels[i].name() == cancels[place].name() ? 1 : 0;
    return cancels[place].name() + (count > 1 ? '#' + std::to_string(count) : "");
  }

  bool hasMoves() const { return cooldown.amount > 0 || when != When::anywhere || !cancels.empty() || repeats(); }
};
using NamedActions = std::optional<std::vector<NamedAction>>;

/// In the order of `When`.
inline std::vector<std::string> whenNames() { return {"anywhere", "ground", "air"}; }

}  // namespace feelsim
