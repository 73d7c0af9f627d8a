#include "feelsim/analysis/audit/probe.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/script/input/script_builder.hpp"

namespace feelsim::audit {

Probe& Probe::extend(bool floor, int count) {
  frames.insert(frames.end(), static_cast<std::size_t>(std::max(count, 0)), {floor});
  return *this;
}

std::span<ProbeFrame> Probe::stretch(int first, int count) {
  const int begin = std::clamp(first, 0, size());
  return {frames.begin() + begin, frames.begin() + std::clamp(first + count, begin, size())};
}

Probe& Probe::hold(int first, int count) {
  for (ProbeFrame& frame : stretch(first, count)) frame.held = true;
  return *this;
}

Probe& Probe::mark(int first, int count, FrameFlags flags) {
  for (ProbeFrame& frame : stretch(first, count)) frame.flags |= flags;
  return *this;
}

Probe& Probe::steer(int first, int count, int way) {
  for (ProbeFrame& frame : stretch(first, count)) frame.steer = way;
  return *this;
}

Probe& Probe::act(int first, int count, const std::string& key) {
  action = key;
  for (ProbeFrame& frame : stretch(first, count)) frame.acts = true;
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

int Probe::pressesIn(int first, int last) const {
  const std::vector<int> all = presses();
  return static_cast<int>(
      std::count_if(all.begin(), all.end(), [&](int press) { return press >= first && press <= last; }));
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
    if (frame.steer != 0) entry.held.push_back(builder.key(frame.steer < 0 ? "left" : "right"));
    if (frame.acts) entry.held.push_back(builder.key(action));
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

ProbeResult ProbeResult::upTo(int frames) const {
  ProbeResult cut = *this;
  const auto kept = static_cast<std::size_t>(std::min(frames, probe.size()));
  cut.probe.frames.resize(kept);
  cut.sensed.resize(kept);
  cut.heights.resize(std::min(kept, heights.size()));
  cut.across.resize(cut.heights.size());
  std::erase_if(cut.jumps, [&](int jump) { return jump >= frames; });
  return cut;
}

void ControllerUnderTest::beginPhase(std::string phase) {
  phase_ = std::move(phase);
  if (listener_) listener_(phase_);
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
    for (const BodySample& body : outcomes[i].bodies) {
      seen.heights.push_back(body.position.y);
      seen.across.push_back(body.position.x);
    }
    const GameAbout& about = outcomes[i].about;
    if (about.tickRate || !about.engine.empty() || !about.player.empty() || !about.keys.empty()) about_ = about;
  }
  if (listener_) listener_(phase_);
  return observations;
}

ProbeResult ControllerUnderTest::observe(Probe probe) { return observeAll({std::move(probe)}).front(); }

std::vector<std::vector<ProbeResult>> ControllerUnderTest::observeGroups(std::vector<std::vector<Probe>> groups) {
  std::vector<Probe> probes;
  for (std::vector<Probe>& group : groups) std::move(group.begin(), group.end(), std::back_inserter(probes));
  std::vector<ProbeResult> seen = observeAll(std::move(probes));
  std::vector<std::vector<ProbeResult>> results;
  auto next = std::make_move_iterator(seen.begin());
  for (const std::vector<Probe>& group : groups) {
    results.emplace_back(next, next + std::ssize(group));
    next += std::ssize(group);
  }
  return results;
}

int framesIn(double seconds, double fps) { return static_cast<int>(std::ceil(seconds * fps - 1e-6)); }

int framesWithin(Duration window, double fps) {
  return static_cast<int>(window.inFrames ? window.amount : (window.amount + 0.5e-6) * fps);
}

}  // namespace feelsim::audit
