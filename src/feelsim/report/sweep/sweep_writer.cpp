#include "feelsim/report/sweep/sweep_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_text.hpp"

namespace feelsim {
namespace {

std::string csvText(std::string text) {
  // A spreadsheet would run this as a formula; the apostrophe is its own mark for plain text.
  const std::string_view start = trim(text).substr(0, 1);
  if (start.find_first_of("=+-@") == 0) text.insert(0, 1, '\'');
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::size_t fieldWidth(const Field& field, const std::vector<SweepTarget>& targets) {
  std::size_t width = displayWidth(field.name);
  if (field.kind == Field::Kind::axis) return std::max(width, targets.front().grid().axes()[field.axis].textWidth());
  for (const SweepTarget& target : targets) {
    if (field.kind == Field::Kind::scenario) width = std::max(width, displayWidth(printable(target.scenario().name)));
    if (field.kind == Field::Kind::run) width = std::max(width, displayWidth(target.run().label.value_or("")));
    if (field.kind != Field::Kind::column) continue;
    const double largest = std::max(target.frames(), static_cast<double>(target.scenario().script->presses.size()));
    width = std::max(width, formatFixed(largest, field.column->decimals).size());
  }
  return width;
}

/// Gathers a row's short pieces, since appending each to a string would cost more than working out the cell.
class RowBuffer {
 public:
  explicit RowBuffer(std::string& text) : text_(&text) {}

  void add(std::string_view piece) {
    if (piece.size() > room()) flush();
    if (piece.size() > room()) {
      *text_ += piece;
    } else if (piece.size() == 1) {
      bytes_[size_++] = piece[0];
    } else {
      size_ += piece.copy(bytes_.data() + size_, piece.size());
    }
  }

  /// Aligned to the right in `width`, which is that of a column's name or of a count.
  void addCount(std::int64_t count, std::size_t width) {
    if (room() < 20 + width) flush();
    char* const start = bytes_.data() + size_;
    char* const end = std::to_chars(start, start + 20, count).ptr;
    const auto digits = static_cast<std::size_t>(end - start);
    if (digits < width) std::fill(start, std::copy_backward(start, end, start + width), ' ');
    size_ += std::max(digits, width);
  }

  void flush() {
    text_->append(bytes_.data(), size_);
    size_ = 0;
  }

 private:
  std::size_t room() const { return bytes_.size() - size_; }

  std::string* text_;
  std::size_t size_ = 0;
  std::array<char, 128> bytes_{};
};

}  // namespace

SweepWriter::SweepWriter(RowFormat format, const std::vector<Field>& fields, const std::vector<SweepTarget>& targets)
    : format_(format) {
  for (const Field& field : fields) {
    Slot slot{field,
              format == RowFormat::table ? "  " : ",",
              fieldWidth(field, targets),
              field.kind != Field::Kind::column,
              {}};
    if (slots_.empty()) slot.before = format == RowFormat::jsonl ? "{" : "";
    if (format == RowFormat::jsonl) slot.before += jsonString(field.name) + ":";
    if (field.kind == Field::Kind::axis) {
      const Axis& axis = targets.front().grid().axes()[field.axis];
      slot.isText = !axis.isNumeric();
      for (std::uint64_t i = 0; axis.size() <= Axis::readyValues && i < axis.size(); ++i) {
        slot.ready.push_back(encode(slot, axis.text(i)));
      }
    }
    slots_.push_back(std::move(slot));
  }
  // Nothing follows the last column, so text there needs no padding.
  if (slots_.back().isText) slots_.back().width = 0;
}

std::string SweepWriter::encode(const Slot& slot, const std::string& text) const {
  if (format_ == RowFormat::csv) return slot.isText ? csvText(text) : text;
  if (format_ == RowFormat::table) {
    const std::string shown = text.empty() ? "-" : text;
    return slot.isText ? padRight(shown, slot.width) : padLeft(shown, slot.width);
  }
  if (text.empty()) return "null";
  if (!slot.isText && (text == "true" || text == "false")) return text;
  const std::optional<double> number = slot.isText ? std::nullopt : parseNumber(text);
  return number ? formatNumber(*number) : jsonString(text);
}

std::string SweepWriter::header() const {
  if (format_ == RowFormat::jsonl) return {};
  std::string text;
  for (const Slot& slot : slots_) text += slot.before + encode(slot, slot.field.name);
  return text + "\n";
}

[[gnu::flatten]] void SweepWriter::appendRow(const CellResult& cell, std::string& text) const {
  RowBuffer row(text);
  for (const Slot& slot : slots_) {
    row.add(slot.before);
    const Column* column = slot.field.column;
    const double count = column && column->decimals == 0 ? column->of(cell.metrics) : std::nan("");
    if (!std::isnan(count)) {
      // Nearly every cell is a count, so counts skip the general way.
      row.addCount(static_cast<std::int64_t>(count), format_ == RowFormat::table ? slot.width : 0);
    } else if (!slot.ready.empty()) {
      row.add(slot.ready[cell.at[slot.field.axis]]);
    } else {
      row.add(encode(slot, slot.field.text(cell)));
    }
  }
  row.add(format_ == RowFormat::jsonl ? "}\n" : "\n");
  row.flush();
}

}  // namespace feelsim
