// The fields of a sweep's rows, and filtering and sorting by them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "feelsim/analysis/sweep/method.hpp"

namespace feelsim {

struct Field {
  enum class Kind { scenario, run, axis, column, trace };

  /// Throws `BadValue` with a suggestion.
  static Field named(std::string_view name, const Grid& grid);

  /// What filters and sorts compare. A duration counts as seconds, and frames as frames / fps.
  std::optional<double> number(const CellResult& cell) const;

  /// Empty where there is no value.
  std::string text(const CellResult& cell) const;

  void addTo(SweepNeeds& needs) const;
  bool operator==(const Field& other) const = default;

  Kind kind = Kind::column;
  std::string name;
  std::size_t axis = 0;
  const Column* column = nullptr;
};

/// The fields that say which cell a row is, then the usual columns or the `chosen` ones. Throws `BadValue`.
std::vector<Field> chooseFields(const std::vector<SweepTarget>& targets, const std::vector<std::string>& chosen);

/// Such as "eaten<=2" or "buffer>100ms".
class RowFilter {
 public:
  /// Throws `BadValue`.
  RowFilter(std::string_view text, const Grid& grid);

  const Field& field() const { return field_; }
  bool passes(const CellResult& cell) const;

 private:
  Field field_;
  bool allowsBelow_ = false;
  bool allowsEqual_ = false;
  bool allowsAbove_ = false;
  std::string text_;
  SettingValue value_;
};

struct SortKey {
  /// "eaten", or "-eaten" for largest first. Throws `BadValue`.
  static SortKey parse(std::string_view text, const Grid& grid);

  /// Smaller comes first. An empty cell comes last either way.
  double rank(const CellResult& cell) const;

  Field field;
  bool descending = false;
};

}  // namespace feelsim
