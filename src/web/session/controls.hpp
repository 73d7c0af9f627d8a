// The player's keys, gamepad and screen, through the scenario's bindings.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "feelsim/script/input/binder.hpp"

namespace feelsim::web {

/// What the actions do on one frame, numbered as the session numbers them.
struct LiveActions {
  Keys held;
  std::vector<Key> presses;
  SteeringStrength strength;
};

class Controls {
 public:
  /// Each of `actions` gets a button on the screen, "button.NAME", and a key if `settings` binds it to none.
  Controls(const KeyNames& actions, const Settings& settings);

  /// `source` is a key or a button, of which 0 is up, or an axis. Returns whether it is bound.
  bool move(std::string_view source, double value);

  /// What the moves since the last call came to.
  LiveActions endFrame(const KeyNames& names);

  /// Forgets the presses that no frame has seen.
  void skipPresses();

  const BindingTable& bindings() const { return *bindings_; }

 private:
  Bindings bindings_;
  KeyNames keys_;
  std::vector<std::string> axes_;
  std::optional<Binder> binder_;
  SteeringStrength strength_;
};

}  // namespace feelsim::web
