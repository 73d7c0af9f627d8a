#include "feelsim/analysis/audit/audit.hpp"

#include <algorithm>
#include <array>

#include "feelsim/analysis/audit/findings.hpp"
#include "feelsim/analysis/audit/two_clocks.hpp"

namespace feelsim::audit {
namespace {

/// How much work one level of effort allows.
struct Budget {
  int startTimes;
  int searchFrames;  ///< For each of the two searches, at each rate.
  int shrinkFrames;  ///< For each finding.
};

Budget budgetFor(Effort effort) {
  constexpr std::array<Budget, 3> budgets{{{3, 2'500, 10'000}, {18, 25'000, 40'000}, {96, 600'000, 1'000'000}}};
  return budgets[static_cast<std::size_t>(effort)];
}

constexpr int engineScriptCost = 70;

/// The rate that games are most often played at, if it was tried.
const RateReport& usualRate(const std::vector<RateReport>& rates) {
  const auto at60 =
      std::find_if(rates.begin(), rates.end(), [](const RateReport& rate) { return rate.profile.fps == 60; });
  return at60 != rates.end() ? *at60 : rates.front();
}

void sortOut(std::vector<Finding> all, Report& report) {
  const auto kindOf = [](const Finding& finding) { return std::pair(finding.property, finding.cause); };
  std::stable_sort(all.begin(), all.end(), [&](const Finding& a, const Finding& b) { return kindOf(a) < kindOf(b); });
  all.erase(
      std::unique(all.begin(), all.end(), [&](const Finding& a, const Finding& b) { return kindOf(a) == kindOf(b); }),
      all.end());
  for (Finding& finding : all) {
    const auto names = [&](const std::string& name) {
      return name == nameOf(finding.property) || name == finding.fullName();
    };
    finding.isNote =
        finding.isNote || std::any_of(report.options.accepted.begin(), report.options.accepted.end(), names);
    (finding.isNote ? report.notes : report.findings).push_back(std::move(finding));
  }
}

}  // namespace

std::vector<std::pair<const Finding*, std::string>> Report::named() const {
  std::vector<std::pair<const Finding*, std::string>> all;
  for (const std::vector<Finding>* list : {&findings, &notes}) {
    for (const Finding& finding : *list) {
      const auto isLike = [&](const auto& earlier) { return earlier.first->property == finding.property; };
      all.emplace_back(&finding, std::any_of(all.begin(), all.end(), isLike) ? finding.fullName()
                                                                             : std::string(nameOf(finding.property)));
    }
  }
  return all;
}

Coverage Report::coverage() const {
  Coverage total{rates.front().coverage.exhaustiveFrames, 0};
  for (const RateReport& rate : rates) {
    total.exhaustiveFrames = std::min(total.exhaustiveFrames, rate.coverage.exhaustiveFrames);
    total.randomScripts += rate.coverage.randomScripts;
  }
  return total;
}

Report auditController(Runner& runner, const Settings& settings, const Options& options) {
  Budget budget = budgetFor(options.effort);
  if (options.isEngine) budget = {(budget.startTimes + 2) / 3, budget.searchFrames, budget.shrinkFrames / 4};
  ControllerUnderTest controller(runner, settings);
  Report report;
  report.options = options;
  report.startTimes = budget.startTimes;
  controller.observe(Probe{options.rates.front()}.ground(2));
  report.about = controller.about();
  std::optional<double>& tickRate = report.about.tickRate;
  const bool toldTick = tickRate.has_value();
  if (!toldTick)
    tickRate = findTickRate(controller, measureStanding(controller, options.rates.front(), options.groundLag));
  Counterexamples counterexamples;
  for (const double fps : tickRate ? std::vector{*tickRate} : options.rates) {
    PropertyChecker checker(controller, measureProfile(controller, measureStanding(controller, fps, options.groundLag)),
                            counterexamples);
    RateReport rate{checker.profile(), measureWindows(checker, budget.startTimes),
                    searchScripts(checker, budget.searchFrames, options.isEngine ? engineScriptCost : 0, options.seed)};
    rate.arcs = measureArcs(controller, rate.profile, rate.windows);
    report.rates.push_back(std::move(rate));
  }
  const RateReport& usual = usualRate(report.rates);
  if (!isGiven(settings, "airJumps") && usual.profile.jumps && usual.profile.airJumpsEnd)
    report.airJumps = usual.profile.airJumps;
  std::vector<Finding> all = buildFindings(controller, counterexamples, report.rates, budget.shrinkFrames);
  const auto add = [&](std::vector<Finding> more) { std::move(more.begin(), more.end(), std::back_inserter(all)); };
  add(designNotes(controller, usual));
  add(compareHeights(report.rates));
  const bool eatsAnyway = counterexamples.contains({Property::eatenOnGround, Cause::standing});
  if (usual.profile.jumps && !eatsAnyway) add(tryInterruptions(controller, usual));
  if (tickRate && usual.profile.jumps && !eatsAnyway) {
    std::copy_if(options.rates.begin(), options.rates.end(), std::back_inserter(report.drawnRates),
                 [&](double fps) { return fps != *tickRate; });
    add(tryDrawnRates(controller, usual, report.drawnRates, options.isEngine || !toldTick));
  }
  sortOut(std::move(all), report);
  report.scripts = controller.scripts();
  report.frames = controller.frames();
  return report;
}

}  // namespace feelsim::audit
