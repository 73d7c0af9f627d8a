// The report as JSON, and its findings as scenarios.
#include "feelsim/base/number.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/format/scenario/scenario_writer.hpp"
#include "feelsim/report/audit/audit_writer.hpp"
#include "feelsim/report/audit/twin_writer.hpp"

namespace feelsim {
namespace {

std::string findingTitle(const audit::Finding& finding) {
  return "Audit finding: " + std::string(audit::nameOf(finding.property));
}

ScenarioDraft findingDraft(const audit::Finding& finding, const Assignments& config) {
  const Expectation sound{&columnNamed(finding.expected.column), finding.expected.min, finding.expected.max, ""};
  return {findingTitle(finding), finding.message, finding.seen.probe.script(), config, {sound}};
}

std::string auditRangeJson(const std::optional<audit::FrameRange>& range, double scale) {
  if (!range) return "null";
  return JsonObject()
      .raw("min", formatRounded(range->min * scale, 3))
      .raw("max", formatRounded(range->max * scale, 3))
      .str();
}

std::string auditRateJson(const audit::RateReport& rate) {
  const audit::ControllerProfile& profile = rate.profile;
  const double frameMs = 1000 / profile.fps;
  return JsonObject()
      .number("fps", profile.fps)
      .raw("bufferFrames", auditRangeJson(rate.windows.buffer.range(), 1))
      .raw("coyoteFrames", auditRangeJson(rate.windows.coyote.range(), 1))
      .raw("latencyFrames", profile.jumps ? std::to_string(profile.latency) : "null")
      .raw("bufferMs", auditRangeJson(rate.windows.buffer.range(), frameMs))
      .raw("coyoteMs", auditRangeJson(rate.windows.coyote.range(), frameMs))
      .raw("latencyMs", profile.jumps ? formatRounded(profile.latency * frameMs, 3) : "null")
      .raw("wallCoyoteFrames", auditRangeJson(rate.windows.wall.range(), 1))
      .raw("wallCoyoteMs", auditRangeJson(rate.windows.wall.range(), frameMs))
      .str();
}

std::string findingsJson(const std::vector<audit::Finding>& findings, const Assignments& config) {
  std::vector<std::string> items;
  items.reserve(findings.size());
  for (const audit::Finding& finding : findings) {
    items.push_back(JsonObject()
                        .text("property", audit::nameOf(finding.property))
                        .text("message", finding.message)
                        .raw("scenario", scenarioJson(findingDraft(finding, config)))
                        .text("cause", audit::nameOf(finding.cause))
                        .text("name", finding.fullName())
                        .str());
  }
  return jsonArray(items);
}

std::string arcsJson(const audit::Report& report) {
  std::vector<std::string> items;
  for (const audit::RateReport* rate : report.allRates()) {
    for (const audit::Arc& arc : rate->arcs) {
      items.push_back(JsonObject()
                          .number("fps", rate->profile.fps)
                          .text("jump", audit::nameOf(arc.kind))
                          .raw("height", formatRounded(arc.height, 4))
                          .raw("airTime", arc.airTime ? formatRounded(*arc.airTime, 3) : "null")
                          .str());
    }
  }
  return jsonArray(items);
}

std::string distancesJson(const audit::Report& report) {
  std::vector<std::string> items;
  for (const audit::Distances& rate : report.distances) {
    JsonObject row;
    row.number("fps", rate.fps);
    for (const audit::Distance& distance : rate.all)
      row.raw(audit::nameOf(distance.kind), formatRounded(distance.length, 4));
    items.push_back(row.str());
  }
  return jsonArray(items);
}

std::string aboutJson(const GameAbout& about) {
  const auto textOrNull = [](const std::string& text) { return text.empty() ? "null" : jsonString(text); };
  return JsonObject()
      .raw("engine", textOrNull(about.engine))
      .raw("player", textOrNull(about.player))
      .number("tickRate", about.tickRate)
      .str();
}

/// Whether the finding may be saved at `path`: nothing is there, or a file that begins with this finding's title.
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

void writeAuditJson(TextSink& out, const audit::Report& report, const Assignments& config,
                    const std::optional<twin::Twin>& twin) {
  std::vector<std::string> windows;
  windows.reserve(report.rates.size());
  for (const audit::RateReport& rate : report.rates) windows.push_back(auditRateJson(rate));
  const audit::Coverage coverage = report.coverage();
  JsonObject searched;
  searched.raw("scripts", std::to_string(report.scripts))
      .raw("frames", std::to_string(report.frames))
      .raw("startTimes", std::to_string(report.startTimes))
      .raw("exhaustiveFrames", std::to_string(coverage.exhaustiveFrames))
      .raw("randomScripts", std::to_string(coverage.randomScripts))
      .raw("seed", std::to_string(report.options.seed))
      .raw("keys", jsonStrings(report.keys));
  JsonObject all;
  all.raw("windows", jsonArray(windows))
      .raw("findings", findingsJson(report.findings, config))
      .raw("searched", searched.str());
  all.raw("notes", findingsJson(report.notes, config))
      .raw("arcs", arcsJson(report))
      .number("airJumps", report.airJumps);
  if (twin) all.raw("twin", twinJson(*twin));
  all.raw("about", aboutJson(report.about)).raw("distances", distancesJson(report));
  out << all.raw("unmeasured", jsonStrings(report.unmeasured)).str() << "\n";
}

std::vector<std::filesystem::path> saveFindings(const std::filesystem::path& folder, const audit::Report& report,
                                                const Assignments& config, bool withNotes) {
  std::vector<std::filesystem::path> paths;
  for (const auto& [finding, name] : report.named()) {
    if (finding->isNote && !withNotes) continue;
    std::filesystem::path path = folder / (name + ".json");
    for (int number = 2; !isFreeFor(path, *finding); ++number) {
      path = folder / (name + '-' + std::to_string(number) + ".json");
    }
    makeFoldersFor(path);
    replaceFile(path, scenarioFile(findingDraft(*finding, config)));
    paths.push_back(path);
  }
  return paths;
}

}  // namespace feelsim
