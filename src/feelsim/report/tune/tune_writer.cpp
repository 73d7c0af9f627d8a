#include "feelsim/report/tune/tune_writer.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/base/text_table.hpp"
#include "feelsim/report/tune/tune_phrases.hpp"

namespace feelsim {
namespace {

void writeTuningItem(TextSink& out, const std::string& sentence) {
  writeParagraph(out, "  - ", printable(sentence), 79);
}

std::string matchRangeText(const MatchRange& range) {
  const std::string least = windowText(range.least);
  if (range.given) return least + ", as given";
  if (!range.most) return least + " or more; no press shows the limit";
  return range.most->amount == range.least.amount ? least : least + " to " + windowText(*range.most) + " match equally";
}

void writeGameMatch(TextSink& out, const Tuning& tuning, const GameMatch& match) {
  constexpr std::size_t mostListed = 10;
  out << "What the game does now, going by its jumped column\n"
      << "  buffer   " << matchRangeText(match.buffer) << "\n"
      << "  coyote   " << matchRangeText(match.coyote) << "\n"
      << "  latency  " << matchRangeText(match.latency) << "\n";
  if (match.wall) {
    out << "  wallJumps   " << formatSetting(settingNamed("wallJumps"), static_cast<double>(match.wall->jumps)) << "\n"
        << "  wallCoyote  " << matchRangeText(match.wall->coyote) << "\n";
  }
  out << "  These reproduce " << std::to_string(match.sharedJumps) << " of its " << counted(match.gameJumps, "jump")
      << (match.disagreements.empty() ? ", and add none.\n"
                                      : ", and disagree on " + counted(match.disagreements.size(), "frame") + ":\n");
  for (std::size_t i = 0; i < std::min(mostListed, match.disagreements.size()); ++i) {
    const Disagreement& at = match.disagreements[i];
    out << "    " << printable(tuning.takes[at.take].name) << " frame " << std::to_string(at.frame)
        << (at.gameJumped ? ": only the game jumped\n" : ": only the rules jumped\n");
  }
  if (match.disagreements.size() > mostListed) {
    out << "    and " << std::to_string(match.disagreements.size() - mostListed) << " more\n";
  }
  out << "\n";
}

void writeVerdicts(TextSink& out, const Tuning& tuning) {
  const std::size_t lost = tuning.presses.size() - tuning.count(PressVerdict::accepted);
  out << counted(tuning.presses.size(), "jump press", "jump presses") << " in "
      << counted(tuning.takes.size(), "recording") << " at " << formatRounded(1 / tuning.frameSeconds, 1)
      << " fps: " << std::to_string(tuning.count(PressVerdict::accepted)) << " jumped, " << std::to_string(lost)
      << " lost\n";
  const std::string near = windowText(Duration::seconds(tuning.goal.near));
  const auto row = [&](PressVerdict verdict, const std::string& meaning) {
    if (tuning.count(verdict) == 0) return;
    out << padLeft(std::to_string(tuning.count(verdict)), std::to_string(lost).size() + 2) << " " << meaning << "\n";
  };
  row(PressVerdict::early, "early: up to " + near + " before a landing");
  row(PressVerdict::late, "late: up to " + near + " after walking off a ledge");
  row(PressVerdict::retried, "retried: as near, but the player pressed again, so counted apart");
  row(PressVerdict::midAir, "in mid-air: far from a landing, and not just off a ledge");
  row(PressVerdict::other,
      "that no window decides: paused, reset, busy, let go, or refused by a rule of the game's own");
}

void writeGapHistogram(TextSink& out, const Tuning& tuning, const WindowAdvice& advice, std::string_view title) {
  constexpr std::size_t longestBar = 40;
  const std::vector<GapBin> bins = gapHistogram(tuning, advice);
  if (bins.empty()) return;
  std::size_t tallest = 0;
  for (const GapBin& bin : bins) tallest = std::max(tallest, bin.count);
  const std::size_t scale = std::max(tallest, longestBar);
  out << "\n" << title << "\n";
  for (const GapBin& bin : bins) {
    const std::string bar((bin.count * longestBar + scale - 1) / scale, '#');
    out << "  up to " << padLeft(std::to_string(bin.upToMs), std::to_string(bins.back().upToMs).size()) << "ms  "
        << padLeft(std::to_string(bin.count), std::to_string(tallest).size()) << (bar.empty() ? "" : " " + bar) << "\n";
  }
}

/// Returns text such as "5f to 8f" or "5f or more".
std::string intervalText(const CoveringGap& frames) {
  const std::string low = std::to_string(frames.low) + 'f';
  return frames.high ? low + " to " + std::to_string(*frames.high) + 'f' : low + " or more";
}

std::string wholeText(double count) { return formatRounded(count, 0); }

void writeEstimate(TextSink& out, const std::string& name, const WindowEstimate& estimate) {
  out << "  " << name << "  ";
  if (estimate.frames.value == 0) {
    out << (estimate.hasPresses() ? "none that stand out from unrelated presses\n" : "none\n");
    return;
  }
  out << std::to_string(estimate.frames.value) << "f or " << std::to_string(estimate.milliseconds.value)
      << "ms (likely " << intervalText(estimate.frames) << "), from "
      << counted(static_cast<std::size_t>(std::lround(estimate.misses)), "press", "presses")
      << (estimate.unrelated >= 0.5 ? ", leaving out about " + wholeText(estimate.unrelated) + " unrelated\n" : "\n");
}

void writePlayer(TextSink& out, const Tuning& tuning) {
  const auto inMs = [](double seconds) { return wholeText(std::fabs(seconds) * 1000) + "ms"; };
  out << "\nWhat covers " << formatRounded(tuning.goal.share * 100, 4) << "% of the mistimed presses, saved or not\n";
  if (!tuning.presses.empty()) {
    writeEstimate(out, "early", tuning.buffer.estimate);
    writeEstimate(out, "late ", tuning.coyote.estimate);
  }
  for (const auto& [key, advice] : tuning.actions) writeEstimate(out, key, advice.estimate);
  if (tuning.mashed > 0) out << "  Left out as mashing: " << counted(tuning.mashed, "press", "presses") << ".\n";
  if (const std::optional<TimingSpread> timing = tuning.atLandings) {
    out << "  At landings the player is " << inMs(timing->bias) << (timing->bias > 0 ? " late" : " early")
        << " on average, with a spread of " << inMs(timing->spread) << ".\n";
  }
  if (tuning.atLedges) out << "  At ledges the spread is about " << inMs(*tuning.atLedges) << ".\n";
}

std::string adviceText(const WindowAdvice& advice, const std::string& side) {
  const std::string seconds = windowText(advice.inSeconds.window);
  const std::string frames = windowText(advice.inFrames.window);
  if (advice.keepsOwn) {
    return "keep the game's own; the log does not show how far it goes" +
           (advice.inFrames.window.amount > 0 ? " past " + windowText(advice.toSave()) : "") +
           (advice.confident || !advice.estimate.hasPresses() ? "" : " (unsure)");
  }
  if (!advice.estimate.hasPresses() && advice.gaps.empty())
    return "no " + side + " presses, so no reason to go above " + seconds;
  std::string text = seconds + "; in frames, " + frames;
  if (!advice.gaps.empty()) {
    text = seconds + " rescues " + std::to_string(advice.inSeconds.rescued) + " of " +
           counted(advice.gaps.size(), side + " press", side + " presses") + "; in frames, " + frames + " rescues " +
           std::to_string(advice.inFrames.rescued);
  }
  return advice.confident ? text : text + " (unsure)";
}

void writeAdvice(TextSink& out, const Tuning& tuning) {
  out << "\nThe windows to use, which are never shorter than the game's own\n";
  if (!tuning.presses.empty() || tuning.actions.empty()) {
    out << "  buffer  " << adviceText(tuning.buffer, "early") << "\n"
        << "  coyote  " << adviceText(tuning.coyote, "late") << "\n";
  }
  for (const auto& [key, advice] : tuning.actions) out << "  " << key << "  " << adviceText(advice, "early") << "\n";
}

}  // namespace

void writeTuningText(TextSink& out, const Tuning& tuning) {
  if (tuning.match) writeGameMatch(out, tuning, *tuning.match);
  writeVerdicts(out, tuning);
  writeGapHistogram(out, tuning, tuning.buffer, "How early the lost ones were, before the landing");
  writeGapHistogram(out, tuning, tuning.coyote, "How late the lost ones were, after the last frame on the ground");
  if (!tuning.presses.empty() || !tuning.actions.empty()) writePlayer(out, tuning);
  writeAdvice(out, tuning);
  if (!tuning.warnings.empty()) out << "\nWarnings\n";
  for (const TuningWarning& warning : tuning.warnings) writeTuningItem(out, warning.message);
  out << "\nAssumptions\n";
  for (const std::string& sentence : tuningAssumptions(tuning)) writeTuningItem(out, sentence);
}

}  // namespace feelsim
