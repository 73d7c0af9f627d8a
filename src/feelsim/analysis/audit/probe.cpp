#include "feelsim/analysis/audit/probe.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/script/input/script_builder.hpp"

namespace feelsim::audit {

Probe& Probe::extend(bool floor, int count) {
  frames.insert(frames.end(), static_cast<std::size_t>(std::max(count, 0)), {floor});
  return *this;
}

Probe& Probe::hold(int first, int count) {
  for (int frame = std::max(first, 0); frame < std::min(first + count, size()); ++frame) {
    frames[static_cast<std::size_t>(frame)].held = true;
  }
  return *this;
}

Probe& Probe::mark(int first, int count, FrameFlags flags) {
  for (int frame = std::max(first, 0); frame < std::min(first + count, size()); ++frame) at(frame).flags |= flags;
  return *this;
}

bool Probe::heldThrough(int first, int last) const {
  return std::all_of(frames.begin() + first, frames.begin() + last + 1,
                     [](const ProbeFrame& frame) { return frame.held; });
}

std::vector<int> Probe::presses() const {
  std::vector<int> edges;
  for (int frame = 0; frame < size(); ++frame) {
    if (at(frame).held && (frame == 0 || !at(frame - 1).held || at(frame).again)) edges.push_back(frame);
  }
  return edges;
}

Script Probe::script() const {
  ScriptBuilder builder;
  FrameEntry entry;
  entry.time = start;
  double elapsed = 0;
  for (const ProbeFrame& frame : frames) {
    if (&frame != frames.data()) elapsed += frame.length;
    if (frame.length != 1) entry.time = start + elapsed / fps;
    entry.flags = frame.floor ? frame.flags | flag::grounded : frame.flags;
    entry.jump = frame.held && frame.again;
    if (frame.held) entry.held.push_back(jumpKey);
    builder.add(entry);
    entry.clear();
  }
  return builder.finish(fps);
}

int ProbeResult::next(bool value, int first) const {
  int frame = std::min(first, probe.size());
  while (frame < probe.size() && grounded(frame) != value) ++frame;
  return frame;
}

int ProbeResult::jumpsIn(int first, int last) const {
  return static_cast<int>(
      std::count_if(jumps.begin(), jumps.end(), [&](int jump) { return jump >= first && jump <= last; }));
}

std::vector<ProbeResult> ControllerUnderTest::observeAll(std::vector<Probe> probes) {
  std::vector<Trial> trials;
  for (const Probe& probe : probes) {
    trials.push_back({std::make_shared<const Script>(probe.script()), settings_});
    ++scripts_;
    frames_ += probe.size();
  }
  const std::vector<Outcome> outcomes = runner_->runAll(trials);
  std::vector<ProbeResult> observations(probes.size());
  for (std::size_t i = 0; i < probes.size(); ++i) {
    ProbeResult& seen = observations[i];
    seen.probe = std::move(probes[i]);
    for (const JumpEvent& jump : outcomes[i].jumps) seen.jumps.push_back(static_cast<int>(jump.frame));
    for (const FrameFlags flags : outcomes[i].flags) seen.sensed.push_back((flags & flag::grounded) != 0);
    for (const BodySample& body : outcomes[i].bodies) seen.heights.push_back(body.position.y);
    const GameAbout& about = outcomes[i].about;
    if (about.tickRate || !about.engine.empty() || !about.player.empty()) about_ = about;
  }
  return observations;
}

ProbeResult ControllerUnderTest::observe(Probe probe) { return observeAll({std::move(probe)}).front(); }

int framesIn(double seconds, double fps) { return static_cast<int>(std::ceil(seconds * fps - 1e-6)); }

int framesWithin(Duration window, double fps) {
  return static_cast<int>(window.inFrames ? window.amount : (window.amount + 0.5e-6) * fps);
}

}  // namespace feelsim::audit
