#include "feelsim/report/audit/audit_writer.hpp"

#include <algorithm>
#include <utility>

#include "feelsim/analysis/audit/messages.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/base/text_table.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/format/scenario/scenario_writer.hpp"

namespace feelsim {
namespace {

std::string findingTitle(const audit::Finding& finding) {
  return "Audit finding: " + std::string(audit::nameOf(finding.property));
}

ScenarioDraft findingDraft(const audit::Finding& finding, const Assignments& config) {
  const Expectation jumps{&columnNamed("jumps"), static_cast<double>(finding.soundJumps.min),
                          static_cast<double>(finding.soundJumps.max), ""};
  return {findingTitle(finding), finding.message, finding.seen.probe.script(), config, {jumps}};
}

std::string auditWindowText(const audit::Window& window, double fps) {
  if (window.endless) return "never ends";
  return window.range() ? audit::spanText(*window.range(), fps) : "-";
}

void writeAuditWindows(TextSink& out, const audit::Report& report) {
  TextTable table;
  table.addColumn("fps", TextTable::Align::right);
  for (const char* heading : {"buffer", "coyote", "latency"}) table.addColumn(heading, TextTable::Align::left);
  std::vector<std::vector<std::string>> rows;
  for (const audit::RateReport& rate : report.rates) {
    const audit::Profile& profile = rate.profile;
    rows.push_back({formatNumber(profile.fps), auditWindowText(rate.windows.buffer, profile.fps),
                    auditWindowText(rate.windows.coyote, profile.fps),
                    profile.jumps ? audit::spanText({profile.latency, profile.latency}, profile.fps) : "-"});
  }
  table.writeAll(out, rows);
  if (report.rates.front().profile.allowedAirJumps == unlimited) {
    out << "With unlimited air jumps every press fires at once, so there is no window to measure.\n";
  }
}

void writeAuditParagraph(TextSink& out, std::string_view text, const std::string& indent) {
  constexpr std::size_t width = 100;
  std::string line = indent;
  for (const std::string_view word : split(text, " ")) {
    if (line.size() + word.size() >= width) out << std::exchange(line, indent) << "\n";
    if (line != indent) line += ' ';
    line += word;
  }
  out << line << "\n";
}

template <class IsOn>
void writeAuditLane(TextSink& out, const char* name, int frames, char mark, const IsOn& isOn) {
  std::string lane;
  for (int frame = 0; frame < frames; ++frame) lane += isOn(frame) ? mark : '.';
  out << "    " << padRight(name, 8) << lane << "\n";
}

void writeAuditFinding(TextSink& out, const audit::Finding& finding) {
  const audit::Observation& seen = finding.seen;
  const audit::Probe& probe = seen.probe;
  out << "\n"
      << audit::nameOf(finding.property) << ": " << counted(probe.frames.size(), "frame") << " at "
      << formatNumber(probe.fps) << " fps, from t = " << formatRounded(probe.start, 3) << "\n";
  writeAuditParagraph(out, finding.message, "  ");
  bool sensesFloor = true;
  for (int frame = 0; frame < probe.size(); ++frame) {
    sensesFloor = sensesFloor && seen.grounded(frame) == probe.at(frame).floor;
  }
  if (!sensesFloor) writeAuditLane(out, "floor", probe.size(), '#', [&](int frame) { return probe.at(frame).floor; });
  writeAuditLane(out, "ground", probe.size(), '#', [&](int frame) { return seen.grounded(frame); });
  writeAuditLane(out, "button", probe.size(), '#', [&](int frame) { return probe.at(frame).held; });
  writeAuditLane(out, "jumps", probe.size(), '^', [&](int frame) { return seen.jumpsIn(frame, frame) > 0; });
}

/// The exhaustive length that holds at every rate, and the random scripts of all rates.
audit::Coverage totalCoverage(const audit::Report& report) {
  audit::Coverage total{report.rates.front().coverage.exhaustiveFrames, 0};
  for (const audit::RateReport& rate : report.rates) {
    total.exhaustiveFrames = std::min(total.exhaustiveFrames, rate.coverage.exhaustiveFrames);
    total.randomScripts += rate.coverage.randomScripts;
  }
  return total;
}

std::string searchedText(const audit::Report& report) {
  const audit::Coverage coverage = totalCoverage(report);
  const bool measured = std::any_of(report.rates.begin(), report.rates.end(), [](const audit::RateReport& rate) {
    return rate.windows.buffer.oldestFired || rate.windows.coyote.oldestFired;
  });
  return (report.findings.empty() ? "No findings" : counted(report.findings.size(), "finding")) + " in " +
         formatGrouped(static_cast<double>(report.scripts)) + " scripts of " +
         formatGrouped(static_cast<double>(report.frames)) + " frames in all: " +
         (measured ? "windows at " + std::to_string(report.startTimes) + " start times after 4 histories, " : "") +
         "every input of " + std::to_string(coverage.exhaustiveFrames) +
         " frames from spawning and from standing, and " + formatGrouped(coverage.randomScripts) +
         " random longer ones (seed " + std::to_string(report.plan.seed) + ").";
}

std::string auditRangeJson(const std::optional<audit::FrameRange>& range, double scale) {
  if (!range) return "null";
  return JsonObject()
      .raw("min", formatRounded(range->min * scale, 3))
      .raw("max", formatRounded(range->max * scale, 3))
      .str();
}

std::string auditRateJson(const audit::RateReport& rate) {
  const audit::Profile& profile = rate.profile;
  const double frameMs = 1000 / profile.fps;
  return JsonObject()
      .number("fps", profile.fps)
      .raw("bufferFrames", auditRangeJson(rate.windows.buffer.range(), 1))
      .raw("coyoteFrames", auditRangeJson(rate.windows.coyote.range(), 1))
      .raw("latencyFrames", profile.jumps ? std::to_string(profile.latency) : "null")
      .raw("bufferMs", auditRangeJson(rate.windows.buffer.range(), frameMs))
      .raw("coyoteMs", auditRangeJson(rate.windows.coyote.range(), frameMs))
      .raw("latencyMs", profile.jumps ? formatRounded(profile.latency * frameMs, 3) : "null")
      .str();
}

/// Nothing is there, or a file that begins as this finding's does.
bool isFreeFor(const std::filesystem::path& path, const audit::Finding& finding) {
  std::error_code failure;
  const std::filesystem::file_status status = std::filesystem::symlink_status(path, failure);
  if (!std::filesystem::exists(status)) return true;
  std::FILE* file = std::filesystem::is_regular_file(status) ? openFile(path, "rb") : nullptr;
  if (file == nullptr) return false;
  const std::string opening = "{\n  \"title\": " + jsonString(findingTitle(finding));
  std::string found(opening.size(), '\0');
  found.resize(std::fread(found.data(), 1, found.size(), file));
  static_cast<void>(std::fclose(file));
  return found == opening;
}

}  // namespace

void writeAuditText(TextSink& out, const audit::Report& report) {
  writeAuditWindows(out, report);
  for (const audit::Finding& finding : report.findings) writeAuditFinding(out, finding);
  out << "\n";
  writeAuditParagraph(out, searchedText(report), "");
}

void writeAuditJson(TextSink& out, const audit::Report& report, const Assignments& config) {
  std::vector<std::string> windows;
  windows.reserve(report.rates.size());
  for (const audit::RateReport& rate : report.rates) windows.push_back(auditRateJson(rate));
  std::vector<std::string> findings;
  findings.reserve(report.findings.size());
  for (const audit::Finding& finding : report.findings) {
    findings.push_back(JsonObject()
                           .text("property", audit::nameOf(finding.property))
                           .text("message", finding.message)
                           .raw("scenario", scenarioJson(findingDraft(finding, config)))
                           .str());
  }
  const audit::Coverage coverage = totalCoverage(report);
  JsonObject searched;
  searched.raw("scripts", std::to_string(report.scripts))
      .raw("frames", std::to_string(report.frames))
      .raw("startTimes", std::to_string(report.startTimes))
      .raw("exhaustiveFrames", std::to_string(coverage.exhaustiveFrames))
      .raw("randomScripts", std::to_string(coverage.randomScripts))
      .raw("seed", std::to_string(report.plan.seed));
  JsonObject all;
  all.raw("windows", jsonArray(windows)).raw("findings", jsonArray(findings)).raw("searched", searched.str());
  out << all.str() << "\n";
}

std::vector<std::filesystem::path> saveFindings(const std::filesystem::path& folder, const audit::Report& report,
                                                const Assignments& config) {
  std::vector<std::filesystem::path> paths;
  for (const audit::Finding& finding : report.findings) {
    const std::string name(audit::nameOf(finding.property));
    std::filesystem::path path = folder / (name + ".json");
    for (int number = 2; !isFreeFor(path, finding); ++number) {
      path = folder / (name + '-' + std::to_string(number) + ".json");
    }
    makeFoldersFor(path);
    AtomicFile file(path);
    file << scenarioFile(findingDraft(finding, config));
    file.commit();
    paths.push_back(path);
  }
  return paths;
}

}  // namespace feelsim
