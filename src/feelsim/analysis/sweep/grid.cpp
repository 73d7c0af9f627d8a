#include "feelsim/analysis/sweep/grid.hpp"

#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/input/bindings.hpp"
#include "feelsim/script/input/retime.hpp"
#include "feelsim/script/run/compile.hpp"

namespace feelsim {

Grid::Grid(std::vector<Axis> axes, bool zipped, bool isOfSuite)
    : axes_(std::move(axes)), zipped_(zipped), isOfSuite_(isOfSuite) {
  double cells = 1;
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    const Axis& axis = axes_[i];
    if (findAxis(axis.setting().name) != i) {
      throw Error(axis.assignment(0).origin, axis.setting().name + " is varied twice; put all its values in one list");
    }
    if (zipped && axis.size() != axes_.front().size()) {
      throw Error("--zip", axis.name() + " has " + counted(axis.size(), "value") + ", but " + axes_.front().name() +
                               " has " + std::to_string(axes_.front().size()) + "; give every axis the same number");
    }
    cells = static_cast<double>(axis.size()) * (zipped ? 1 : cells);
  }
  if (cells > limits::cells) {
    throw Error("--vary",
                formatGrouped(cells) + " cells are above the limit of 100,000,000 (100 million); take larger steps");
  }
  cells_ = static_cast<std::uint64_t>(cells);
}

std::optional<std::size_t> Grid::findAxis(std::string_view setting) const {
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    if (axes_[i].setting().name == setting || axes_[i].name() == setting) return i;
  }
  return std::nullopt;
}

Coordinates Grid::coordinates(std::uint64_t cell) const {
  Coordinates at(axes_.size(), cell);
  for (std::size_t i = axes_.size(); !zipped_ && i-- > 0;) {
    at[i] = cell % axes_[i].size();
    cell /= axes_[i].size();
  }
  return at;
}

void Grid::advance(Coordinates& at) const {
  for (std::size_t i = axes_.size(); i-- > 0;) {
    if (++at[i] == axes_[i].size()) {
      at[i] = 0;
    } else if (!zipped_) {
      return;
    }
  }
}

std::uint64_t Grid::variant(const Coordinates& at, Stage stage) const {
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    if (axes_[i].setting().stage <= stage) number = (zipped_ ? 0 : number * axes_[i].size()) + at[i];
  }
  return number;
}

std::uint64_t Grid::placeInVariant(const Coordinates& at, Stage stage) const {
  std::uint64_t place = 0;
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    if (axes_[i].setting().stage > stage) place = place * axes_[i].size() + at[i];
  }
  return place;
}

bool Grid::moveInVariant(Coordinates& at, Stage stage, std::uint64_t place) const {
  for (std::size_t i = axes_.size(); i-- > 0;) {
    if (axes_[i].setting().stage <= stage) continue;
    at[i] = place % axes_[i].size();
    place /= axes_[i].size();
  }
  return place == 0;
}

SweepTarget::SweepTarget(const Grid& grid, const Scenario& scenario, const RunSpec& run, const Assignments& overrides,
                         Warnings& warnings)
    : grid_(&grid), scenario_(&scenario), run_(&run), presetAxis_(grid.findAxis("preset")) {
  const auto layersAt = [&](const Coordinates& at) {
    Assignments later = overrides;
    for (std::size_t i = 0; i < at.size(); ++i) {
      if (takes_[i]) later.push_back(grid.axes()[i].assignment(at[i]));
    }
    return layerAssignments(scenario, run, later, warnings);
  };
  try {
    unswept_ = resolveSettings(layerAssignments(scenario, run, overrides, warnings));
  } catch (const Error&) {
    // Ignore the error, since an axis may be what makes the other values fit.
  }
  chooseAxes(overrides);
  Coordinates first = grid.coordinates(0);
  for (std::uint64_t preset = 0; preset < (presetAxis_ ? grid.axes()[*presetAxis_].size() : 1); ++preset) {
    if (presetAxis_) first[*presetAxis_] = preset;
    bases_.push_back(resolveSettings(layersAt(first)));
  }
  visitEnds([&](const Coordinates& at) {
    const Settings settings = checkedSettings(scenario, layersAt(at), warnings);
    frames_ = std::max(frames_, retimedFrameCount(*scenario.script, settings));
    const KeyRoles roles = keyRoles(settings, boundKeyNames(*scenario.script, settings), scenario.script->level.get());
    hasActions_ = hasActions_ || roles.hasActions() || settings.commands;
    hasJitter_ = hasJitter_ || settings.jitter.frames != 0;
  });
  Settings settings;
  visitCorners([&](const Coordinates& at) {
    try {
      settingsAt(at, settings);
      if (!findConflict(scenario, settings)) return;
    } catch (const BadValue&) {
    }
    checkedSettings(scenario, layersAt(at), warnings);  // This throws, naming where the value was given.
  });
}

