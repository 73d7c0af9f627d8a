#include "feelsim/report/tune/tune_phrases.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim {
namespace {

/// The names and values of the settings that are not at their defaults, without the two windows and the queue.
std::vector<std::pair<std::string, std::string>> otherSettings(const Settings& settings) {
  std::vector<std::pair<std::string, std::string>> values;
  for (const Setting& setting : settingTable()) {
    // A preset's values are among the others already.
    if (setting.name == "buffer" || setting.name == "coyote" || setting.name == "preset") continue;
    if (setting.name.starts_with("queue.") || setting.type == SettingType::commands) continue;
    const std::string value = formatSetting(setting, setting.load(settings));
    if (value != formatSetting(setting, setting.load(Settings()))) values.emplace_back(setting.name, value);
  }
  return values;
}

}  // namespace

std::vector<GapBin> gapHistogram(const Tuning& tuning, const WindowAdvice& advice) {
  constexpr double mostBins = 16;
  double widest = 0;
  for (const Instant gap : advice.gaps) widest = std::max(widest, gap.seconds);
  const double frames = std::max(1.0, std::ceil(widest / mostBins / tuning.frameSeconds));
  const double binMs = std::max(1.0, std::min(frames * tuning.frameSeconds, tuning.goal.near) * 1000);
  std::vector<GapBin> bins;
  for (const Instant gap : advice.gaps) {
    const auto holds = [&](const GapBin& bin) {
      return toMicroseconds(gap.seconds) <= std::int64_t{bin.upToMs} * 1000;
    };
    while (bins.empty() || !holds(bins.back())) {
      bins.push_back({static_cast<int>(std::ceil(static_cast<double>(bins.size() + 1) * binMs - 0.01)), 0});
    }
    ++std::find_if(bins.begin(), bins.end(), holds)->count;
  }
  return bins;
}

std::string windowText(Duration window) {
  return window.inFrames ? formatDuration(window) : formatRounded(window.amount * 1000, 3) + "ms";
}

std::vector<std::string> tuningAssumptions(const Tuning& tuning) {
  const JumpConfig& jump = tuning.current.controller.rules.jump;
  std::vector<std::string> rules{"buffer=" + windowText(jump.buffer), "coyote=" + windowText(jump.coyote)};
  if (tuning.current.controller.latency == 0) rules.emplace_back("latency=0");
  if (jump.airJumps == 0) rules.emplace_back("airJumps=0");
  for (const auto& [name, value] : otherSettings(tuning.current)) rules.push_back(join({name, value}, "="));
  std::vector<std::string> unlogged;
  for (const Take& take : tuning.takes) {
    if (!take.logsJumps) unlogged.push_back(take.name);
  }
  std::vector<std::string> sentences;
  if (!tuning.match) {
    sentences.push_back("There is no jumped column, so the game is assumed to have " + listOf(rules, "and") +
                        ". If it differs, say so with --set.");
  } else {
    sentences.push_back("The game is taken to have " + listOf(rules, "and") + ".");
    if (!unlogged.empty()) {
      sentences.push_back("There is no jumped column in " + listOf(unlogged, "or") + ", so the same is assumed there.");
    }
  }
  if (!tuning.actions.empty() && !isGiven(tuning.current, "queue.window")) {
    sentences.emplace_back(
        "An action without a window of its own is assumed to have none. If it has, --set queue.window.");
  }
  sentences.emplace_back(
      "A recording's ground does not react to jumps that never happened. Each rescue is judged on the path that the "
      "player really took, so play the new values before you ship them.");
  return sentences;
}

}  // namespace feelsim
