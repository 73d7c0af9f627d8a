#include "feelsim/analysis/sweep/sweep.hpp"

#include <algorithm>
#include <numeric>

#include "feelsim/analysis/sweep/ordered_pool.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {

struct Sweep::Batch {
  std::string text;
  std::vector<std::size_t> rowEnds;  ///< These two only when sorting.
  std::vector<double> ranks;         ///< For each row, one for each sort key.
  double frameSteps = 0;
  std::size_t part = 0;

  void append(const Batch& next) {
    for (const std::size_t end : next.rowEnds) rowEnds.push_back(text.size() + end);
    text += next.text;
    ranks.insert(ranks.end(), next.ranks.begin(), next.ranks.end());
  }
};

Shard Shard::parse(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, "/");
  const std::optional<double> index = parseNumber(parts.front());
  const std::optional<double> count = parseNumber(parts.back());
  if (parts.size() != 2 || !index || !count) throw BadValue(inQuotes(text) + " is not a shard; write I/N, such as 2/8");
  const auto shards = static_cast<std::uint64_t>(requireWhole(*count, 1, limits::cells));
  if (*index < 1 || *index > *count) {
    throw BadValue("there is no shard " + formatNumber(*index) + "; count them from 1 to " + formatNumber(*count));
  }
  return {static_cast<std::uint64_t>(requireWhole(*index, 1, *count)), shards};
}

Sweep::Sweep(const std::vector<SweepTarget>& targets, const MethodChooser& choose, SweepOptions options)
    : options_(std::move(options)) {
  const std::uint64_t cells = targets.front().grid().cells();
  const std::uint64_t rows = cells * targets.size();
  if (static_cast<double>(rows) > limits::cells) {
    throw Error("--vary",
                formatGrouped(static_cast<double>(rows)) +
                    " cells over all runs are above the limit of 100,000,000 (100 million); take larger steps");
  }
  const std::uint64_t firstRow = (options_.shard.index - 1) * rows / options_.shard.count;
  const std::uint64_t endRow = options_.shard.index * rows / options_.shard.count;
  std::uint64_t batches = 0;
  for (std::uint64_t row = firstRow; row < endRow; row = (row / cells + 1) * cells) {
    Part part{choose(targets[row / cells]), row % cells, std::min(cells, row % cells + endRow - row)};
    const std::uint64_t count = part.endCell - part.firstCell;
    // A small sweep is still cut up far enough to give each thread something.
    part.batchCells = std::min(part.method->batchCells(), (endRow - firstRow - 1) / options_.threads + 1);
    batches += (count - 1) / part.batchCells + 1;
    part.endBatch = batches;
    frameSteps_ += part.method->cellCost() * static_cast<double>(count);
    parts_.push_back(std::move(part));
  }
}

Sweep::Batch Sweep::measureBatch(std::uint64_t number, const RowFormatter& format) const {
  const auto part =
      std::partition_point(parts_.begin(), parts_.end(), [&](const Part& p) { return p.endBatch <= number; });
  const std::uint64_t firstBatch = part == parts_.begin() ? 0 : (part - 1)->endBatch;
  const std::uint64_t first = part->firstCell + (number - firstBatch) * part->batchCells;
  const std::uint64_t count = std::min(part->batchCells, part->endCell - first);
  Batch batch;
  batch.frameSteps = part->method->cellCost() * static_cast<double>(count);
  batch.part = static_cast<std::size_t>(part - parts_.begin());
  part->method->measure(first, count, [&](const CellResult& cell) {
    for (const RowFilter& filter : options_.filters) {
      if (!filter.passes(cell)) return;
    }
    const bool isFirst = batch.text.empty();
    format(cell, batch.text);
    // Rows are much alike, and growing step by step would copy the text again and again.
    if (isFirst && options_.filters.empty()) batch.text.reserve(batch.text.size() * count * 5 / 4);
    for (const SortKey& key : options_.order) batch.ranks.push_back(key.rank(cell));
    if (!options_.order.empty()) batch.rowEnds.push_back(batch.text.size());
  });
  return batch;
}

void Sweep::run(const RowFormatter& format, TextSink& out, const SweepProgress& progress) {
  const std::uint64_t batches = parts_.empty() ? 0 : parts_.back().endBatch;
  OrderedPool<Batch> pool(options_.threads, batches,
                          [&](std::uint64_t number) { return measureBatch(number, format); });
  Batch kept;
  double stepsDone = 0;
  for (std::uint64_t done = 0; done < batches; progress(stepsDone / frameSteps_)) {
    const std::optional<Batch> batch = pool.take(std::chrono::milliseconds(100));
    if (!batch) continue;
    stepsDone += batch->frameSteps;
    // A finished method lets go of its cache, so memory does not grow with the number of runs.
    if (++done == parts_[batch->part].endBatch) parts_[batch->part].method.reset();
    if (options_.order.empty()) {
      out << batch->text;
    } else {
      kept.append(*batch);
    }
  }
  writeSorted(kept, out);
}

void Sweep::writeSorted(const Batch& all, TextSink& out) const {
  std::vector<std::size_t> rows(all.rowEnds.size());
  std::iota(rows.begin(), rows.end(), std::size_t{0});
  const auto ranksOf = [&](std::size_t row) { return all.ranks.data() + row * options_.order.size(); };
  std::stable_sort(rows.begin(), rows.end(), [&](std::size_t a, std::size_t b) {
    return std::lexicographical_compare(ranksOf(a), ranksOf(a + 1), ranksOf(b), ranksOf(b + 1));
  });
  for (const std::size_t row : rows) {
    const std::size_t begin = row == 0 ? 0 : all.rowEnds[row - 1];
    out << std::string_view(all.text).substr(begin, all.rowEnds[row] - begin);
  }
}

}  // namespace feelsim