void SweepTarget::chooseAxes(const Assignments& overrides) {
  // Where an axis brings a list of actions, a part of that list is checked with it.
  const bool isListSwept = grid_->findAxis("queue.actions") || presetAxis_;
  for (const Axis& axis : grid_->axes()) {
    lacks_.emplace_back();
    try {
      Settings settings = unswept_;
      if (!isListSwept) axis.assignTo(settings, 0);
    } catch (const BadValue& lack) {
      lacks_.back() = lack.what();
    }
    const bool isOwn = grid_->isOfSuite() && keepsOwnValue(*scenario_, *run_, overrides, axis.setting());
    takes_.push_back(lacks_.back().empty() && !isOwn);
  }
}

bool SweepTarget::usuallyShows(const Column& column) const {
  const ColumnGroup group = column.group;
  if (scenario_->isRoom()) return isOneOf(column.name, {"solvable", "leeway", "clearRate"});
  return group == ColumnGroup::standard || (group == ColumnGroup::queue && hasActions_) ||
         (group == ColumnGroup::jitter && hasJitter_) ||
         (group == ColumnGroup::world && (scenario_->script->level || scenario_->script->scene));
}

void SweepTarget::settingsAt(const Coordinates& at, Settings& settings) const {
  settings = bases_[presetAxis_ ? at[*presetAxis_] : 0];
  for (std::size_t i = 0; i < at.size(); ++i) {
    if (takes_[i]) grid_->axes()[i].assignTo(settings, at[i]);
  }
}

bool SweepTarget::holdsAtEnds(const std::function<bool(const Settings&)>& test) const {
  bool holds = true;
  Settings settings;
  visitEnds([&](const Coordinates& at) {
    settingsAt(at, settings);
    holds = holds && test(settings);
  });
  return holds;
}

void SweepTarget::visitCorners(const std::function<void(const Coordinates&)>& visit) const {
  if (grid_->zipped()) {
    Coordinates at = grid_->coordinates(0);
    for (std::uint64_t cell = 0; cell < grid_->cells(); ++cell, grid_->advance(at)) visit(at);
    return;
  }
  std::vector<std::vector<std::uint64_t>> ends;
  for (const Axis& axis : grid_->axes()) {
    // `buffer` and `coyote` may be long lists, so only their first values are taken. They clash only with tickRate,
    // which `visitEnds` crosses them with.
    const bool isWindow = axis.setting().name == "buffer" || axis.setting().name == "coyote";
    ends.push_back(isWindow ? std::vector<std::uint64_t>{0} : axis.ends());
  }
  Coordinates at(ends.size());
  const std::function<void(std::size_t)> visitFrom = [&](std::size_t axis) {
    if (axis == ends.size()) return visit(at);
    for (const std::uint64_t end : ends[axis]) {
      at[axis] = end;
      visitFrom(axis + 1);
    }
  };
  visitFrom(0);
}

void SweepTarget::visitEnds(const std::function<void(const Coordinates&)>& visit) const {
  const std::vector<Axis>& axes = grid_->axes();
  if (axes.empty()) visit({});
  // tickRate decides how many frames there are, and how long a count of them lasts.
  const std::size_t rateAxis = grid_->findAxis("tickRate").value_or(axes.size());
  const bool crossesRates = rateAxis < axes.size() && !grid_->zipped();
  for (const std::uint64_t rate : crossesRates ? axes[rateAxis].ends() : std::vector<std::uint64_t>{0}) {
    for (std::size_t i = 0; i < axes.size(); ++i) {
      for (const std::uint64_t end : crossesRates&& i == rateAxis ? std::vector<std::uint64_t>{rate} : axes[i].ends()) {
        Coordinates at(axes.size(), grid_->zipped() ? end : 0);
        if (crossesRates) at[rateAxis] = rate;
        at[i] = end;
        visit(at);
      }
    }
  }
}

}  // namespace feelsim
