#include <algorithm>
#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/format/settings/config_writer.hpp"
#include "feelsim/report/tune/tune_phrases.hpp"
#include "feelsim/report/tune/tune_writer.hpp"

namespace feelsim {
namespace {

std::string matchRangeJson(const MatchRange& range) {
  return JsonObject()
      .text("least", windowText(range.least))
      .raw("most", range.most ? jsonString(windowText(*range.most)) : "null")
      .flag("given", range.given)
      .str();
}

std::string gameMatchJson(const Tuning& tuning, const GameMatch& match) {
  constexpr std::size_t mostListed = 100;
  std::vector<std::string> frames;
  for (std::size_t i = 0; i < std::min(mostListed, match.disagreements.size()); ++i) {
    const Disagreement& at = match.disagreements[i];
    frames.push_back(JsonObject()
                         .text("file", tuning.takes[at.take].name)
                         .raw("frame", std::to_string(at.frame))
                         .text("jumped", at.gameJumped ? "game" : "rules")
                         .str());
  }
  JsonObject json;
  json.raw("buffer", matchRangeJson(match.buffer))
      .raw("coyote", matchRangeJson(match.coyote))
      .raw("latency", matchRangeJson(match.latency))
      .raw("gameJumps", std::to_string(match.gameJumps))
      .raw("reproduced", std::to_string(match.sharedJumps))
      .raw("disagreements", std::to_string(match.disagreements.size()))
      .raw("firstDisagreements", jsonArray(frames));
  if (match.wall) {
    json.raw("wallJumps", settingJson(settingNamed("wallJumps"), static_cast<double>(match.wall->jumps)))
        .raw("wallCoyote", matchRangeJson(match.wall->coyote));
  }
  return json.str();
}

std::string intervalJson(const CoveringGap& gap) {
  return jsonArray({std::to_string(gap.low), gap.high ? std::to_string(*gap.high) : "null"});
}

std::string estimateJson(const WindowEstimate& estimate) {
  return JsonObject()
      .number("ms", estimate.milliseconds.value)
      .number("frames", estimate.frames.value)
      .raw("intervalMs", intervalJson(estimate.milliseconds))
      .raw("intervalFrames", intervalJson(estimate.frames))
      .number("mistimed", std::round(estimate.misses))
      .number("unrelated", std::round(estimate.unrelated))
      .str();
}

std::string playerJson(const Tuning& tuning) {
  const auto inMs = [](double seconds) { return formatRounded(seconds * 1000, 1); };
  return JsonObject()
      .raw("biasMs", tuning.atLandings ? inMs(tuning.atLandings->bias) : "null")
      .raw("spreadMs", tuning.atLandings ? inMs(tuning.atLandings->spread) : "null")
      .raw("ledgeSpreadMs", tuning.atLedges ? inMs(*tuning.atLedges) : "null")
      .raw("mashed", std::to_string(tuning.mashed))
      .str();
}

std::string actionAdviceJson(const std::vector<ActionAdvice>& actions) {
  std::vector<std::string> items;
  items.reserve(actions.size());
  for (const auto& [key, advice] : actions) {
    items.push_back(JsonObject()
                        .text("key", key)
                        .raw("ms", formatRounded(advice.inSeconds.window.amount * 1000, 0))
                        .raw("frames", formatRounded(advice.inFrames.window.amount, 0))
                        .flag("confident", advice.confident)
                        .raw("estimate", estimateJson(advice.estimate))
                        .str());
  }
  return jsonArray(items);
}

std::string adviceJson(const Tuning& tuning, const WindowAdvice& advice) {
  std::vector<std::string> bins;
  for (const GapBin& bin : gapHistogram(tuning, advice)) {
    bins.push_back(
        JsonObject().raw("upToMs", std::to_string(bin.upToMs)).raw("count", std::to_string(bin.count)).str());
  }
  return JsonObject()
      .raw("ms", formatRounded(advice.inSeconds.window.amount * 1000, 0))
      .raw("frames", formatRounded(advice.inFrames.window.amount, 0))
      .raw("nearMisses", std::to_string(advice.gaps.size()))
      .raw("rescued", std::to_string(advice.inSeconds.rescued))
      .raw("rescuedByFrames", std::to_string(advice.inFrames.rescued))
      .flag("confident", advice.confident)
      .flag("keep", advice.keepsOwn)
      .raw("histogram", jsonArray(bins))
      .raw("estimate", estimateJson(advice.estimate))
      .str();
}

std::string lostPressesJson(const Tuning& tuning) {
  const auto count = [&](PressVerdict verdict) { return std::to_string(tuning.count(verdict)); };
  return JsonObject()
      .raw("total", std::to_string(tuning.presses.size() - tuning.count(PressVerdict::accepted)))
      .raw("early", count(PressVerdict::early))
      .raw("late", count(PressVerdict::late))
      .raw("retried", count(PressVerdict::retried))
      .raw("midAir", count(PressVerdict::midAir))
      .raw("other", count(PressVerdict::other))
      .str();
}

}  // namespace

void writeTuningJson(TextSink& out, const Tuning& tuning) {
  std::vector<std::string> files;
  std::vector<std::string> warnings;
  for (const Take& take : tuning.takes) files.push_back(jsonString(take.name));
  for (const TuningWarning& warning : tuning.warnings) {
    warnings.push_back(JsonObject().text("code", warning.code).text("message", warning.message).str());
  }
  out << JsonObject()
             .raw("files", jsonArray(files))
             .raw("fps", formatRounded(1 / tuning.frameSeconds, 1))
             .raw("rescue", formatRounded(tuning.goal.share, 6))
             .raw("nearMs", formatRounded(tuning.goal.near * 1000, 3))
             .raw("match", tuning.match ? gameMatchJson(tuning, *tuning.match) : "null")
             .raw("presses", std::to_string(tuning.presses.size()))
             .raw("accepted", std::to_string(tuning.count(PressVerdict::accepted)))
             .raw("lost", lostPressesJson(tuning))
             .raw("buffer", adviceJson(tuning, tuning.buffer))
             .raw("coyote", adviceJson(tuning, tuning.coyote))
             .flag("confident", tuning.confident)
             .raw("warnings", jsonArray(warnings))
             .raw("assumptions", jsonStrings(tuningAssumptions(tuning)))
             .raw("player", playerJson(tuning))
             .raw("actions", actionAdviceJson(tuning.actions))
             .str()
      << "\n";
}

void writeTuningConfig(TextSink& out, const Tuning& tuning) {
  ConfigEntries entries;
  if (!tuning.buffer.keepsOwn) entries.emplace_back("buffer", jsonString(windowText(tuning.buffer.toSave())));
  if (!tuning.coyote.keepsOwn) entries.emplace_back("coyote", jsonString(windowText(tuning.coyote.toSave())));
  for (auto& entry : changedSettings(tuning.advised())) {
    if (entry.first != "buffer" && entry.first != "coyote") entries.push_back(std::move(entry));
  }
  out << (entries.empty() ? "{}\n" : configFile(entries));
}

}  // namespace feelsim
