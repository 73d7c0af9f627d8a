// Runs a sweep: every cell of every target, in a fixed order whatever the threads do.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "feelsim/analysis/sweep/field.hpp"
#include "feelsim/base/text_sink.hpp"

namespace feelsim {

/// Shard `index` of `count`, counting from 1.
struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;

  /// "I/N". Throws `BadValue`.
  static Shard parse(std::string_view text);
};

struct SweepOptions {
  std::vector<RowFilter> filters;
  std::vector<SortKey> order;  ///< Sorting has to keep every row until the end.
  Shard shard;
  unsigned threads = 1;
};

/// Appends a row's text. Several threads call it at once, each with cells of its own.
using RowFormatter = std::function<void(const CellResult&, std::string&)>;

/// Called often, on the calling thread, with the share of the work that is done.
using SweepProgress = std::function<void(double)>;

class Sweep {
 public:
  using MethodChooser = std::function<std::unique_ptr<SweepMethod>(const SweepTarget&)>;

  /// `targets` must outlive the sweep. Throws `Error` past the limit on cells.
  Sweep(const std::vector<SweepTarget>& targets, const MethodChooser& choose, SweepOptions options);

  double frameSteps() const { return frameSteps_; }

  /// A sweep runs once.
  void run(const RowFormatter& format, TextSink& out, const SweepProgress& progress);

 private:
  /// The cells of one target that are in this shard, cut into batches.
  struct Part {
    std::unique_ptr<SweepMethod> method;
    std::uint64_t firstCell = 0;
    std::uint64_t endCell = 0;
    std::uint64_t batchCells = 1;
    std::uint64_t endBatch = 0;  ///< Batches are numbered on from part to part.
  };

  struct Batch;
  Batch measureBatch(std::uint64_t number, const RowFormatter& format) const;
  void writeSorted(const Batch& all, TextSink& out) const;

  SweepOptions options_;
  std::vector<Part> parts_;
  double frameSteps_ = 0;
};

}  // namespace feelsim
