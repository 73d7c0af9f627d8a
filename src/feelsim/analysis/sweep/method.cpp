#include "feelsim/analysis/sweep/method.hpp"

#include <algorithm>
#include <utility>

#include "feelsim/analysis/solve/solve.hpp"
#include "feelsim/analysis/sweep/cue_cache.hpp"
#include "feelsim/script/input/retime.hpp"
#include "feelsim/script/run/frame_events.hpp"
#include "feelsim/script/run/frame_loop.hpp"

namespace feelsim {
namespace {

/// A method that takes its cells one by one.
class CellByCellMethod : public SweepMethod {
 public:
  /// A cell takes about `steps` steps.
  CellByCellMethod(const SweepTarget& target, double steps) : target_(&target), steps_(steps) {}

  double cellCost() const override { return target_->frames(); }
  std::uint64_t batchCells() const override {
    return static_cast<std::uint64_t>(std::clamp(1e6 / steps_, 1.0, 4096.0));
  }

 protected:
  const SweepTarget& target() const { return *target_; }

  /// Calls `measureCell(at, settings, isNewVariant)`; the last says that a setting up to `stage` has changed.
  template <class MeasureCell>
  void forCells(std::uint64_t first, std::uint64_t count, Stage stage, const MeasureCell& measureCell) const {
    const Grid& grid = target_->grid();
    Settings settings;
    std::optional<std::uint64_t> variant;
    for (Coordinates at = grid.coordinates(first); count-- > 0; grid.advance(at)) {
      target_->settingsAt(at, settings);
      const bool isNewVariant = std::exchange(variant, grid.variant(at, stage)) != grid.variant(at, stage);
      measureCell(at, settings, isNewVariant);
    }
  }

 private:
  const SweepTarget* target_;
  double steps_;
};

class RunnerMethod : public CellByCellMethod {
 public:
  RunnerMethod(const SweepTarget& target, bool withTrace, Runner& runner)
      : CellByCellMethod(target, target.frames() * 10), withTrace_(withTrace), runner_(&runner) {}

  void measure(std::uint64_t first, std::uint64_t count, const CellVisitor& visit) override {
    Trial trial;
    std::vector<Trial> trials;
    forCells(first, count, Stage::script, [&](const Coordinates& /*at*/, const Settings& settings, bool isNewScript) {
      if (isNewScript) trial = makeTrial(target().scenario(), settings);
      trial.settings = settings;
      trials.push_back(trial);
    });
    const std::vector<Outcome> outcomes = runner_->runAll(trials);
    Coordinates at = target().grid().coordinates(first);
    for (std::size_t i = 0; i < outcomes.size(); ++i, target().grid().advance(at)) {
      visit({target(), at, outcomes[i].metrics, withTrace_ ? traceOf(*trials[i].script, outcomes[i]) : ""});
    }
  }

 private:
  bool withTrace_;
  Runner* runner_;
};

/// For all that no faster method understands, such as a body or commands.
class EveryFrameMethod : public CellByCellMethod {
 public:
  explicit EveryFrameMethod(const SweepTarget& target) : CellByCellMethod(target, target.frames() * 5) {}

  void measure(std::uint64_t first, std::uint64_t count, const CellVisitor& visit) override {
    std::shared_ptr<const Script> script;
    forCells(first, count, Stage::script, [&](const Coordinates& at, const Settings& settings, bool isNewScript) {
      if (isNewScript) script = retime(target().scenario().script, settings);
      visit({target(), at, runFrames(*script, settings), {}});
    });
  }
};

/// Solves each cell's world, and plays its frames too if it has any.
class SolvingMethod : public CellByCellMethod {
 public:
  SolvingMethod(const SweepTarget& target, bool withTrace)
      : CellByCellMethod(target, stepsOfSolving), withTrace_(withTrace) {}

  double cellCost() const override { return stepsOfSolving; }

  void measure(std::uint64_t first, std::uint64_t count, const CellVisitor& visit) override {
    const Scenario& scenario = target().scenario();
    forCells(first, count, Stage::script, [&](const Coordinates& at, const Settings& settings, bool /*isNewScript*/) {
      const Trial trial = scenario.isRoom() ? Trial{} : makeTrial(scenario, settings);
      Outcome outcome = scenario.isRoom() ? Outcome{} : RulesRunner().run(trial);
      solve::addRoomMetrics(outcome.metrics, scenario,
                            solve::solveRooms({{scenario.script.get(), settings}}, {}).front());
      visit({target(), at, outcome.metrics, withTrace_ && !scenario.isRoom() ? traceOf(*trial.script, outcome) : ""});
    });
  }

 private:
  static constexpr double stepsOfSolving = 1e7;
  bool withTrace_;
};

double cueSteps(const SweepTarget& target) {
  return static_cast<double>(target.scenario().script->presses.size()) * 3 + target.frames() / 50;
}

class SkippingMethod : public CellByCellMethod {
 public:
  explicit SkippingMethod(const SweepTarget& target) : CellByCellMethod(target, cueSteps(target)), cache_(target) {}

