#include "feelsim/analysis/audit/audit.hpp"

#include <algorithm>
#include <array>

#include "feelsim/analysis/audit/drill_player.hpp"
#include "feelsim/analysis/audit/findings.hpp"
#include "feelsim/analysis/audit/heights.hpp"
#include "feelsim/analysis/audit/two_clocks.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim::audit {
namespace {

/// How much work one level of effort allows.
struct Budget {
  int startTimes;
  int searchFrames;  ///< The frames that each of the two searches may use at each rate.
  int shrinkFrames;  ///< The frames that shrinking may use for each finding.
  int inFlight;      ///< At how many moments of a jump each disturbance is tried.
  int keys;          ///< The most actions that are pressed, besides those that the user names.
};

Budget budgetFor(const Options& options) {
  constexpr std::array<Budget, 3> budgets{
      {{3, 2'500, 10'000, 3, 4}, {18, 25'000, 40'000, 6, 12}, {96, 600'000, 1'000'000, 60, 100}}};
  Budget budget = budgets[static_cast<std::size_t>(options.effort)];
  if (!options.isEngine) return budget;
  return {(budget.startTimes + 2) / 3, budget.searchFrames, budget.shrinkFrames / 4, (budget.inFlight + 1) / 2,
          budget.keys};
}

/// What it costs an engine to set up one script, counted in frames.
constexpr int engineScriptCost = 70;

/// Returns the report for 60 fps, at which games are most often played, or else the first report.
const RateReport& usualRate(const std::vector<RateReport>& rates) {
  const auto at60 =
      std::find_if(rates.begin(), rates.end(), [](const RateReport& rate) { return rate.profile.fps == 60; });
  return at60 != rates.end() ? *at60 : rates.front();
}

/// Keeps one finding of each kind, preferring a fault to a note, and adds it to the report's findings or notes. A fault
/// that the user has accepted becomes a note.
void sortOut(std::vector<Finding> all, Report& report) {
  const auto kindOf = [](const Finding& finding) { return std::tie(finding.property, finding.cause, finding.key); };
  std::stable_sort(all.begin(), all.end(), [&](const Finding& a, const Finding& b) {
    return kindOf(a) != kindOf(b) ? kindOf(a) < kindOf(b) : !a.isNote && b.isNote;
  });
  all.erase(
      std::unique(all.begin(), all.end(), [&](const Finding& a, const Finding& b) { return kindOf(a) == kindOf(b); }),
      all.end());
  for (Finding& finding : all) {
    const auto names = [&](const std::string& name) {
      return name == nameOf(finding.property) || name == finding.fullName() ||
             name == Finding{finding.property, finding.cause, "", {}, {}}.fullName();
    };
    finding.isNote =
        finding.isNote || std::any_of(report.options.accepted.begin(), report.options.accepted.end(), names);
    (finding.isNote ? report.notes : report.findings).push_back(std::move(finding));
  }
}

std::string atRate(double fps) { return " at " + formatRounded(fps, 2) + " fps"; }

/// Runs the phases of an audit in order, and holds the state that they share.
class Auditor {
 public:
  Auditor(Runner& runner, const Settings& settings, const Options& options)
      : options_(options), budget_(budgetFor(options)), controller_(runner, settings, options.progress) {
    report_.options = options;
    report_.startTimes = budget_.startTimes;
  }

  Report run() && {
    findTick();
    for (const double fps : report_.about.tickRate ? std::vector{*report_.about.tickRate} : options_.rates)
      measureAt(fps);
    const RateReport& usual = usualRate(report_.rates);
    if (!isGiven(controller_.settings(), "airJumps") && usual.profile.jumps && usual.profile.airJumpsEnd)
      report_.airJumps = usual.profile.airJumps;
    if (!options_.onlyMeasures) findFaults(usual);
    sortOut(std::move(results_.findings), report_);
    for (std::string& sentence : results_.unmeasured) {
      if (std::count(report_.unmeasured.begin(), report_.unmeasured.end(), sentence) == 0)
        report_.unmeasured.push_back(std::move(sentence));
    }
    report_.scripts = controller_.scripts();
    report_.frames = controller_.frames();
    return std::move(report_);
  }

 private:
  void add(std::vector<Finding> more) { std::move(more.begin(), more.end(), std::back_inserter(results_.findings)); }

  void findTick() {
    controller_.beginPhase("starting the controller");
    // An engine is started once for each rate, so ask at 60 fps, which it is sure to need anyway.
    controller_.observe(Probe{options_.isEngine ? 60 : options_.rates.front()}.ground(2));
    report_.about = controller_.about();
    toldTick_ = report_.about.tickRate.has_value();
    if (!toldTick_)
      report_.about.tickRate =
          findTickRate(controller_, measureStanding(controller_, options_.rates.front(), options_.groundLag));
  }

  void measureAt(double fps) {
    controller_.beginPhase("measuring windows and heights" + atRate(fps));
    const ControllerProfile standing = measureStanding(controller_, fps, options_.groundLag);
    PropertyChecker checker(controller_, measureProfile(controller_, standing, !options_.isEngine), counterexamples_);
    const bool scansAll =
        !options_.onlyMeasures && (fps == 60 || report_.about.tickRate || options_.effort == Effort::thorough);
    RateReport rate{checker.profile(), measureWindows(checker, budget_.startTimes, scansAll)};
    rate.arcs = measureArcs(controller_, rate.profile, rate.windows, results_);
    noteUnmeasuredWindows(rate);
    if (!options_.onlyMeasures) {
      controller_.beginPhase("searching for faults" + atRate(fps));
      rate.coverage =
          searchScripts(checker, budget_.searchFrames, options_.isEngine ? engineScriptCost : 0, options_.seed);
    }
    report_.rates.push_back(std::move(rate));
  }

  void noteUnmeasuredWindows(const RateReport& rate) {
    if (!rate.profile.jumps || !rate.profile.airJumpsEnd) return;
    for (const auto& [name, window] :
         {std::pair{"The buffer", &rate.windows.buffer}, {"Coyote time", &rate.windows.coyote}}) {
      if (!window->range() && !window->endless)
        results_.unmeasured.push_back(name + atRate(rate.profile.fps) +
                                      ": in no script did that window alone decide a press.");
    }
    if (rate.profile.runUp > 0)
      results_.unmeasured.emplace_back(
          "The height of a jump in coyote time, and what follows that jump: only a run gives coyote time, so there is "
          "no standing jump to compare it with.");
    if (rate.profile.wallRefills)
      results_.unmeasured.emplace_back("The wall's coyote time: a press still fires long after a wall.");
  }

  void findFaults(const RateReport& usual) {
    controller_.beginPhase("shortening what was found");
    add(buildFindings(controller_, counterexamples_, report_.rates, budget_.shrinkFrames));
    add(designNotes(controller_, usual));
    checkStatedValues(controller_, usual, options_, results_);
    // A press that is lost on plain ground would pass for every other fault.
    const bool isReliable =
        usual.profile.jumps && !counterexamples_.contains({Property::eatenOnGround, Cause::standing});
    if (isReliable) {
      controller_.beginPhase("trying pauses, respawns and other frame rates");
      add(tryInterruptions(controller_, usual));
      tryOtherRates(usual);
      results_.add(tryHolds(controller_, usual, 3 * budget_.inFlight));
      if (!options_.isEngine) trySprings(controller_, usual, results_);
    }
    compareHeights(controller_, report_.allRates(), results_);
    if (!isReliable) {
      results_.unmeasured.emplace_back(
          "Jumps after earlier play, with other keys and around pauses: a plain press on the ground is lost, so mend "
          "that first.");
      return;
    }
    tryDistances(usual);
    tryDrills(usual);
    if (options_.isEngine)
      results_.unmeasured.emplace_back("Walls, springs and respawns: the player is tried on a bare floor.");
  }

  void tryOtherRates(const RateReport& usual) {
    if (report_.about.tickRate) {
      std::copy_if(options_.rates.begin(), options_.rates.end(), std::back_inserter(report_.drawnRates),
                   [&](double fps) { return fps != report_.about.tickRate; });
      drawn_ = tryDrawnRates(controller_, usual, report_.drawnRates, options_.motionRates,
                             options_.isEngine || !toldTick_, results_);
      return;
    }
    for (const double fps : usual.profile.tellsPlaces ? options_.motionRates : std::vector<double>{}) {
      RateReport& rate =
          report_.motionRates.emplace_back(RateReport{measureStanding(controller_, fps, options_.groundLag)});
      rate.arcs = measureArcs(controller_, rate.profile, {}, results_);
      if (!rate.profile.jumps) results_.add(findNoJump(controller_, rate.profile));
    }
  }

  void tryDistances(const RateReport& usual) {
    const Arc* standing = usual.arc(ArcKind::standing);
    if (standing == nullptr) return;
    controller_.beginPhase("measuring distances");
    std::vector<ControllerProfile> profiles{usual.profile};
    for (const RateReport* rate : report_.allRates()) {
      if (rate != &usual) profiles.push_back(rate->profile);
    }
    profiles.insert(profiles.end(), drawn_.begin(), drawn_.end());
    report_.distances = measureDistances(controller_, profiles, standing->airTime.value_or(1), results_);
    const bool heightsAgree = !results_.has(Property::rateDependentHeight, Cause::standing) &&
                              !results_.has(Property::rateDependentHeight, Cause::drawnRate);
    results_.add(compareDistances(report_.distances, heightsAgree));
    std::sort(report_.distances.begin(), report_.distances.end(),
              [](const Distances& a, const Distances& b) { return a.fps < b.fps; });
  }

  /// Repeats the jumps after other histories, and then with other keys. The keys come last of all, since a key may
  /// leave the game changed.
  void tryDrills(const RateReport& usual) {
    controller_.beginPhase("repeating each jump after other histories");
    const DrillPlayer player(controller_, usual, results_);
    if (player.drills().empty()) {
      results_.unmeasured.emplace_back(
          "Jumps after earlier play and with other keys: a plain jump did not keep to the measured windows, so there "
          "is nothing to compare them with.");
      return;
    }
    tryHistories(player, !options_.isEngine, budget_.inFlight, results_);
    report_.keys = tryDisturbances(player, actionsToPress(), !options_.isEngine, budget_.inFlight, results_);
  }

  /// Returns the other actions to press, as many as the budget allows. A driver that names no keys also gets "dash",
  /// the commonest action.
  std::vector<std::string> actionsToPress() {
    std::vector<std::string> keys = report_.otherActions();
    const std::size_t most = options_.keys.size() + static_cast<std::size_t>(budget_.keys);
    if (keys.size() > most) {
      results_.unmeasured.push_back("Jumps with " +
                                    listOf({keys.begin() + static_cast<std::ptrdiff_t>(most), keys.end()}, "or") +
                                    ". Name them with --with, or raise --effort.");
      keys.resize(most);
    }
    const bool isUnknown = !options_.isEngine && report_.about.keys.empty();
    if (isUnknown && std::count(keys.begin(), keys.end(), "dash") == 0) keys.emplace_back("dash");
    return keys;
  }

  const Options& options_;
  Budget budget_;
  ControllerUnderTest controller_;
  Report report_;
  Results results_;
  Counterexamples counterexamples_;
  bool toldTick_ = false;
  std::vector<ControllerProfile> drawn_;  ///< The other rates at which a game with a tick keeps time.
};

}  // namespace

const Arc* RateReport::arc(ArcKind kind) const {
  const auto found = std::find_if(arcs.begin(), arcs.end(), [&](const Arc& one) { return one.kind == kind; });
  return found == arcs.end() ? nullptr : &*found;
}

int RateReport::riseFrames() const {
  const Arc* standing = arc(ArcKind::standing);
  return standing != nullptr && standing->height > 0 ? standing->riseFrames() : framesIn(0.35, profile.fps);
}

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

std::vector<const RateReport*> Report::allRates() const {
  std::vector<const RateReport*> all;
  for (const std::vector<RateReport>* list : {&rates, &motionRates}) {
    for (const RateReport& rate : *list) all.push_back(&rate);
  }
  return all;
}

std::vector<std::string> Report::otherActions() const {
  std::vector<std::string> all;
  for (const std::vector<std::string>* list : {&options.keys, &about.keys}) {
    for (const std::string& key : *list) {
      if (!isOneOf(key, {"jump", "left", "right"}) && std::count(all.begin(), all.end(), key) == 0) all.push_back(key);
    }
  }
  return all;
}

Report auditController(Runner& runner, const Settings& settings, const Options& options) {
  return Auditor(runner, settings, options).run();
}

}  // namespace feelsim::audit
