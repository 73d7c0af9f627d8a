// FIRST..LAST:STEP with both ends included. It counts in whole units of the last decimal place, so no value drifts.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace feelsim {

class DecimalRange {
 public:
  /// With `isTime`, a bare number is seconds. Throws `BadValue`.
  DecimalRange(std::string_view text, bool isTime);

  std::uint64_t size() const { return size_; }

  /// Such as "0.25" or "30ms".
  std::string text(std::uint64_t index) const;

  /// No value's text is longer than this.
  std::size_t width() const;

 private:
  std::int64_t first_ = 0;
  std::int64_t step_ = 1;
  std::uint64_t size_ = 0;
  std::size_t decimals_ = 0;
  std::string unit_;
};

}  // namespace feelsim
