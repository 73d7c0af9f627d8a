#include "feelsim/analysis/tune/playtest.hpp"

#include <algorithm>

#include "feelsim/script/run/frame_loop.hpp"
#include "feelsim/script/settings/setting_table.hpp"

namespace feelsim {
namespace {

void runEveryFrame(const Script& script, const Settings& settings, std::vector<PressOutcome>& fates) {
  Outcome outcome;
  runFrames(script, settings, &outcome);
  for (std::size_t id = 0; id < fates.size(); ++id) {
    if (outcome.presses[id].report.arrived) fates[id] = outcome.presses[id];
  }
}

}  // namespace

double usualFrameSeconds(const std::vector<Take>& takes) {
  std::vector<double> steps;
  for (const Take& take : takes) {
    const std::vector<double>& times = take.script->times;
    for (std::size_t i = 1; i < times.size(); ++i) {
      if (times[i] - times[i - 1] >= 1e-6) steps.push_back(times[i] - times[i - 1]);
    }
  }
  if (steps.empty()) return 1 / takes.front().script->fps;
  std::vector<double> ordered = steps;
  const auto median = ordered.begin() + static_cast<std::ptrdiff_t>(ordered.size() / 2);
  std::nth_element(ordered.begin(), median, ordered.end());
  double sum = 0;
  double count = 0;
  for (const double step : steps) {
    if (step < *median / 2 || step > *median * 1.5) continue;
    sum += step;
    ++count;
  }
  return sum / count;
}

Settings withWindows(Settings settings, JumpWindows windows) {
  settings.controller.rules.jump.buffer = windows.buffer;
  settings.controller.rules.jump.coyote = windows.coyote;
  return settings;
}

Playtest::Playtest(std::vector<Take> takes, Settings settings)
    : takes_(std::move(takes)), settings_(std::move(settings)), frameSeconds_(usualFrameSeconds(takes_)) {
  setLatency(settings_.controller.latency);
}

bool Playtest::isGiven(std::string_view setting) const { return feelsim::isGiven(settings_, setting); }

void Playtest::setLatency(int latency) {
  settings_.controller.latency = latency;
  cues_.clear();
  fates_.clear();
  for (const Take& take : takes_) {
    cues_.push_back(findCues(take.script, settings_));
    // A press that never reaches the rules keeps this blank outcome, and each run overwrites all the others.
    fates_.emplace_back(take.script->presses.size());
  }
}

void Playtest::setWallJumps(int count, Duration coyote) {
  settings_.controller.rules.jump.wallJumps = count;
  settings_.controller.rules.jump.wallCoyote = coyote;
}

const Fates& Playtest::run(JumpWindows windows) {
  const Settings settings = withWindows(settings_, windows);
  for (std::size_t take = 0; take < takes_.size(); ++take) {
    if (!cueScope().covers(*takes_[take].script, settings)) {
      runEveryFrame(*takes_[take].script, settings, fates_[take]);
    } else {
      runCues(cues_[take], settings, &fates_[take]);
    }
  }
  return fates_;
}

}  // namespace feelsim