  void measure(std::uint64_t first, std::uint64_t count, const CellVisitor& visit) override {
    std::shared_ptr<const Cues> cues;
    forCells(first, count, Stage::delivery, [&](const Coordinates& at, const Settings& settings, bool areNewCues) {
      if (areNewCues) cues = cache_.get(at, settings);
      visit({target(), at, runCues(*cues, settings), {}});
    });
  }

 private:
  CueCache cache_;
};

/// For a grid whose cues change from cell to cell and come round again. They may be too many to keep, so each
/// set of cues serves a group of cells at once, and their results wait, which takes far less memory.
class AheadMethod : public CellByCellMethod {
 public:
  AheadMethod(const SweepTarget& target, std::uint64_t variants)
      : CellByCellMethod(target, cueSteps(target)),
        groupCells_(std::clamp<std::uint64_t>(mostWaiting / 2 / variants, 1, 64)),
        cache_(target) {}

  void measure(std::uint64_t first, std::uint64_t count, const CellVisitor& visit) override {
    const Grid& grid = target().grid();
    for (Coordinates at = grid.coordinates(first); count-- > 0; grid.advance(at)) {
      const std::uint64_t place = grid.placeInVariant(at, Stage::delivery);
      visit({target(), at, (*groupOf(at, place / groupCells_))[place % groupCells_], {}});
    }
  }

 private:
  using Group = std::shared_ptr<const std::vector<Metrics>>;
  static constexpr std::uint64_t mostWaiting = 200'000;

  Group groupOf(Coordinates at, std::uint64_t number) {
    const Grid& grid = target().grid();
    const std::pair key(number, grid.variant(at, Stage::delivery));
    {
      const std::lock_guard lock(mutex_);
      if (const auto found = groups_.find(key); found != groups_.end()) return found->second;
    }
    std::vector<Metrics> results;
    Settings settings;
    std::shared_ptr<const Cues> cues;
    while (results.size() < groupCells_ &&
           grid.moveInVariant(at, Stage::delivery, number * groupCells_ + results.size())) {
      target().settingsAt(at, settings);
      if (!cues) cues = cache_.get(at, settings);
      results.push_back(runCues(*cues, settings));
    }
    const std::lock_guard lock(mutex_);
    if (groups_.size() * groupCells_ >= mostWaiting) groups_.erase(groups_.begin());
    return groups_[key] = std::make_shared<const std::vector<Metrics>>(std::move(results));
  }

  std::uint64_t groupCells_;
  CueCache cache_;
  std::mutex mutex_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, Group> groups_;
};

/// How many sets of cues take turns under an axis that needs no new ones.
std::uint64_t recurringVariants(const Grid& grid) {
  std::uint64_t variants = 1;
  bool recurs = false;
  for (const Axis& axis : grid.axes()) {
    const bool changesCues = axis.setting().stage <= Stage::delivery;
    if (changesCues && recurs) variants *= axis.size();
    recurs = recurs || (!changesCues && axis.size() > 1);
  }
  return grid.zipped() ? 1 : variants;
}

/// The built-in rules, a cell at a time, skipping idle frames.
std::unique_ptr<SweepMethod> skippingMethod(const SweepTarget& target) {
  const std::uint64_t variants = recurringVariants(target.grid());
  if (variants > 1) return std::make_unique<AheadMethod>(target, variants);
  return std::make_unique<SkippingMethod>(target);
}

}  // namespace

std::unique_ptr<SweepMethod> runnerMethod(const SweepTarget& target, const SweepNeeds& needs, Runner& runner) {
  return std::make_unique<RunnerMethod>(target, needs.trace, runner);
}

bool SweepNeeds::hasRoomColumn() const {
  const auto isOfRoom = [](const Column* column) { return column->group == ColumnGroup::room; };
  return std::any_of(columns.begin(), columns.end(), isOfRoom);
}

std::unique_ptr<SweepMethod> fastestMethod(const SweepTarget& target, const SweepNeeds& needs) {
  static RulesRunner rules;
  const Scenario& scenario = target.scenario();
  if (scenario.isRoom() || (scenario.script->level && needs.hasRoomColumn())) {
    return std::make_unique<SolvingMethod>(target, needs.trace);
  }
  if (needs.trace) return runnerMethod(target, needs, rules);
  const auto isOfOneAction = [](const Column* column) { return !column->action.empty(); };
  if (!target.isWithin(cueScope()) || std::any_of(needs.columns.begin(), needs.columns.end(), isOfOneAction))
    return std::make_unique<EveryFrameMethod>(target);
  if (auto method = windowTableMethod(target, needs)) return method;
  return skippingMethod(target);
}

}  // namespace feelsim
