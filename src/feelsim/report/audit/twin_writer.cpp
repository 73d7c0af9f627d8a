#include "feelsim/report/audit/twin_writer.hpp"

#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/base/text_table.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/format/settings/config_writer.hpp"

namespace feelsim {
namespace {

std::vector<std::string> neverMeasured(const twin::Twin& twin) {
  std::vector<std::string> names;
  if (!twin.jumpLength) names.emplace_back("running");
  if (!twin.hasSize) names.emplace_back("the body's size");
  names.insert(names.end(), {"dashes", "wall jumps", "slopes", "ceilings", "ladders"});
  for (const std::string& key : twin.otherActions) names.push_back("the action " + key);
  return names;
}

std::vector<std::string> unmatchedMoves(const twin::Twin& twin) {
  std::vector<std::string> names;
  for (const twin::Validation& check : twin.checks) {
    if (check.error > twin::tolerance) names.push_back(check.move.name);
  }
  return names;
}

}  // namespace

void writeTwinText(TextSink& out, const twin::Twin& twin) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(twin.checks.size());
  for (const twin::Validation& check : twin.checks)
    rows.push_back({check.move.name, formatFixed(check.error * 100, 1) + '%'});
  TextTable table;
  table.addColumn("twin against game", TextTable::Align::left);
  table.addColumn("apart", TextTable::Align::right);
  table.writeAll(out, rows);
  const int decimals = twin.jumpHeight < 10 ? 2 : 1;
  const std::string error = formatNumber(twin.settings.twin.error) + '%';
  const std::vector<std::string> unmatched = unmatchedMoves(twin);
  if (unmatched.empty()) {
    out << (twin.jumpLength ? "\nThis is a twin" : "\nThis is a twin in height alone") << ": it stays within " << error
        << " of the game's character.\n";
  } else {
    out << "\nThis is no twin: it is off by up to " << error << ". It cannot match " << listOf(unmatched, "or")
        << ".\n";
  }
  out << "These are shares of one jump, which is " << formatRounded(twin.jumpHeight, decimals) << " high"
      << (twin.jumpLength ? " and " + formatRounded(*twin.jumpLength, decimals) + " long" : "") << ".\n";
  if (!twin.jumpLength) out << "The game did not move across when left and right were held.\n";
  for (const auto& [kind, range] : twin.varyingWindows) {
    out << "The game's " << (kind == audit::WindowKind::buffer ? "buffer" : "coyote time") << " varies from "
        << std::to_string(range.min) << " to " << std::to_string(range.max)
        << " frames. The twin has the least, so a room may be easier than `solve` finds.\n";
  }
  if (twin.dependsOnRate)
    out << "The twin holds only at " << formatRounded(twin.fps, 2)
        << " fps, since the game moves otherwise at other rates.\n";
  if (const int latency = twin.settings.controller.latency; latency > twin.gameLatency) {
    out << "The twin's latency is " << std::to_string(latency) << ", because the game's body starts to rise "
        << counted(static_cast<std::size_t>(latency - twin.gameLatency), "frame") << " after its jump fires.\n";
  }
  out << "Never measured: " << listOf(neverMeasured(twin), "and") << ".\n";
}

std::string twinJson(const twin::Twin& twin) {
  std::vector<std::string> checks;
  checks.reserve(twin.checks.size());
  for (const twin::Validation& check : twin.checks) {
    checks.push_back(JsonObject().text("name", check.move.name).raw("error", formatRounded(check.error, 4)).str());
  }
  return JsonObject()
      .flag("isTwin", twin.isClose())
      .raw("error", formatRounded(twin.error(), 4))
      .raw("jumpHeight", formatRounded(twin.jumpHeight, 3))
      .raw("jumpLength", twin.jumpLength ? formatRounded(*twin.jumpLength, 3) : "null")
      .raw("checks", jsonArray(checks))
      .raw("unmatched", jsonStrings(unmatchedMoves(twin)))
      .raw("unmeasured", jsonStrings(neverMeasured(twin)))
      .str();
}

std::string twinConfigFile(const twin::Twin& twin) {
  ConfigEntries entries = changedSettings(twin.settings);
  // A measured value belongs in the file even where it happens to be the default.
  for (const char* name : {"airJumps", "body.gravity", "body.jumpSpeed", "body.releaseCut", "body.runSpeed"}) {
    const auto isIt = [&](const auto& entry) { return entry.first == name; };
    const Setting& setting = settingNamed(name);
    const bool isMeasured = twin.jumpLength || setting.name != "body.runSpeed";
    if (isMeasured && std::none_of(entries.begin(), entries.end(), isIt))
      entries.emplace_back(name, settingJson(setting, setting.load(twin.settings)));
  }
  return configFile(entries);
}

}  // namespace feelsim
