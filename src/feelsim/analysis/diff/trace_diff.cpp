#include "feelsim/analysis/diff/trace_diff.hpp"

#include <algorithm>

#include "feelsim/analysis/diff/word_diff.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

using Differences = std::vector<TraceDifference>;

constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";

bool looksLikeUtf16(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
  // Without a mark: a trace starts with "0" or "[", and that takes two bytes.
  if (bytes.size() < 4 || bytes.size() % 2 != 0) return false;
  const auto starts = [](char letter, char zero) { return (letter == '0' || letter == '[') && zero == '\0'; };
  return starts(bytes[0], bytes[1]) || starts(bytes[1], bytes[0]);
}

std::optional<std::string> whyUnreadable(std::string_view golden) {
  if (golden.starts_with(utf8Mark)) golden.remove_prefix(utf8Mark.size());
  if (trim(golden).empty()) return "the golden file is empty";
  if (looksLikeUtf16(golden))
    return "the golden file is UTF-16, as \">\" in Windows PowerShell writes; it must be UTF-8";
  if (golden.find('\0') != std::string_view::npos) return "the golden file is binary, not a trace";
  return std::nullopt;
}

std::string withPlainLineEnds(std::string_view text) {
  std::string plain;
  plain.reserve(text.size() + 1);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text.substr(i + 1).starts_with('\n')) continue;
    plain += text[i] == '\r' ? '\n' : text[i];
  }
  return plain;
}

/// Undoes what editors and version control do to a file, and notes each thing undone.
std::string tidyGolden(std::string_view golden, Differences& notes) {
  if (golden.starts_with(utf8Mark)) {
    notes.push_back({"the golden file starts with a byte-order mark; save it as UTF-8 without one"});
    golden.remove_prefix(utf8Mark.size());
  }
  if (golden.find('\r') != std::string_view::npos) {
    const std::string ends = golden.find("\r\n") != std::string_view::npos ? "CRLF" : "CR";
    notes.push_back({"the golden file has " + ends +
                     " line ends, not LF; put \"golden/** text eol=lf\" in .gitattributes so that Git keeps LF"});
  }
  std::string text = withPlainLineEnds(golden);
  if (!text.ends_with('\n')) {
    notes.push_back({"the golden file lacks its final newline"});
    text += '\n';
  }
  if (text.ends_with("\n\n")) notes.push_back({"the golden file has an extra final newline"});
  while (text.ends_with("\n\n")) text.pop_back();
  return text;
}

TraceDifference traceLineDifference(const WordDifference& words, const RunLabel& label, std::size_t run) {
  TraceDifference difference{runPrefix(label) + "first difference at frame " + std::to_string(words.index),
                             words.excerpt};
  if (words.laterChanges > 0) {
    difference.summary += "; " + counted(words.laterChanges, "more frame differs", "more frames differ");
  }
  if (words.nowWords != words.goldenWords) {
    difference.summary += std::string("; the trace is ") + (words.nowWords > words.goldenWords ? "longer" : "shorter") +
                          " now: " + counted(words.nowWords, "frame") + ", not " + std::to_string(words.goldenWords);
  }
  if (!words.golden.empty() && !words.now.empty()) {
    difference.frame = ChangedFrame{run, static_cast<Frame>(words.index), words.golden, words.now};
  }
  return difference;
}

/// " at frame 4" where the differing words are events, such as "4=coyote" or "4+left"; otherwise nothing.
std::string frameOfEvents(const WordDifference& words) {
  std::optional<double> first;
  for (const std::string& word : {words.golden, words.now}) {
    const std::size_t digits = word.find_first_not_of("0123456789");
    if (digits == std::string::npos || digits != word.find_first_of("=+-")) continue;
    const std::optional<double> frame = parseNumber(word.substr(0, digits));
    if (frame && *frame < limits::frames && (!first || *frame < *first)) first = frame;
  }
  return first ? " at frame " + formatRounded(*first, 0) : "";
}

