#include "feelsim/analysis/suite/suite_sweep.hpp"

#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim::suite {
namespace {

constexpr std::uint64_t mostBatchCells = 100'000;

class SuiteMethod : public SweepMethod {
 public:
  SuiteMethod(const Suite& tests, std::span<const SweepTarget> targets, const SweepTarget& shown, Runner* game,
              PassingRegion& region)
      : shown_(&shown), runner_(game != nullptr ? game : &rules_), region_(&region) {
    for (const Test& test : tests) {
      Member& member =
          members_.emplace_back(Member{&test, printable(test.name()), targets.first(test.scenario.runs.size())});
      targets = targets.subspan(member.runs.size());
      for (const SweepTarget& run : member.runs) {
        SweepNeeds needs;
        for (const Expectation& one : run.run().expect) needs.columns.push_back(one.column);
        needs.trace = test.golden.has_value();
        if (!needs.trace && needs.columns.empty()) continue;
        member.methods.emplace_back(game != nullptr ? runnerMethod(run, needs, *game) : fastestMethod(run, needs));
        cost_ += member.methods.back()->cellCost();
        const std::uint64_t wanted = member.methods.back()->batchCells();
        batch_ = std::max(batch_, wanted);
        if (game != nullptr || needsSolving(test.scenario, run.run())) slowBatch_ = std::min(slowBatch_, wanted);
      }
    }
  }

  double cellCost() const override { return std::max(cost_, 1.0); }

  /// Returns the largest batch that any test's method wants, since some share work among cells. A slow method lowers
  /// that to its own batch, so that progress still shows.
  std::uint64_t batchCells() const override { return std::min(batch_, slowBatch_); }

  void measure(std::uint64_t first, std::uint64_t count, const CellVisitor& visit) override {
    std::vector<std::uint32_t> failures(count);
    std::vector<const Member*> firstFailures(count);
    for (const Member& member : members_) {
      const std::vector<bool> fails =
          member.test->golden ? failuresOfCheck(member, first, count) : failuresOfExpect(member, first, count);
      for (std::size_t cell = 0; cell < count; ++cell) {
        if (fails[cell] && failures[cell]++ == 0) firstFailures[cell] = &member;
      }
    }
    region_->add(first, failures);
    const Grid& grid = shown_->grid();
    Coordinates at = grid.coordinates(first);
    Metrics metrics;
    for (std::size_t cell = 0; cell < count; ++cell, grid.advance(at)) {
      metrics.testsFailed = failures[cell];
      metrics.testsPassed = static_cast<std::uint32_t>(members_.size()) - failures[cell];
      visit({*shown_, at, metrics, firstFailures[cell] != nullptr ? firstFailures[cell]->name : std::string_view()});
    }
  }

 private:
  struct Member {
    const Test* test;
    std::string name;
    std::span<const SweepTarget> runs;
    std::vector<std::unique_ptr<SweepMethod>> methods = {};  ///< A method for each run that has something to judge.
  };

  static std::vector<bool> failuresOfExpect(const Member& member, std::uint64_t first, std::uint64_t count) {
    std::vector<bool> fails(count);
    for (const std::unique_ptr<SweepMethod>& method : member.methods) {
      std::size_t place = 0;
      method->measure(first, count, [&](const CellResult& cell) {
        if (!cell.target.run().isMetBy(cell.metrics)) fails[place] = true;
        ++place;
      });
    }
    return fails;
  }

  /// Returns for each cell whether a test with a golden file fails. That file holds all the runs of a scenario, so they
  /// are played together.
  std::vector<bool> failuresOfCheck(const Member& member, std::uint64_t first, std::uint64_t count) const {
    const Grid& grid = shown_->grid();
    std::vector<bool> fails;
    std::vector<Settings> byRun(member.runs.size());
    for (Coordinates at = grid.coordinates(first); fails.size() < count; grid.advance(at)) {
      for (std::size_t run = 0; run < byRun.size(); ++run) member.runs[run].settingsAt(at, byRun[run]);
      fails.push_back(!passes(*member.test, byRun, *runner_));
    }
    return fails;
  }

  const SweepTarget* shown_;
  RulesRunner rules_;
  Runner* runner_;
  PassingRegion* region_;
  std::vector<Member> members_;
  double cost_ = 0;
  std::uint64_t batch_ = 1;
  std::uint64_t slowBatch_ = mostBatchCells;
};

/// Names the axis and those of its values that are marked in `isIn`. A stretch of a numeric axis is named by its ends.
std::string describeValues(const Axis& axis, const std::vector<bool>& isIn) {
  const bool isOrdered =
      axis.isNumeric() && axis.setting().type != SettingType::flag && axis.setting().type != SettingType::choice;
  std::vector<std::string> parts;
  for (std::size_t first = 0; first < isIn.size(); ++first) {
    if (!isIn[first]) continue;
    std::size_t last = first;
    while (isOrdered && last + 1 < isIn.size() && isIn[last + 1] && axis.followsInRange(last + 1)) ++last;
    parts.push_back(axis.text(first) + (last > first ? " to " + axis.text(last) : ""));
    first = last;
  }
  return axis.name() + ' ' + shortListOf(parts, 8, "or");
}

}  // namespace

void PassingRegion::add(std::uint64_t first, const std::vector<std::uint32_t>& failures) {
  const std::lock_guard lock(mutex_);
  Coordinates at = grid_->coordinates(first);
  for (const std::uint32_t count : failures) {
    ++cells_;
    fewestFailures_ = std::min(fewestFailures_, count);
    passing_ += count == 0 ? 1 : 0;
    for (std::size_t axis = 0; count == 0 && axis < at.size(); ++axis) {
      passingValues_[axis].resize(grid_->axes()[axis].size());
      passingValues_[axis][at[axis]] = true;
    }
    grid_->advance(at);
  }
}

std::string PassingRegion::describe() const {
  const std::string cells = formatGrouped(static_cast<double>(cells_)) + (cells_ == 1 ? " cell" : " cells") +
                            (cells_ < grid_->cells() ? " of this shard" : "");
  if (passing_ == 0 && cells_ > 0)
    return "in none of the " + cells + " do all pass; the best has " + counted(fewestFailures_, "failure");
  std::uint64_t box = 1;
  std::vector<std::string> parts;
  for (std::size_t axis = 0; axis < passingValues_.size(); ++axis) {
    box *= static_cast<std::uint64_t>(std::count(passingValues_[axis].begin(), passingValues_[axis].end(), true));
    parts.push_back(describeValues(grid_->axes()[axis], passingValues_[axis]));
  }
  if (box != passing_ || cells_ != grid_->cells())
    return "all pass in " + formatGrouped(static_cast<double>(passing_)) + " of the " + cells +
           "; --where failed=0 lists them";
  if (parts.empty()) return "all pass";
  const std::string first = parts.front();
  parts.erase(parts.begin());
  return "all pass for " + first + (parts.empty() ? "" : " with " + listOf(parts, "and"));
}

std::unique_ptr<SweepMethod> suiteMethod(const Suite& tests, const std::vector<SweepTarget>& targets,
                                         const SweepTarget& shown, Runner* game, PassingRegion& region) {
  return std::make_unique<SuiteMethod>(tests, targets, shown, game, region);
}

}  // namespace feelsim::suite
