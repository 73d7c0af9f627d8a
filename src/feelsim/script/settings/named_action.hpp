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
  std::string as = {};  ///< The action to fire in place of `into`, or empty.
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
  std::optional<Duration> repeatAfter = {};  ///< If only one of the two repeat times is set, it serves as both.
  std::optional<Duration> repeatEvery = {};

  bool repeats() const { return repeatAfter || repeatEvery; }
  Duration firstRepeat() const { return repeatAfter.value_or(repeatEvery.value_or(Duration{})); }
  Duration laterRepeats() const { return repeatEvery.value_or(firstRepeat()); }

  /// Returns the NAME of a cancel in the settings queue.actions.KEY.cancel.NAME.from and .to, such as "dodge", or
  /// "dodge#2" for the second cancel of that name.
  std::string cancelName(std::size_t place) const {
    int count = 0;
    for (std::size_t i = 0; i <= place; ++i) count += cancels[i].name() == cancels[place].name() ? 1 : 0;
    return cancels[place].name() + (count > 1 ? '#' + std::to_string(count) : "");
  }

  bool hasMoves() const { return cooldown.amount > 0 || when != When::anywhere || !cancels.empty() || repeats(); }
};
using NamedActions = std::optional<std::vector<NamedAction>>;

/// Returns the names of the `When` values, in their order.
inline std::vector<std::string> whenNames() { return {"anywhere", "ground", "air"}; }

}  // namespace feelsim