void diffRunLines(const RunLines& golden, const RunLines& now, std::size_t run, Differences& differences) {
  const auto lineName = [&](std::string_view name) {
    return runPrefix(now.label) + "the " + (name.empty() ? "trace" : inQuotes(name)) + " line";
  };
  for (const RunLines::Line& line : now.lines) {
    const std::optional<std::string_view> old = golden.find(line.name);
    if (old == line.words) continue;
    if (!old) {
      differences.push_back({lineName(line.name) + " is not in the golden file"});
      continue;
    }
    const std::optional<WordDifference> words = diffWords(*old, line.words);
    if (words && line.name.empty()) {
      // The other lines follow from the trace, so their changes would be echoes.
      differences.push_back(traceLineDifference(*words, now.label, run));
      return;
    }
    differences.push_back(
        words ? TraceDifference{lineName(line.name) + " differs" + frameOfEvents(*words), words->excerpt}
              : TraceDifference{lineName(line.name) + " differs only in its spaces"});
  }
  for (const RunLines::Line& line : golden.lines) {
    if (!now.find(line.name))
      differences.push_back({lineName(line.name) + " is in the golden file, but not shown now"});
  }
}

std::string relabelling(const RunLabel& before, const RunLabel& after) {
  if (!after) return runName(before) + " has no label now";
  return runName(before) + " is now labelled " + inQuotes(*after);
}

std::string anyRunName(const RunLabel& label) { return label ? runName(label) : "the run without a label"; }

/// For each of today's runs, the golden one with its label; failing that, a spare one with the same trace.
std::vector<const RunLines*> pairRuns(const std::vector<RunLines>& golden, const std::vector<RunLines>& now) {
  std::vector<const RunLines*> partners(now.size());
  std::vector<bool> taken(golden.size());
  const auto pairWhere = [&](const auto& alike) {
    for (std::size_t run = 0; run < now.size(); ++run) {
      for (std::size_t old = 0; old < golden.size() && !partners[run]; ++old) {
        if (taken[old] || !alike(golden[old], now[run])) continue;
        partners[run] = &golden[old];
        taken[old] = true;
      }
    }
  };
  pairWhere([](const RunLines& a, const RunLines& b) { return a.label == b.label; });
  pairWhere([](const RunLines& a, const RunLines& b) { return a.find("") == b.find(""); });
  return partners;
}

void diffRuns(const std::vector<RunLines>& golden, const std::vector<RunLines>& now, Differences& differences) {
  std::vector<const RunLines*> partners = pairRuns(golden, now);
  for (std::size_t run = 0; run < now.size(); ++run) {
    const RunLines* old = partners[run];
    if (!old) {
      differences.push_back({anyRunName(now[run].label) + " was added: the golden file does not have it"});
      continue;
    }
    if (old->label != now[run].label) differences.push_back({relabelling(old->label, now[run].label)});
    diffRunLines(*old, now[run], run, differences);
  }
  std::erase(partners, nullptr);
  for (const RunLines& old : golden) {
    if (std::find(partners.begin(), partners.end(), &old) != partners.end()) continue;
    differences.push_back({anyRunName(old.label) + " was removed: only the golden file has it"});
  }
  if (!std::is_sorted(partners.begin(), partners.end())) differences.push_back({"the runs are in a different order"});
}

TraceDifference strayDifference(const std::vector<StrayLine>& strays) {
  const StrayLine& first = strays.front();
  std::string summary = "line " + std::to_string(first.number) + " of the golden file ";
  if (trim(first.text).empty()) {
    summary += "is blank";
  } else {
    summary += (first.repeated ? "is one too many for its run: " : "is not part of a trace: ") + inQuotes(first.text);
  }
  if (strays.size() > 1)
    summary += "; " + counted(strays.size() - 1, "more line does", "more lines do") + " not belong";
  return {summary};
}

}  // namespace

Differences diffTraces(std::string_view golden, std::string_view now, const std::vector<RunLabel>& labels) {
  if (golden == now) return {};
  if (const auto problem = whyUnreadable(golden)) return {{*problem}};
  Differences differences;
  const std::string text = tidyGolden(golden, differences);
  if (text == now) {
    differences.front().summary.insert(0, "the traces are the same, but ");
    return differences;
  }
  const std::size_t notes = differences.size();
  const TraceLines old = readTraceLines(text, labels);
  if (!old.strays.empty()) differences.push_back(strayDifference(old.strays));
  if (!old.runs.empty()) diffRuns(old.runs, readTraceLines(now, labels).runs, differences);
  if (differences.size() == notes) differences.push_back({"the lines are the same, but in a different order"});
  return differences;
}

}  // namespace feelsim
