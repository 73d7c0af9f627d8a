#include "feelsim/format/json/json_parser.hpp"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "feelsim/base/limits.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_cursor.hpp"
#include "feelsim/format/json/json_syntax.hpp"

namespace feelsim {
namespace {

using Parser = nlohmann::json;

/// The cursor in the shape that nlohmann_json reads from. A null cursor is the end.
struct CursorIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  JsonCursor* cursor = nullptr;

  char operator*() const { return cursor->current(); }
  CursorIterator& operator++() {
    cursor->advance();
    return *this;
  }
  bool operator==(const CursorIterator& /*end*/) const { return !cursor->hasMore(); }
};

/// Returns the later of two members with the same key, or null if all keys differ.
const JsonNode* findRepeatedKey(const std::vector<JsonNode>& members) {
  if (members.size() <= 16) {
    for (auto later = members.begin(); later != members.end(); ++later) {
      const auto sameKey = [&](const JsonNode& earlier) { return earlier.key == later->key; };
      if (std::any_of(members.begin(), later, sameKey)) return &*later;
    }
    return nullptr;
  }
  std::vector<const JsonNode*> sorted;
  sorted.reserve(members.size());
  for (const JsonNode& member : members) sorted.push_back(&member);
  std::stable_sort(sorted.begin(), sorted.end(), [](const auto* a, const auto* b) { return a->key < b->key; });
  const auto first =
      std::adjacent_find(sorted.begin(), sorted.end(), [](const auto* a, const auto* b) { return a->key == b->key; });
  return first == sorted.end() ? nullptr : *(first + 1);
}

/// Builds the located tree. It is a SAX handler, so its public names are nlohmann_json's.
class TreeBuilder {
 public:
  TreeBuilder(JsonDocument& document, JsonCursor& cursor, const std::vector<JsonStream>& streams)
      : document_(&document), cursor_(&cursor), streams_(&streams) {}

