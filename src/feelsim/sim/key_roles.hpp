// What each of a script's keys is under some settings: jump, a queue action, steering, or ignored.
#pragma once

#include <vector>

#include "feelsim/sim/script.hpp"
#include "feelsim/sim/settings.hpp"

namespace feelsim {

/// In a world these steer the body and skip the queue.
struct SteeringKeys {
  static constexpr Key absent = 0xFFFF;
  Key left = absent;
  Key right = absent;
  Key down = absent;
  Key dash = absent;
};

class KeyRoles {
 public:
  /// Reuses its memory, so that a sweep does not allocate for each cell.
  void assign(const Script& script, const Settings& settings);

  /// Jump and the queue actions: the keys whose presses are marked in a trace and counted.
  const Keys& marked() const { return marked_; }

  /// The keys whose presses reach the controller.
  const Keys& used() const { return used_; }

  const SteeringKeys& steering() const { return steering_; }
  bool steers(Key key) const {
    return key == steering_.left || key == steering_.right || key == steering_.down || key == steering_.dash;
  }

  bool hasActions() const { return actions_.size() > 1; }

  /// The settings' rules with the actions numbered. It points into this object.
  ControllerConfig controllerConfig(const Settings& settings) const;

 private:
  Keys marked_;
  Keys used_;
  SteeringKeys steering_;
  std::vector<ActionConfig> actions_;
};

}  // namespace feelsim
