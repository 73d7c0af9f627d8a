#include "feelsim/format/file/line_reader.hpp"

#include "feelsim/base/error.hpp"
#include "feelsim/base/limits.hpp"

namespace feelsim {

bool LineReader::next() {
  if (lacksLineEnd_) return false;
  ++number_;
  joined_.clear();
  std::size_t end = rest_.find('\n');
  while (end == std::string_view::npos) {
    joined_ += rest_;
    if (joined_.size() > limits::lineBytes) {
      throw Error(where(number_), "the line is past the limit of 16 MiB (16,777,216 bytes); write one frame a line");
    }
    rest_ = source_->next();
    if (rest_.empty()) {
      // A crash can leave zero bytes where the rest of the file should be, and DOS tools end with Ctrl-Z.
      joined_.erase(joined_.find_last_not_of(std::string_view("\0\x1A", 2)) + 1);
      text_ = joined_;
      lacksLineEnd_ = true;
      return !text_.empty();
    }
    end = rest_.find('\n');
  }
  text_ = rest_.substr(0, end);
  if (!joined_.empty()) text_ = joined_.append(text_);
  rest_.remove_prefix(end + 1);
  return true;
}

}  // namespace feelsim
