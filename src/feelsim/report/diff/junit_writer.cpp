#include "feelsim/report/diff/junit_writer.hpp"

#include <algorithm>

#include "feelsim/report/drawing/labels.hpp"

namespace feelsim {
namespace {

void writeJunitCase(TextSink& out, const CheckResult& result) {
  const std::string name = xmlText(result.scenario);
  out << R"(    <testcase classname="feelsim" name=")" << name << R"(" time="0")";
  if (result.verdict == Verdict::passed) {
    out << "/>\n";
    return;
  }
  const std::string_view element = result.verdict == Verdict::failed    ? "failure"
                                   : result.verdict == Verdict::skipped ? "skipped"
                                                                        : "error";
  out << ">\n      <" << element << " message=\"" << xmlText(result.lines.empty() ? "" : result.lines[0]) << "\">";
  for (const std::string& line : result.lines) out << xmlText(line) << "\n";
  out << "</" << element << ">\n    </testcase>\n";
}

}  // namespace

std::size_t countVerdicts(const std::vector<CheckResult>& results, Verdict verdict) {
  const auto has = [&](const CheckResult& result) { return result.verdict == verdict; };
  return static_cast<std::size_t>(std::count_if(results.begin(), results.end(), has));
}

void writeJunit(TextSink& out, const std::vector<CheckResult>& results) {
  const std::string totals = R"(name="feelsim" tests=")" + std::to_string(results.size()) + "\" failures=\"" +
                             std::to_string(countVerdicts(results, Verdict::failed)) + "\" errors=\"" +
                             std::to_string(countVerdicts(results, Verdict::error)) + R"(" time="0")";
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  out << "<testsuites " << totals << ">\n  <testsuite " << totals << ">\n";
  for (const CheckResult& result : results) writeJunitCase(out, result);
  out << "  </testsuite>\n</testsuites>\n";
}

}  // namespace feelsim
