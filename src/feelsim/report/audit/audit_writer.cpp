#include "feelsim/report/audit/audit_writer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "feelsim/analysis/audit/messages.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/base/text_table.hpp"

namespace feelsim {
namespace {

constexpr int longestLane = 88;
constexpr std::size_t auditTextWidth = 100;

std::string auditWindowText(const audit::Window& window, double fps) {
  if (window.endless) return "never ends";
  return window.range() ? audit::spanText(*window.range(), fps) : "-";
}

void writeAuditWindows(TextSink& out, const audit::Report& report) {
  TextTable table;
  table.addColumn("fps", TextTable::Align::right);
  for (const char* heading : {"buffer", "coyote", "latency"}) table.addColumn(heading, TextTable::Align::left);
  const auto hasWall = [](const audit::RateReport& rate) { return rate.windows.wall.oldestFired.has_value(); };
  const bool showsWall = std::any_of(report.rates.begin(), report.rates.end(), hasWall);
  if (showsWall) table.addColumn("wall coyote", TextTable::Align::left);
  std::vector<std::vector<std::string>> rows;
  for (const audit::RateReport& rate : report.rates) {
    const audit::ControllerProfile& profile = rate.profile;
    rows.push_back({formatRounded(profile.fps, 2), auditWindowText(rate.windows.buffer, profile.fps),
                    auditWindowText(rate.windows.coyote, profile.fps),
                    profile.jumps ? audit::spanText({profile.latency, profile.latency}, profile.fps) : "-"});
    if (showsWall) rows.back().push_back(auditWindowText(rate.windows.wall, profile.fps));
  }
  table.writeAll(out, rows);
  if (!report.rates.front().profile.airJumpsEnd) {
    out << "With unlimited air jumps every press fires at once, so there is no window to measure.\n";
  }
}

void writeAuditArcs(TextSink& out, const audit::Report& report) {
  TextTable table;
  table.addColumn("fps", TextTable::Align::right);
  table.addColumn("jump", TextTable::Align::left);
  for (const char* heading : {"height", "air time"}) table.addColumn(heading, TextTable::Align::right);
  std::vector<std::vector<std::string>> rows;
  for (const audit::RateReport* rate : report.allRates()) {
    for (const audit::Arc& arc : rate->arcs) {
      rows.push_back({formatRounded(rate->profile.fps, 2), std::string(audit::nameOf(arc.kind)),
                      formatFixed(arc.height, rate->arcs.front().height < 10 ? 2 : 1),
                      arc.airTime ? formatRounded(*arc.airTime * 1000, 0) + " ms" : "-"});
    }
  }
  if (!rows.empty()) table.writeAll(out << "\n", rows);
}

void writeAuditDistances(TextSink& out, const audit::Report& report) {
  using enum audit::DistanceKind;
  if (report.distances.empty()) return;
  TextTable table;
  for (const char* heading : {"fps", "first 1/3 s", "run per second", "stop", "running jump", "steered jump"})
    table.addColumn(heading, TextTable::Align::right);
  const int decimals = std::fabs(report.distances.front().find(run)->length) < 30 ? 2 : 1;
  std::vector<std::vector<std::string>> rows;
  for (const audit::Distances& rate : report.distances) {
    rows.push_back({formatRounded(rate.fps, 2)});
    for (const audit::DistanceKind kind : {start, run, stop, runningJump, steeredJump}) {
      const audit::Distance* distance = rate.find(kind);
      rows.back().push_back(distance != nullptr ? formatFixed(distance->length, decimals) : "-");
    }
  }
  table.writeAll(out << "\n", rows);
}

template <class IsOn>
void writeAuditLane(TextSink& out, const std::string& name, int frames, char mark, const IsOn& isOn) {
  std::string lane;
  for (int frame = 0; frame < frames; ++frame) lane += isOn(frame) ? mark : '.';
  out << "    " << padRight(name, 8) << lane << "\n";
}

void writeAuditFinding(TextSink& out, const audit::Finding& finding, const std::string& name) {
  const audit::ProbeResult& seen = finding.seen;
  const audit::Probe& probe = seen.probe;
  out << "\n"
      << (finding.isNote ? "note: " : "") << name << ": shown by a script of " << counted(probe.frames.size(), "frame")
      << " at " << formatNumber(probe.fps) << " fps, from t = " << formatRounded(probe.start, 3) << "\n";
  writeParagraph(out, "  ", finding.message, auditTextWidth);
  if (probe.size() > longestLane || finding.property == audit::Property::airJump) return;
  bool sensesFloor = true;
  for (int frame = 0; frame < probe.size(); ++frame) {
    sensesFloor = sensesFloor && seen.grounded(frame) == probe.at(frame).floor;
  }
  if (!sensesFloor) writeAuditLane(out, "floor", probe.size(), '#', [&](int frame) { return probe.at(frame).floor; });
  writeAuditLane(out, "ground", probe.size(), '#', [&](int frame) { return seen.grounded(frame); });
  const auto writeIfUsed = [&](const std::string& lane, const auto& has) {
    if (std::any_of(probe.frames.begin(), probe.frames.end(), has))
      writeAuditLane(out, lane, probe.size(), '#', [&](int frame) { return has(probe.at(frame)); });
  };
  for (const NamedFlag& named : namedFlags())
    writeIfUsed(named.name, [&](const audit::ProbeFrame& frame) { return (frame.flags & named.flag) != 0; });
  writeIfUsed("left", [](const audit::ProbeFrame& frame) { return frame.steer < 0; });
  writeIfUsed("right", [](const audit::ProbeFrame& frame) { return frame.steer > 0; });
  writeIfUsed(displayWidth(probe.action) < 8 ? probe.action : "action",
              [](const audit::ProbeFrame& frame) { return frame.acts; });
  writeAuditLane(out, "button", probe.size(), '#', [&](int frame) { return probe.at(frame).held; });
  writeAuditLane(out, "jumps", probe.size(), '^', [&](int frame) { return seen.jumpsIn(frame, frame) > 0; });
  if (!sensesFloor) out << "    The floor is what the script gave, and the ground is what the game sensed.\n";
}

std::string searchedText(const audit::Report& report) {
  const audit::Coverage coverage = report.coverage();
  const bool measured = std::any_of(report.rates.begin(), report.rates.end(), [](const audit::RateReport& rate) {
    return rate.windows.buffer.oldestFired || rate.windows.coyote.oldestFired;
  });
  return (report.findings.empty() ? "No findings" : counted(report.findings.size(), "finding")) +
         (report.notes.empty() ? "" : " and " + counted(report.notes.size(), "note")) + " in " +
         formatGrouped(static_cast<double>(report.scripts)) + " scripts of " +
         formatGrouped(static_cast<double>(report.frames)) + " frames in all." +
         (measured ? " The windows were measured at " + std::to_string(report.startTimes) +
                         " start times, and after 5 kinds of earlier play, such as a jump or a fall."
                   : "") +
         " Every input of " + std::to_string(coverage.exhaustiveFrames) +
         " frames was tried, after spawning and from standing, and so were " + formatGrouped(coverage.randomScripts) +
         " longer random ones (seed " + std::to_string(report.options.seed) + ")." +
         (report.keys.empty()
              ? ""
              : " Jumps were also tried with " + listOf(report.keys, "and") + "; --with names more keys.");
}

}  // namespace

void writeAuditText(TextSink& out, const audit::Report& report) {
  writeAuditWindows(out, report);
  if (report.about.tickRate) {
    std::vector<std::string> rates;
    for (const double fps : report.drawnRates) rates.push_back(formatNumber(fps));
    writeParagraph(out, "",
                   "The game decides " + formatRounded(*report.about.tickRate, 2) +
                       " times a second, so a frame here is one of its ticks." +
                       (rates.empty() ? ""
                                      : " It was also tried with its screen at " + listOf(rates, "and") +
                                            " fps, and presses between the ticks."),
                   auditTextWidth);
  }
  writeAuditArcs(out, report);
  writeAuditDistances(out, report);
  for (const auto& [finding, name] : report.named()) writeAuditFinding(out, *finding, name);
  if (!report.unmeasured.empty()) out << "\nNot measured:\n";
  for (const std::string& sentence : report.unmeasured) writeParagraph(out, "  ", sentence, auditTextWidth);
  out << "\n";
  writeParagraph(out, "", searchedText(report), auditTextWidth);
}

}  // namespace feelsim
