#include "feelsim/format/file/text_source.hpp"

#include <utf8/unchecked.h>

#include <cerrno>
#include <system_error>

#include "feelsim/base/error.hpp"
#include "feelsim/base/limits.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/file/protected_inputs.hpp"

namespace feelsim {
namespace {

constexpr std::size_t pieceBytes = std::size_t{1} << 16U;

Error fileTooLarge(const std::string& name) {
  return {name, "the file is above the limit of 2 GiB (2,147,483,648 bytes); split it"};
}

Error unreadable(const std::string& name) {
  return {name, "cannot be read: " + std::generic_category().message(errno) + "; check the path"};
}

bool isHighSurrogate(char16_t unit) { return (unit & 0xFC00U) == 0xD800; }
bool isLowSurrogate(char16_t unit) { return (unit & 0xFC00U) == 0xDC00; }

}  // namespace

void TextSource::Closer::operator()(std::FILE* file) const {
  if (file != stdin) static_cast<void>(std::fclose(file));
}

TextSource TextSource::open(const std::string& path) {
  TextSource source = inspect(path);
  protectInput(path);
  return source;
}

TextSource TextSource::inspect(const std::string& path) {
  TextSource source;
  if (path == "-") {
    source.name_ = "<stdin>";
    source.file_.reset(stdin);
    return source;
  }
  source.name_ = path;
  const std::filesystem::path file = pathFromText(path);
  std::error_code failed;
  if (std::filesystem::is_directory(file, failed)) throw Error(path, "this is a folder; name a file in it");
  const std::uintmax_t size = std::filesystem::file_size(file, failed);
  if (!failed && size > limits::fileBytes) throw fileTooLarge(path);
  source.file_.reset(openFile(file, "rb"));
  if (!source.file_) throw unreadable(path);
  return source;
}

TextSource TextSource::fromMemory(std::string name, std::string_view bytes) {
  TextSource source;
  source.name_ = std::move(name);
  source.memory_ = bytes;
  return source;
}

std::string_view TextSource::peek() {
  const std::string_view text = next();
  peeked_ = true;
  return text;
}

std::string_view TextSource::next() {
  if (peeked_) {
    peeked_ = false;
    return text_;
  }
  text_.clear();
  while (text_.empty() && readBytes()) {
    if (encoding_ == Encoding::unknown) detectEncoding();
    if (encoding_ == Encoding::utf8) {
      text_.swap(bytes_);
    } else {
      decodeUtf16();
    }
    normaliseLineEnds();
  }
  return text_;
}

bool TextSource::readBytes() {
  const std::size_t kept = bytes_.size();
  if (file_) {
    bytes_.resize(kept + pieceBytes);
    bytes_.resize(kept + std::fread(bytes_.data() + kept, 1, pieceBytes, file_.get()));
    if (std::ferror(file_.get()) != 0) throw unreadable(name_);
  } else {
    bytes_ += memory_.substr(0, pieceBytes);
    memory_.remove_prefix(bytes_.size() - kept);
  }
  bytesRead_ += bytes_.size() - kept;
  if (bytesRead_ > limits::fileBytes) throw fileTooLarge(name_);
  return bytes_.size() > kept;
}

void TextSource::detectEncoding() {
  using std::string_view_literals::operator""sv;
  if (bytes_.starts_with("\xFF\xFE\0\0"sv) || bytes_.starts_with("\0\0\xFE\xFF"sv)) {
    throw Error(name_, "the file is UTF-32; save it as UTF-8");
  }
  // Without a byte-order mark, UTF-16 shows as a zero byte beside each of the first two ASCII characters.
  const auto zerosFrom = [&](std::size_t at) {
    return bytes_.size() >= 4 && bytes_[at] == 0 && bytes_[at + 2] == 0 && bytes_[1 - at] != 0 && bytes_[3 - at] != 0;
  };
  encoding_ = Encoding::utf8;
  if (bytes_.starts_with("\xFF\xFE") || zerosFrom(1)) encoding_ = Encoding::utf16Little;
  if (bytes_.starts_with("\xFE\xFF") || zerosFrom(0)) encoding_ = Encoding::utf16Big;
  for (const std::string_view mark : {"\xEF\xBB\xBF"sv, "\xFF\xFE"sv, "\xFE\xFF"sv}) {
    if (bytes_.starts_with(mark)) bytes_.erase(0, mark.size());
  }
}

void TextSource::decodeUtf16() {
  const std::size_t high = encoding_ == Encoding::utf16Big ? 0 : 1;
  std::u16string units(bytes_.size() / 2, 0);
  for (std::size_t i = 0; i < units.size(); ++i) {
    units[i] = static_cast<char16_t>(static_cast<unsigned char>(bytes_[2 * i + high]) * 256 +
                                     static_cast<unsigned char>(bytes_[2 * i + 1 - high]));
  }
  // Keep back the first half of a surrogate pair, since its other half comes with the next piece.
  if (!units.empty() && isHighSurrogate(units.back())) units.pop_back();
  bytes_.erase(0, 2 * units.size());
  // Replace a lone surrogate, which the library would refuse. It does no harm in a comment or an unread column.
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (isHighSurrogate(units[i]) && isLowSurrogate(units[i + 1])) {
      ++i;
    } else if (isHighSurrogate(units[i]) || isLowSurrogate(units[i])) {
      units[i] = u'\uFFFD';
    }
  }
  utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text_));
}

void TextSource::normaliseLineEnds() {
  if (!afterReturn_ && text_.find('\r') == std::string::npos) return;
  std::size_t kept = 0;
  for (const char c : text_) {
    if (c != '\n' || !afterReturn_) text_[kept++] = c == '\r' ? '\n' : c;
    afterReturn_ = c == '\r';
  }
  text_.resize(kept);
}

std::string readWholeText(TextSource source) {
  std::string text;
  while (!source.peek().empty()) text += source.next();
  return text;
}

}  // namespace feelsim