  bool null() { return scalar(JsonKind::null, 0); }
  bool boolean(bool value) { return scalar(JsonKind::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return scalar(JsonKind::number, static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return scalar(JsonKind::number, static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) { return scalar(JsonKind::number, value); }
  static bool binary(Parser::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
  bool start_array(std::size_t /*size*/) { return open(JsonKind::array); }
  bool end_array() { return close(); }

  bool string(std::string_view text) {
    beginValue(JsonKind::text).text.append(text);
    return endValue();
  }

  bool key(std::string_view name) {
    JsonNode& member = addChild();
    member.key.append(name);
    member.keyAt = cursor_->takeToken();
    afterKey_ = true;
    afterValue_ = false;
    return true;
  }

  bool end_object() {
    if (const JsonNode* repeated = findRepeatedKey(open_.back()->children)) {
      throw Error(document_->where(repeated, repeated->keyAt), inQuotes(repeated->key) + " is given twice; keep one");
    }
    return close();
  }

  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/, const std::exception& error) const {
    failSyntax(error.what());
  }

  [[noreturn]] void failSyntax(std::string_view detail) const {
    cursor_->catchUp();
    const JsonNode* open = open_.empty() ? nullptr : open_.back();
    const SyntaxProblem syntax = describeSyntaxError(*cursor_, {open, afterKey_, afterValue_}, detail);
    throw Error(document_->where(afterKey_ ? &open_.back()->children.back() : open, syntax.at), syntax.problem);
  }

 private:
  JsonNode& addChild() {
    if (++values_ > limits::jsonValues) {
      throw Error(document_->where(open_.back(), cursor_->takeToken()),
                  "the file is past the limit of 2,000,000 values outside its frames; shorten it");
    }
    JsonNode& parent = *open_.back();
    JsonNode& child = parent.children.emplace_back();
    child.index = &parent == streamed_ ? streamedCount_++ : parent.children.size() - 1;
    return child;
  }

  JsonNode& beginValue(JsonKind kind) {
    JsonNode* node = &document_->root;
    if (!open_.empty()) node = afterKey_ ? &open_.back()->children.back() : &addChild();
    node->kind = kind;
    node->at = cursor_->takeToken(kind == JsonKind::number);
    afterKey_ = false;
    afterValue_ = false;
    return *node;
  }

  bool endValue() {
    afterValue_ = true;
    if (open_.empty() || open_.back() != streamed_) return true;
    stream_->element(JsonValue(*document_, streamed_->children.back()));
    spare_ = std::move(streamed_->children.back().children);
    spare_.clear();
    streamed_->children.clear();
    values_ = valuesBeforeStream_;
    return true;
  }

  bool scalar(JsonKind kind, double number) {
    beginValue(kind).number = number;
    return endValue();
  }

  bool open(JsonKind kind) {
    JsonNode& node = beginValue(kind);
    if (open_.size() == limits::nesting) {
      throw Error(document_->where(nullptr, node.at), "the nesting is past the limit of 32 levels; flatten it");
    }
    // Each streamed element takes over the memory of the one before.
    if (!open_.empty() && open_.back() == streamed_) node.children.swap(spare_);
    if (kind == JsonKind::array && streamed_ == nullptr) startStream(node);
    open_.push_back(&node);
    return true;
  }

  void startStream(JsonNode& list) {
    if (open_.empty() && !streams_->empty()) list.key = streams_->front().key;
    const auto named = [&](const JsonStream& stream) {
      return stream.key == list.key && (stream.atAnyDepth || open_.size() <= 1);
    };
    const auto stream = std::find_if(streams_->begin(), streams_->end(), named);
    if (stream == streams_->end()) return;
    if (open_.size() == 1 && findRepeatedKey(open_.back()->children) != nullptr) end_object();
    stream_ = &*stream;
    streamed_ = &list;
    streamedCount_ = 0;
    valuesBeforeStream_ = values_;
  }

  bool close() {
    cursor_->takeToken();
    if (open_.back() == streamed_) streamed_ = nullptr;
    open_.pop_back();
    return endValue();
  }

  JsonDocument* document_;
  JsonCursor* cursor_;
  const std::vector<JsonStream>* streams_;
  std::vector<JsonNode*> open_;
  bool afterKey_ = false;
  bool afterValue_ = false;
  std::size_t values_ = 0;
  const JsonStream* stream_ = nullptr;
  JsonNode* streamed_ = nullptr;
  std::size_t streamedCount_ = 0;
  std::size_t valuesBeforeStream_ = 0;
  std::vector<JsonNode> spare_;
};

/// A SAX handler that tells of the members of the outermost object, and keeps nothing.
class MemberScanner {
 public:
  explicit MemberScanner(const VisitMember& visit) : visit_(&visit) {}

  bool null() { return value(JsonKind::null); }
  bool boolean(bool /*value*/) { return value(JsonKind::boolean); }
  bool number_integer(std::int64_t /*value*/) { return value(JsonKind::number); }
  bool number_unsigned(std::uint64_t /*value*/) { return value(JsonKind::number); }
  bool number_float(double /*value*/, const std::string& /*text*/) { return value(JsonKind::number); }
  bool string(std::string_view text) { return value(JsonKind::text, text); }
  static bool binary(Parser::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return value(JsonKind::object) && ++depth_ > 0; }
  bool start_array(std::size_t /*size*/) { return value(JsonKind::array) && depth_++ > 0; }
  bool end_object() { return --depth_ > 0; }
  bool end_array() { return --depth_ > 0; }
  static bool parse_error(std::size_t /*offset*/, const std::string& /*token*/, const std::exception& /*error*/) {
    return false;
  }

  bool key(std::string_view name) {
    if (depth_ == 1) key_ = name;
    return true;
  }

 private:
  bool value(JsonKind kind, std::string_view text = {}) { return depth_ != 1 || (*visit_)(key_, kind, text); }

  const VisitMember* visit_;
  std::string key_;
  std::size_t depth_ = 0;
};

}  // namespace

void scanJsonMembers(TextSource& source, const VisitMember& visit) {
  JsonCursor cursor(source, 1);
  MemberScanner scanner(visit);
  Parser::sax_parse(CursorIterator{&cursor}, CursorIterator{}, &scanner, Parser::input_format_t::json,
                    /*strict=*/false, /*ignore_comments=*/true);
}

JsonDocument parseJson(TextSource& source, const std::vector<JsonStream>& streams, std::uint32_t firstLine) {
  JsonDocument document;
  document.name = source.name();
  JsonCursor cursor(source, firstLine);
  TreeBuilder builder(document, cursor, streams);
  Parser::sax_parse(CursorIterator{&cursor}, CursorIterator{}, &builder, Parser::input_format_t::json,
                    /*strict=*/true, /*ignore_comments=*/true);
  // The parser takes a zero byte for the end, and would ignore what follows.
  if (!cursor.ended()) builder.failSyntax("");
  return document;
}

}  // namespace feelsim
