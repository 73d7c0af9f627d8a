// A script: what the player and the game do on each frame, stored by column.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "feelsim/base/limits.hpp"
#include "feelsim/script/input/key_names.hpp"
#include "feelsim/sim/input.hpp"
#include "feelsim/world/level.hpp"

namespace feelsim {

using Frame = std::uint32_t;

/// The flags by the names that scenarios and recordings give them.
struct NamedFlag {
  std::string name;
  FrameFlags flag;
  std::string help;
};
const std::vector<NamedFlag>& namedFlags();

struct ScriptPress {
  Frame frame = 0;
  Key key = jumpKey;
};

struct HeldChange {
  Frame frame = 0;
  Key key = jumpKey;
  bool down = false;
};

/// An axis's new value, or a key's: 1 is down and 0 is up.
struct SourceChange {
  Frame frame = 0;
  std::uint16_t source = 0;
  bool isAxis = false;
  double value = 0;
};

/// How far an action counts as held from this frame on: 1 for a button, which is the default, and less for a stick.
struct StrengthChange {
  Frame frame = 0;
  Key key = jumpKey;
  double strength = 1;
};

struct Scene;

struct Script {
  double fps = 60;
  KeyNames keyNames{"jump"};
  std::vector<double> times;            ///< The time of each frame, which never decreases.
  std::vector<FrameFlags> flags;        ///< The flags of each frame.
  FrameFlags flagsUsed = 0;             ///< Every flag that some frame has.
  FrameFlags flagsGiven = 0;            ///< `flagsUsed`, and any flag that a recording has a column for.
  std::vector<ScriptPress> presses;     ///< In the order made. A press's index is its `PressId`.
  std::vector<HeldChange> heldChanges;  ///< In frame order.
  std::shared_ptr<const Level> level;   ///< If there is one, `grounded` and `wall` come from a body in it.
  std::shared_ptr<const Scene> scene;   ///< If there is one, only a game can play the script.

  // Only bindings read the axes and source changes below. In a world, they add the strength changes.
  std::vector<std::string> axisNames;
  std::vector<SourceChange> sourceChanges;  ///< In the order made.
  bool isFromEvents = false;  ///< If set, `sourceChanges` has the keys too, as their order in a frame is known.
  std::vector<StrengthChange> strengthChanges;

  Frame frameCount() const { return static_cast<Frame>(flags.size()); }
};

/// Returns the running time on each frame. A paused or frozen frame has the time of the last running frame.
std::vector<Instant> runningTimes(const Script& script);

/// Appends the changes that turn `before` into `after`, in key order.
template <class Held>
void appendHeldChanges(std::vector<HeldChange>& changes, Frame frame, const Held& before, const Held& after) {
  Held reached = before;
  for (Key key = 0; !(reached == after); ++key) {
    if (reached.has(key) == after.has(key)) continue;
    changes.push_back({frame, key, after.has(key)});
    reached.set(key, after.has(key));
  }
}

/// Walks a list of things in frame order alongside a loop over frames.
template <class Item>
class FrameCursor {
 public:
  explicit FrameCursor(const std::vector<Item>& items) : items_(&items) {}

  /// Calls `visit(item, index)` for each item up to `frame` that was not visited yet.
  template <class Visit>
  void upTo(Frame frame, Visit&& visit) {
    for (; next_ < items_->size() && (*items_)[next_].frame <= frame; ++next_) visit((*items_)[next_], next_);
  }

  /// Returns the frame of the first item that was not visited yet, or a number past every frame.
  Frame nextFrame() const { return next_ < items_->size() ? (*items_)[next_].frame : ~Frame{0}; }

 private:
  const std::vector<Item>* items_;
  std::size_t next_ = 0;
};

/// The keys held, frame after frame.
class HeldCursor {
 public:
  explicit HeldCursor(const std::vector<HeldChange>& changes) : changes_(changes) {}

  const Keys& at(Frame frame) {
    changes_.upTo(frame, [&](const HeldChange& change, std::size_t /*index*/) { held_.set(change.key, change.down); });
    return held_;
  }

  /// Returns the frame of the first change after the frame last asked for.
  Frame nextChange() const { return changes_.nextFrame(); }

 private:
  FrameCursor<HeldChange> changes_;
  Keys held_;
};

}  // namespace feelsim
