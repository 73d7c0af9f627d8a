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
  /// cell is a verdict on all of those. Throws `Error`.
  Grid(std::vector<Axis> axes, bool zipped, bool isOfSuite = false);

  const std::vector<Axis>& axes() const { return axes_; }
  bool zipped() const { return zipped_; }
  bool isOfSuite() const { return isOfSuite_; }
  std::uint64_t cells() const { return cells_; }
  std::optional<std::size_t> findAxis(std::string_view setting) const;

  Coordinates coordinates(std::uint64_t cell) const;

  /// Moves on to the next cell.
  void advance(Coordinates& at) const;

  /// Equal for two cells exactly when they agree on all axes that act at `stage` or before it.
  std::uint64_t variant(const Coordinates& at, Stage stage) const;

  /// Numbers the cells of one variant, in their order. Not for zipped axes.
  std::uint64_t placeInVariant(const Coordinates& at, Stage stage) const;

  /// Goes to that place in the same variant. Returns false if it has none.
  bool moveInVariant(Coordinates& at, Stage stage, std::uint64_t place) const;

 private:
  std::vector<Axis> axes_;
  bool zipped_;
  bool isOfSuite_;
  std::uint64_t cells_ = 1;
};

/// One run of one scenario under a grid. Both must outlive it.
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

  /// False for an action's value where the run has no such action, and in a suite for a value of the run's own.
  bool takes(std::size_t axis) const { return takes_[axis]; }

  /// If it is the former, why. Otherwise empty.
  const std::string& lackOf(std::size_t axis) const { return lacks_[axis]; }

  /// The most frames that any cell has.
  double frames() const { return frames_; }

  /// Whether a sweep shows these columns without being asked.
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

  /// Every combination of ends. A clash of settings grows with each of them one way, so it shows at a corner.
  void visitCorners(const std::function<void(const Coordinates&)>& visit) const;

  const Grid* grid_;
  const Scenario* scenario_;
  const RunSpec* run_;
  std::vector<bool> takes_;
  std::vector<std::string> lacks_;
  std::optional<std::size_t> presetAxis_;
  std::vector<Settings> bases_;  ///< One for each value of `presetAxis_`, since a preset lies under everything else.
  Settings unswept_;
  double frames_ = 0;
  bool hasActions_ = false;
  bool hasJitter_ = false;
};

}  // namespace feelsim
