#include "feelsim/analysis/explain/rescue.hpp"

#include <algorithm>
#include <map>

#include "feelsim/analysis/explain/rescue_leads.hpp"
#include "feelsim/base/number.hpp"

namespace feelsim {
namespace {

/// A lead that is being followed for one press.
struct RescueAttempt {
  RescueLead lead;
  PressId press = 0;
  std::size_t slot = 0;  ///< The index of the press in the list of rescues.
  bool open = true;
  std::optional<Suggestion> found;
};

/// Gives the lead's setting this value, and returns it as a user would write it.
std::string applyLead(Settings& settings, const RescueLead& lead, int value) {
  const Duration frames = Duration::frames(static_cast<std::uint32_t>(value));
  const Setting& setting = settingNamed(lead.setting);
  const SettingValue stored =
      setting.type == SettingType::duration ? SettingValue{frames} : SettingValue{static_cast<double>(value)};
  assign(settings, setting, stored);
  return setting.type == SettingType::frames ? formatDuration(frames) : formatSetting(setting, stored);
}

bool firedByLead(const RescueLead& lead, const PressReport& report) {
  return report.fate == Fate::fired &&
         (lead.means.empty() || std::find(lead.means.begin(), lead.means.end(), report.kind) != lead.means.end());
}

/// The attempts on one setting. Values are tried one by one from the nearest, and not by halving, because a wider
/// window can keep another press alive that then takes this one's turn.
class SettingSearch {
 public:
  void add(RescueAttempt& attempt) {
    if (attempt.lead.last < attempt.lead.first) step_ = -1;
    byValue_[attempt.lead.first].push_back(&attempt);
  }

  bool done() const { return byValue_.empty(); }

  void tryNextValue(const RunTimeline& run, Runner& runner) {
    const auto node = byValue_.extract(step_ > 0 ? byValue_.begin() : std::prev(byValue_.end()));
    const int value = node.key();
    Trial trial = run.trial;
    const std::string text = applyLead(trial.settings, node.mapped().front()->lead, value);
    const Outcome outcome = runner.run(trial);
    const auto isHopeless = [&](const RescueAttempt& attempt) {
      const PressReport& before = run.outcome.press(attempt.press).report;
      const PressReport& now = outcome.press(attempt.press).report;
      return attempt.lead.whileLostAlike && (now.fate != before.fate || now.cause != before.cause);
    };
    // Also close the attempts at later values that this run shows to be hopeless. Otherwise each press in a long wait
    // would cost a run of its own.
    for (auto& [later, attempts] : byValue_) {
      std::erase_if(attempts, [&](RescueAttempt* attempt) {
        attempt->open = outcome.presses.size() <= attempt->press ||
                        outcome.press(attempt->press).report.fate == Fate::fired || !isHopeless(*attempt);
        return !attempt->open;
      });
    }
    std::erase_if(byValue_, [](const auto& entry) { return entry.second.empty(); });
    for (RescueAttempt* attempt : node.mapped()) {
      const RescueLead& lead = attempt->lead;
      // In a world, another value can change which presses the rules make themselves.
      attempt->open = attempt->press < outcome.presses.size();
      if (!attempt->open) continue;
      const auto& [report, endedOn] = outcome.press(attempt->press);
      if (firedByLead(lead, report)) attempt->found = Suggestion{lead.setting, text, endedOn};
      attempt->open = !attempt->found && value != lead.last && !isHopeless(*attempt);
      if (attempt->open) byValue_[value + step_].push_back(attempt);
    }
  }

 private:
  std::map<int, std::vector<RescueAttempt*>> byValue_;
  int step_ = 1;
};

/// Returns how many re-runs a script may have. A long script gets a fixed number, so that the time is linear in its
/// length.
std::size_t rerunBudget(const Script& script) {
  constexpr std::size_t leastRuns = 160;
  constexpr std::size_t frameSteps = 20'000'000;
  return std::max(leastRuns, frameSteps / (script.frameCount() + script.presses.size()));
}

/// Re-runs the script for the attempts until all are settled or the budget is spent. The settings take turns, so that
/// each gets its share of the re-runs.
void followLeads(const RunTimeline& run, std::vector<RescueAttempt>& attempts, Runner& runner) {
  std::map<std::string, SettingSearch> searches;
  for (RescueAttempt& attempt : attempts) searches[attempt.lead.setting].add(attempt);
  std::size_t runsLeft = rerunBudget(run.script());
  while (!searches.empty()) {
    for (auto& [setting, search] : searches) {
      if (runsLeft-- == 0) return;
      search.tryNextValue(run, runner);
    }
    std::erase_if(searches, [](const auto& entry) { return entry.second.done(); });
  }
}

}  // namespace

std::vector<Rescue> findRescues(const RunTimeline& run, const std::vector<PressId>& presses, Runner& runner) {
  // A window that made up for times in the wrong unit would be bad advice.
  if (run.hasDoubtfulTimes) return std::vector<Rescue>(presses.size());
  std::vector<RescueAttempt> attempts;
  for (std::size_t slot = 0; slot < presses.size(); ++slot) {
    for (RescueLead& lead : rescueLeads(run, readPressFacts(run, presses[slot]))) {
      attempts.push_back({std::move(lead), presses[slot], slot, true, std::nullopt});
    }
  }
  followLeads(run, attempts, runner);
  std::vector<Rescue> rescues(presses.size());
  for (RescueAttempt& attempt : attempts) {
    if (attempt.found) rescues[attempt.slot].suggestions.push_back(std::move(*attempt.found));
    if (attempt.open) rescues[attempt.slot].untried.push_back(attempt.lead.setting);
  }
  return rescues;
}

}  // namespace feelsim
