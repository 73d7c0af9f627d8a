// Follows keys, buttons and sticks as they move, and says what the actions bound to them do.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "feelsim/script/input/key_names.hpp"
#include "feelsim/script/settings/settings.hpp"

namespace feelsim {

/// Which sources make which actions. Sources are numbered: the keys, then two directions for each axis.
struct Wiring {
  /// A key that nothing binds is an action under its own name.
  Wiring(const KeyNames& keys, const std::vector<std::string>& axes, const Bindings& bindings);

  std::size_t positive(std::size_t axis) const { return keyCount + 2 * axis; }
  std::size_t negative(std::size_t axis) const { return positive(axis) + 1; }

  std::size_t keyCount;
  KeyNames actionNames{"jump"};
  std::vector<std::vector<Key>> actionsOf;
  std::vector<std::vector<std::size_t>> sourcesOf = std::vector<std::vector<std::size_t>>(1);

 private:
  void connect(std::size_t source, const std::vector<std::string>& actions);
};

/// The actions on one frame.
struct BoundFrame {
  std::vector<Key> presses;
  Keys held;
  std::vector<std::pair<Key, double>> strengthChanges;  ///< Each strength is 1 at first.
};

class Binder {
 public:
  Binder(const KeyNames& keys, const std::vector<std::string>& axes, const Settings& settings);

  const KeyNames& actionNames() const { return wiring_.actionNames; }

  void moveKey(Key key, bool down) { move(key, down ? 1 : 0); }
  void moveAxis(std::size_t axis, double value);

  /// What the moves since the last call came to. Valid until the next.
  const BoundFrame& endFrame();

 private:
  struct Action {
    double depth = 0;     ///< Of its deepest source.
    double tapDepth = 0;  ///< Of the deepest that went down on this frame.
    double strength = 1;  ///< As last told.
  };

  void move(std::size_t source, double depth);

  Wiring wiring_;
  DeviceSettings devices_;
  std::vector<double> depths_;  ///< By source: 0 is up, and a button that is down is 1.
  std::vector<Action> actions_;
  std::vector<Key> presses_;
  BoundFrame frame_;
  bool unsettled_ = false;
};

}  // namespace feelsim
