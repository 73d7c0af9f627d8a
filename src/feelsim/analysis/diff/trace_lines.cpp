#include "feelsim/analysis/diff/trace_lines.hpp"

#include <algorithm>
#include <map>

#include "feelsim/base/text.hpp"
#include "feelsim/script/scenario.hpp"

namespace feelsim {
namespace {

constexpr std::string_view labelEnd = "] ";

std::optional<RunLines::Line> readLineBody(std::string_view body) {
  const std::string_view first = trim(body);
  if (!first.empty() && first[0] >= '0' && first[0] <= '9') return RunLines::Line{"", body};
  for (const std::string& name : showNames()) {
    if (body.starts_with(name + ':')) return RunLines::Line{name, body.substr(name.size() + 1)};
  }
  return std::nullopt;
}

/// The label of a line that starts with "[": the longest likely one that fits, or else the shortest that does.
RunLabel readLineLabel(std::string_view line, const std::vector<RunLabel>& likelyLabels) {
  const auto canEndAt = [&](std::size_t end) {
    return line.substr(end).starts_with(labelEnd) && readLineBody(line.substr(end + labelEnd.size()));
  };
  RunLabel best;
  for (const RunLabel& label : likelyLabels) {
    if (!label || (best && best->size() > label->size())) continue;
    if (line.substr(1).starts_with(*label) && canEndAt(label->size() + 1)) best = label;
  }
  if (best) return best;
  for (std::size_t end = line.find(labelEnd); end != std::string_view::npos; end = line.find(labelEnd, end + 1)) {
    if (canEndAt(end)) return std::string(line.substr(1, end - 1));
  }
  return std::nullopt;
}

}  // namespace

std::string runName(const RunLabel& label) { return label ? "run " + inQuotes(*label) : "the run"; }

std::string runPrefix(const RunLabel& label) { return label ? runName(label) + ": " : ""; }

std::optional<std::string_view> RunLines::find(std::string_view name) const {
  const auto line = std::find_if(lines.begin(), lines.end(), [&](const Line& other) { return other.name == name; });
  return line == lines.end() ? std::nullopt : std::optional(line->words);
}

TraceLines readTraceLines(std::string_view text, const std::vector<RunLabel>& likelyLabels) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  TraceLines result;
  std::map<RunLabel, std::size_t> runByLabel;
  std::size_t number = 0;
  while (true) {
    ++number;
    const std::string_view line = text.substr(0, text.find('\n'));
    const RunLabel label = line.starts_with('[') ? readLineLabel(line, likelyLabels) : std::nullopt;
    if (const auto body = readLineBody(label ? line.substr(1 + label->size() + labelEnd.size()) : line)) {
      const auto [entry, isNew] = runByLabel.try_emplace(label, result.runs.size());
      if (isNew) result.runs.push_back({label, {}});
      RunLines& run = result.runs[entry->second];
      if (run.find(body->name)) {
        result.strays.push_back({number, line, true});
      } else {
        run.lines.push_back(*body);
      }
    } else {
      result.strays.push_back({number, line, false});
    }
    if (line.size() == text.size()) return result;
    text.remove_prefix(line.size() + 1);
  }
}

}  // namespace feelsim
