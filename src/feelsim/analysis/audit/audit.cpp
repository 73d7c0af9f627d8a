#include "feelsim/analysis/audit/audit.hpp"

#include <array>

#include "feelsim/analysis/audit/findings.hpp"

namespace feelsim::audit {
namespace {

struct Budget {
  int startTimes;
  int searchFrames;  ///< For each of the two searches, at each rate.
  int shrinkFrames;  ///< For each finding.
};

Budget budgetFor(Effort effort) {
  constexpr std::array<Budget, 3> budgets{{{3, 2'500, 10'000}, {18, 25'000, 40'000}, {96, 600'000, 1'000'000}}};
  return budgets[static_cast<std::size_t>(effort)];
}

}  // namespace

Report auditController(Runner& runner, const Settings& settings, const Plan& plan) {
  const Budget budget = budgetFor(plan.effort);
  Subject subject(runner, settings);
  Witnesses witnesses;
  Report report;
  report.plan = plan;
  report.startTimes = budget.startTimes;
  for (const double fps : plan.rates) {
    Examiner examiner(subject, measureProfile(subject, fps, plan.groundLag), witnesses);
    report.rates.push_back({examiner.profile(), measureWindows(examiner, budget.startTimes),
                            searchScripts(examiner, budget.searchFrames, plan.seed)});
  }
  report.findings = drawFindings(subject, witnesses, report.rates, budget.shrinkFrames);
  report.scripts = subject.scripts();
  report.frames = subject.frames();
  return report;
}

}  // namespace feelsim::audit
