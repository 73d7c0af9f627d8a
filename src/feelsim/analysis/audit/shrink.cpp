#include "feelsim/analysis/audit/probe.hpp"

#include <algorithm>

namespace feelsim::audit {
namespace {

/// Removes frames and presses from a failing probe for as long as it still fails, as a property-based test does.
class Shrinker {
 public:
  Shrinker(ControllerUnderTest& controller, ProbeResult seen, const ShowsFault& showsFault, int frameBudget)
      : controller_(&controller),
        showsFault_(&showsFault),
        lastFrame_(controller.frames() + frameBudget),
        best_(std::move(seen)) {}

  ProbeResult run() {
    for (bool changed = true; changed;) {
      changed = startAtZero();
      for (int count = best_.probe.size() / 2; count > 0; count /= 2) changed = cutFrames(count) || changed;
      changed = dropPresses() || changed;
    }
    return best_;
  }

 private:
  bool attempt(Probe probe) {
    if (probe.frames.empty() || controller_->frames() >= lastFrame_) return false;
    ProbeResult seen = controller_->observe(std::move(probe));
    if (!(*showsFault_)(seen)) return false;
    best_ = std::move(seen);
    return true;
  }

  bool attemptFrom(double start, Probe probe) {
    probe.start = start;
    return attempt(std::move(probe));
  }

  bool startAtZero() { return best_.probe.start != 0 && attemptFrom(0, best_.probe); }

  /// Whether this cut gives the same script as the cut `count` frames later, as it does within a stretch of equal
  /// frames.
  bool repeatsLaterCut(int first, int count) const {
    const Probe& probe = best_.probe;
    for (int frame = first; frame < first + count; ++frame) {
      if (frame + count >= probe.size() || probe.at(frame) != probe.at(frame + count)) return false;
    }
    return true;
  }

  bool cutFrames(int count) {
    bool changed = false;
    bool laterCutFailed = false;
    for (int first = best_.probe.size() - count; first >= 0; first -= count) {
      if (laterCutFailed && repeatsLaterCut(first, count)) continue;
      Probe probe = best_.probe;
      probe.frames.erase(probe.frames.begin() + first, probe.frames.begin() + first + count);
      laterCutFailed = !attempt(probe) && !(first == 0 && attemptLater(probe, count));
      changed = changed || !laterCutFailed;
    }
    return changed;
  }

  /// Tries a script that lost its first frames at a few later start times, since a fault of rounding shows only at some
  /// times.
  bool attemptLater(const Probe& probe, int cut) {
    if (attemptFrom(probe.start + cut / probe.fps, probe)) return true;
    // Times between two powers of two round alike, so one start for each power is enough.
    for (int start = 1; cut == 1 && start < 3600; start *= 2) {
      if (attemptFrom(start, probe)) return true;
    }
    return false;
  }

  /// Tries to remove each press, or else to shorten it to a tap.
  bool dropPresses() {
    bool changed = false;
    for (const int press : best_.probe.presses()) {
      for (const int kept : {0, 1}) {
        Probe probe = best_.probe;
        auto frame = probe.frames.begin() + press + kept;
        if (frame == probe.frames.end() || !frame->held) break;
        for (; frame != probe.frames.end() && frame->held; ++frame) frame->held = false;
        if (!attempt(probe)) continue;
        changed = true;
        break;
      }
    }
    return changed;
  }

  ControllerUnderTest* controller_;
  const ShowsFault* showsFault_;
  std::int64_t lastFrame_;
  ProbeResult best_;
};

}  // namespace

ProbeResult shrink(ControllerUnderTest& controller, ProbeResult seen, const ShowsFault& showsFault, int frameBudget) {
  return Shrinker(controller, std::move(seen), showsFault, frameBudget).run();
}

}  // namespace feelsim::audit
