// A sweep's rows as an aligned table, CSV or JSON Lines.
#pragma once

#include <string>
#include <vector>

#include "feelsim/analysis/sweep/field.hpp"

namespace feelsim {

enum class RowFormat { table, csv, jsonl };

class SweepWriter {
 public:
  /// A table's widths come from the grid and the scripts, so rows can stream and shards line up.
  SweepWriter(RowFormat format, const std::vector<Field>& fields, const std::vector<SweepTarget>& targets);

  /// Empty for JSON Lines.
  std::string header() const;

  /// Several threads may call it at once.
  void appendRow(const CellResult& cell, std::string& text) const;

 private:
  struct Slot {
    Field field;
    std::string before;  ///< The separator, and in JSON the key.
    std::size_t width = 0;
    bool isText = false;             ///< Rather than a number, with or without a unit.
    std::vector<std::string> ready;  ///< An axis's values, encoded ahead.
  };

  std::string encode(const Slot& slot, const std::string& text) const;

  RowFormat format_;
  std::vector<Slot> slots_;
};

}  // namespace feelsim
