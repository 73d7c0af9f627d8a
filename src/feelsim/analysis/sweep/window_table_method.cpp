// Cuts a batch of cells into buffer × coyote tables, one for each combination of the other axes.
#include <algorithm>
#include <unordered_map>

#include "feelsim/analysis/sweep/cue_cache.hpp"
#include "feelsim/analysis/sweep/method.hpp"
#include "feelsim/analysis/sweep/window_table.hpp"

namespace feelsim {
namespace {

/// The `buffer` or the `coyote` axis of a table. A window that the sweep does not vary has a single value.
struct WindowAxis {
  WindowAxis(const Grid& grid, std::string_view name) : setting(&settingNamed(name)), place(grid.findAxis(name)) {
    const Axis* axis = place ? &grid.axes()[*place] : nullptr;
    size = axis ? axis->size() : 1;
    for (std::uint64_t i = 0; axis && size <= Axis::readyValues && i < size; ++i) {
      values.push_back(std::get<Duration>(axis->value(i)));
    }
  }

  /// Whether the values are few enough and all in one unit. Frames and seconds have no common order on uneven frames.
  bool canBeSorted() const {
    const auto likeFirst = [&](Duration value) { return value.inFrames == values.front().inFrames; };
    return size <= Axis::readyValues && std::all_of(values.begin(), values.end(), likeFirst);
  }

  std::size_t indexAt(const Coordinates& at) const { return place ? at[*place] : 0; }

  std::vector<Duration> slice(std::size_t low, std::size_t high, const Settings& settings) const {
    if (!place) return {std::get<Duration>(setting->load(settings))};
    return {values.data() + low, values.data() + high + 1};
  }

  const Setting* setting;
  std::optional<std::size_t> place;
  std::uint64_t size = 1;
  std::vector<Duration> values;
};

class WindowTableMethod : public SweepMethod {
 public:
  explicit WindowTableMethod(const SweepTarget& target)
      : target_(&target), buffer_(target.grid(), "buffer"), coyote_(target.grid(), "coyote"), cache_(target) {
    const std::vector<Axis>& axes = target.grid().axes();
    for (std::size_t i = 0; i < axes.size(); ++i) {
      if (i == buffer_.place || i == coyote_.place) continue;
      otherAxes_.push_back(i);
      if (i > std::min(buffer_.place.value_or(i), coyote_.place.value_or(i))) interleaved_ *= axes[i].size();
    }
  }

  /// Whether tables are faster here than single runs. A table costs a few runs, so a batch must hold enough of its
  /// cells.
  bool paysOff() const {
    return tableCells() >= 16 && interleaved_ <= 1'024 && buffer_.canBeSorted() && coyote_.canBeSorted();
  }

  double cellCost() const override {
    return 1 + target_->frames() * static_cast<double>(interleaved_) / static_cast<double>(blockCells());
  }

  std::uint64_t batchCells() const override {
    const auto blocks = static_cast<std::uint64_t>(65'536 / (cellCost() * static_cast<double>(blockCells())));
    return blockCells() * std::max<std::uint64_t>(blocks, 1);
  }

  void measure(std::uint64_t first, std::uint64_t count, const CellVisitor& visit) override {
    const Grid& grid = target_->grid();
    std::unordered_map<std::uint64_t, Piece> pieces;
    std::vector<Piece*> pieceOfCell;
    pieceOfCell.reserve(count);
    std::uint64_t lastNumber = 0;
    for (Coordinates at = grid.coordinates(first); pieceOfCell.size() < count; grid.advance(at)) {
      const std::uint64_t number = tableNumber(at);
      Piece& piece = number == lastNumber && !pieceOfCell.empty() ? *pieceOfCell.back() : pieces[number];
      lastNumber = number;
      piece.buffers.include(buffer_.indexAt(at));
      piece.coyotes.include(coyote_.indexAt(at));
      pieceOfCell.push_back(&piece);
    }
    Coordinates at = grid.coordinates(first);
    for (Piece* piece : pieceOfCell) {
      if (!piece->table) fill(*piece, at);
      visit({*target_,
             at,
             piece->table->at(buffer_.indexAt(at) - piece->buffers.low, coyote_.indexAt(at) - piece->coyotes.low),
             {}});
      grid.advance(at);
    }
  }

 private:
  struct Span {
    std::size_t low = Axis::readyValues;
    std::size_t high = 0;
    void include(std::size_t index) {
      low = std::min(low, index);
      high = std::max(high, index);
    }
  };

  /// The part of one table that a batch touches.
  struct Piece {
    Span buffers;
    Span coyotes;
    std::optional<WindowTable> table;
  };

  std::uint64_t tableCells() const { return buffer_.size * coyote_.size; }

  /// Returns how many consecutive cells hold whole tables, as far as memory allows.
  std::uint64_t blockCells() const { return std::min<std::uint64_t>(tableCells() * interleaved_, 131'072); }

  std::uint64_t tableNumber(const Coordinates& at) const {
    std::uint64_t number = 0;
    for (const std::size_t axis : otherAxes_) number = number * target_->grid().axes()[axis].size() + at[axis];
    return number;
  }

  void fill(Piece& piece, const Coordinates& at) {
    Settings settings;
    target_->settingsAt(at, settings);
    piece.table.emplace(*cache_.get(at, settings), settings,
                        buffer_.slice(piece.buffers.low, piece.buffers.high, settings),
                        coyote_.slice(piece.coyotes.low, piece.coyotes.high, settings));
  }

  const SweepTarget* target_;
  WindowAxis buffer_;
  WindowAxis coyote_;
  std::vector<std::size_t> otherAxes_;
  /// How many tables have alternating cells, because other axes vary faster than a window.
  std::uint64_t interleaved_ = 1;
  CueCache cache_;
};

}  // namespace

std::unique_ptr<SweepMethod> windowTableMethod(const SweepTarget& target, const SweepNeeds& needs) {
  const auto suits = [&](const Settings& settings) { return WindowTable::suits(*target.scenario().script, settings); };
  // The table only adds counts up, so it cannot give the frame of the last jump.
  if (std::count(needs.columns.begin(), needs.columns.end(), &columnNamed("lastJumpAt")) > 0) return nullptr;
  if (target.grid().zipped() || needs.trace || !target.holdsAtEnds(suits)) return nullptr;
  for (const char* window : {"buffer", "coyote"}) {
    const std::optional<std::size_t> axis = target.grid().findAxis(window);
    if (axis && !target.takes(*axis)) return nullptr;
  }
  auto method = std::make_unique<WindowTableMethod>(target);
  if (!method->paysOff()) return nullptr;
  return method;
}

}  // namespace feelsim
