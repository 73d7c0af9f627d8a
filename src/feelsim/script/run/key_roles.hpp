// What each of a script's keys is under some settings: jump, a queue action, a direction, steering, or ignored.
#pragma once

#include <vector>

#include "feelsim/script/input/script.hpp"
#include "feelsim/script/settings/settings.hpp"

namespace feelsim {

/// In a world these steer the body and skip the queue.
struct SteeringKeys {
  Key left = absentKey;
  Key right = absentKey;
  Key down = absentKey;
  Key dash = absentKey;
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

  /// The settings' commands with their keys numbered. It points into this object.
  CommandList commands() const { return {commands_.data(), commands_.size()}; }

  bool hasActions() const { return actions_.size() > 1; }

  /// The settings' rules with the actions numbered. It points into this object.
  ControllerConfig controllerConfig(const Settings& settings) const;

 private:
  void assignCommands(const Script& script, const Settings& settings);

  Keys marked_;
  Keys used_;
  SteeringKeys steering_;
  std::vector<ActionConfig> actions_;
  std::vector<MotionCommand> commands_;
};

}  // namespace feelsim
