// The cells of a sweep, numbered with the first axis varying slowest, and the runs that they are tried on.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "feelsim/analysis/cues/scope.hpp"
#include "feelsim/analysis/sweep/axis.hpp"
#include "feelsim/script/scenario.hpp"

namespace feelsim {

/// A cell's index on each axis.
using Coordinates = std::vector<std::uint64_t>;

class Grid {
 public:
  /// With `zipped`, the axes step together. With `isOfSuite`, they change only values that the scenarios share, and a
  /// cell is a verdict on all the scenarios. Throws `Error`.
  Grid(std::vector<Axis> axes, bool zipped, bool isOfSuite = false);

  const std::vector<Axis>& axes() const { return axes_; }
  bool zipped() const { return zipped_; }
  bool isOfSuite() const { return isOfSuite_; }
  std::uint64_t cells() const { return cells_; }
  std::optional<std::size_t> findAxis(std::string_view setting) const;

  Coordinates coordinates(std::uint64_t cell) const;

  /// Moves on to the next cell.
  void advance(Coordinates& at) const;

  /// Returns a number that is equal for two cells exactly when they agree on all axes that act at `stage` or before it.
  std::uint64_t variant(const Coordinates& at, Stage stage) const;

  /// Returns the cell's index among the cells of its variant. It does not work for zipped axes.
  std::uint64_t placeInVariant(const Coordinates& at, Stage stage) const;

  /// Moves `at` to that place in the same variant. Returns false if the variant has no such place.
  bool moveInVariant(Coordinates& at, Stage stage, std::uint64_t place) const;

 private:
  std::vector<Axis> axes_;
  bool zipped_;
  bool isOfSuite_;
  std::uint64_t cells_ = 1;
};

/// One run of one scenario under a grid. The grid, the scenario and the run must outlive the target.
class SweepTarget {
 public:
  /// Throws `Error` if some cell cannot run, so that a sweep never fails half way.
  SweepTarget(const Grid& grid, const Scenario& scenario, const RunSpec& run, const Assignments& overrides,
              Warnings& warnings);

  const Grid& grid() const { return *grid_; }
  const Scenario& scenario() const { return *scenario_; }
  const RunSpec& run() const { return *run_; }

  /// The settings as they are without the axes.
  const Settings& unswept() const { return unswept_; }

  /// Whether the axis applies to this run. It does not if it varies an action that the run lacks, or, in a suite, a
  /// value that the run sets for itself.
  bool takes(std::size_t axis) const { return takes_[axis]; }

  /// Returns why the run lacks the value that the axis varies, or an empty text if it does not lack it.
  const std::string& lackOf(std::size_t axis) const { return lacks_[axis]; }

  /// The most frames that any cell has.
  double frames() const { return frames_; }

  /// Whether a sweep shows this column without being asked.
  bool usuallyShows(const Column& column) const;

  /// Overwrites `settings`, reusing its memory.
  void settingsAt(const Coordinates& at, Settings& settings) const;

  /// Whether `test` passes at both ends of every axis. That covers every cell for a test of one setting at a time.
  bool holdsAtEnds(const std::function<bool(const Settings&)>& test) const;
  bool isWithin(const Scope& scope) const {
    return holdsAtEnds([&](const Settings& settings) { return scope.covers(*scenario_->script, settings); });
  }

 private:
  void chooseAxes(const Assignments& overrides);
  void visitEnds(const std::function<void(const Coordinates&)>& visit) const;

  /// Visits every combination of the axes' ends. A clash of settings only gets worse in one direction of each, so it
  /// shows at a corner.
  void visitCorners(const std::function<void(const Coordinates&)>& visit) const;

  const Grid* grid_;
  const Scenario* scenario_;
  const RunSpec* run_;
  std::vector<bool> takes_;
  std::vector<std::string> lacks_;
  std::optional<std::size_t> presetAxis_;
  /// The base settings for each value of `presetAxis_`, since a preset lies under everything else.
  std::vector<Settings> bases_;
  Settings unswept_;
  double frames_ = 0;
  bool hasActions_ = false;
  bool hasJitter_ = false;
};

}  // namespace feelsim
