// What is done to a drill: a history before it, or one disturbance in it.
#pragma once

#include "feelsim/analysis/audit/drill.hpp"

namespace feelsim::audit {

/// Something besides the jump button: left or right, another action, a wall, or a wall that is steered into.
struct Disturber {
  int steer = 0;
  std::string key = {};
  FrameFlags flags = 0;

  /// Turns the disturber on for `count` frames from `first`. Frames outside the script are ignored.
  void apply(Probe& probe, int first, int count) const;

  /// Returns a name for messages, such as "right", "dash" or "a wall touched".
  std::string name() const;
};

/// When a disturbance begins, as far as that matters for what a designer may have meant.
enum class Onset { beforePress, withPress, afterPress };

/// A drill with one thing changed.
struct Variation {
  Drill drill;
  std::string text;  ///< The start of a sentence, such as "With dash tapped 5 frames into the rise".
  Onset onset = Onset::beforePress;
};

/// Returns variations with the disturber at several moments of the drill. Up to `inFlight` of those moments are spread
/// over the rise of a held jump.
std::vector<Variation> disturb(const Drill& drill, const Disturber& disturber, const ControllerProfile& profile,
                               int inFlight);

/// What came before a drill. It ends with the character at rest on the ground.
struct Past {
  Probe probe;
  std::string text;  ///< The start of a sentence, such as "After a tap and a landing".
};

Past afterAirJumps(const RateReport& rate);

/// Returns histories of jumps, falls and landings. With `hasFields`, there are also a respawn, a wall and a spring.
std::vector<Past> plainHistories(const RateReport& rate, bool hasFields);

enum class ActionMoment { standing, rising, falling };

/// Returns a history in which the action's key is tapped at `moment`, and then on the ground until it has been tapped
/// `times` times. The character then rests for `seconds`.
Past actionHistory(const RateReport& rate, const std::string& key, ActionMoment moment, int times = 1,
                   double seconds = 2);

/// For how many frames another key is tapped.
int tapLength(const ControllerProfile& profile);

}  // namespace feelsim::audit
