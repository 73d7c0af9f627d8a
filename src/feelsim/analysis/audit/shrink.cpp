#include "feelsim/analysis/audit/shrink.hpp"

#include <algorithm>

namespace feelsim::audit {
namespace {

class Shrinker {
 public:
  Shrinker(Subject& subject, Observation seen, const ShowsFault& showsFault, int frameBudget)
      : subject_(&subject),
        showsFault_(&showsFault),
        lastFrame_(subject.frames() + frameBudget),
        best_(std::move(seen)) {}

  Observation run() {
    for (bool changed = true; changed;) {
      changed = startAtZero();
      for (int count = best_.probe.size() / 2; count > 0; count /= 2) changed = cutFrames(count) || changed;
      changed = dropPresses() || changed;
    }
    return best_;
  }

 private:
  bool attempt(Probe probe) {
    if (probe.frames.empty() || subject_->frames() >= lastFrame_) return false;
    Observation seen = subject_->observe(std::move(probe));
    if (!(*showsFault_)(seen)) return false;
    best_ = std::move(seen);
    return true;
  }

  bool startAtZero() { return best_.probe.start != 0 && attempt({best_.probe.fps, 0, best_.probe.frames}); }

  /// Cuts anywhere within a stretch of equal frames give the same script, so one of them is enough.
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
      laterCutFailed = !attempt(probe) && !(first == 0 && attempt(startingLater(probe, count)));
      changed = changed || !laterCutFailed;
    }
    return changed;
  }

  /// The frames that are left keep their times, on which a fault of rounding depends.
  static Probe startingLater(Probe probe, int frames) {
    probe.start += frames / probe.fps;
    return probe;
  }

  /// Leaves a press out, or else makes a tap of it.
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

  Subject* subject_;
  const ShowsFault* showsFault_;
  std::int64_t lastFrame_;
  Observation best_;
};

}  // namespace

Observation shrink(Subject& subject, Observation seen, const ShowsFault& showsFault, int frameBudget) {
  return Shrinker(subject, std::move(seen), showsFault, frameBudget).run();
}

}  // namespace feelsim::audit
