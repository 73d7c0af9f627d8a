#include "feelsim/format/recording/recording_reader.hpp"

#include <algorithm>

#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_parser.hpp"
#include "feelsim/format/recording/recording_builder.hpp"
#include "feelsim/format/recording/table_reader.hpp"

namespace feelsim {
namespace {

void warnOfCutLine(const std::string& where, Warnings& warnings) {
  warnings.add(where, "the last line is cut off, so it is left out; complete it or remove it");
}

std::string givenTwice(const RecordingField& field) { return inQuotes(field.column) + " is given twice; keep one"; }

HeaderFit judgeRecordingHeader(std::vector<RecordingField> fields, const std::vector<std::string>& names) {
  HeaderFit fit;
  for (RecordingField& field : fields) {
    field.isFound =
        std::any_of(names.begin(), names.end(), [&](const std::string& name) { return field.isNamed(name); });
    if (field.isFound) ++fit.knownNames;
  }
  fit.complete = !findMissingField(fields);
  return fit;
}

struct BoundColumn {
  std::size_t index;
  const RecordingField* field;
};

std::vector<BoundColumn> bindColumns(const TableReader& table, std::vector<RecordingField>& fields) {
  std::vector<BoundColumn> columns;
  for (std::size_t index = 0; index < table.header().size(); ++index) {
    for (RecordingField& field : fields) {
      if (!field.isNamed(table.header()[index])) continue;
      if (field.isFound) throw Error(table.whereHeader(), "the column " + givenTwice(field));
      field.isFound = true;
      columns.push_back({index, &field});
    }
  }
  return columns;
}

bool isRowCutOff(const TableReader& table, const std::vector<BoundColumn>& columns, const RecordingBuilder& builder) {
  const auto stopsInIt = [&](const BoundColumn& column) {
    return column.index + 1 == table.cellCount() && builder.isPartial(*column.field, table.cell(column.index));
  };
  return table.isCutOff() || (table.lacksLineEnd() && std::any_of(columns.begin(), columns.end(), stopsInIt));
}

/// Whether the text stops before its outermost bracket closes.
bool isUnfinishedJson(std::string_view text) {
  int depth = 0;
  bool inText = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (inText && c == '\\') ++at;
    if (c == '"') inText = !inText;
    if (!inText && (c == '{' || c == '[')) ++depth;
    if (!inText && (c == '}' || c == ']')) --depth;
  }
  return depth > 0;
}

JsonDocument parseJsonLine(const LineReader& lines) {
  TextSource line = TextSource::fromMemory(lines.fileName(), lines.text());
  try {
    return parseJson(line, {}, lines.number());
  } catch (const Error&) {
    // The parser would say that the file ends here.
    if (!isUnfinishedJson(lines.text())) throw;
    throw Error(lines.where(lines.number()), "the line ends before its object does; put each frame whole on one line");
  }
}

/// Unlike a table's columns, keys are known only once every line is read.
class JsonFrameReader {
 public:
  explicit JsonFrameReader(RecordingBuilder& builder) : builder_(&builder) {}

  void read(const JsonValue& frame) {
    given_.clear();
    for (const JsonValue member : frame.members()) readMember(member);
    if (untimed_.empty() && builder_->lacksTime()) untimed_ = frame.where();
    frame.reading([&] { builder_->endFrame([&] { return frame.where(); }); });
  }

  void finish(const std::string& fileName, Warnings& warnings) const {
    builder_->checkColumns(fileName, keys_, warnings);
    if (!untimed_.empty()) throw Error(untimed_, "this line has no time; add it, remove the line, or give --fps");
  }

 private:
  static constexpr std::size_t keysRemembered = 64;

  void readMember(const JsonValue& member) {
    if (keys_.size() < keysRemembered && std::find(keys_.begin(), keys_.end(), member.key()) == keys_.end()) {
      keys_.push_back(member.key());
    }
    for (RecordingField& field : builder_->fields()) {
      if (!field.isNamed(member.key())) continue;
      if (std::find(given_.begin(), given_.end(), &field) != given_.end()) member.fail(givenTwice(field));
      given_.push_back(&field);
      field.isFound = true;
      if (!field.listsKeys()) {
        const bool isNumber = field.kind == RecordingField::Kind::time || field.kind == RecordingField::Kind::repeat;
        set(field, member, member.asScalarText(isNumber ? "a number" : "true or false"));
      } else if (member.is(JsonKind::text)) {
        set(field, member, member.asText());
      } else {
        for (const JsonValue name : member.items()) set(field, name, name.asText());
      }
    }
  }

  void set(const RecordingField& field, const JsonValue& value, std::string_view text) {
    value.reading([&] { builder_->set(field, trim(text)); });
  }

  RecordingBuilder* builder_;
  std::vector<std::string> keys_;
  std::vector<const RecordingField*> given_;  ///< On this line.
  std::string untimed_;                       ///< Where the first frame without a time is.
};

}  // namespace

Script readTableRecording(TextSource& source, const RecordingOptions& options, Warnings& warnings) {
  RecordingBuilder builder(options);
  TableReader table(source, [&](const auto& names) { return judgeRecordingHeader(builder.fields(), names); });
  const std::vector<BoundColumn> columns = bindColumns(table, builder.fields());
  builder.checkColumns(table.whereHeader(), table.header(), warnings);
  std::size_t timeColumn = 0;
  for (const BoundColumn& column : columns) {
    if (column.field->kind == RecordingField::Kind::time) timeColumn = column.index;
  }
  const std::function<std::string()> whereTime = [&] { return table.whereCell(timeColumn); };
  while (table.next()) {
    if (isRowCutOff(table, columns, builder)) {
      warnOfCutLine(table.whereRow(), warnings);
      break;
    }
    for (const BoundColumn& column : columns) {
      located([&] { return table.whereCell(column.index); },
              [&] { builder.set(*column.field, table.cell(column.index)); });
    }
    located([&] { return table.whereRow(); }, [&] { builder.endFrame(whereTime); });
  }
  return builder.finish(source.name(), warnings);
}

Script readJsonLinesRecording(TextSource& source, const RecordingOptions& options, Warnings& warnings) {
  RecordingBuilder builder(options);
  JsonFrameReader frames(builder);
  LineReader lines(source);
  bool hasFrames = false;
  while (lines.next()) {
    const std::string_view text = trim(lines.text());
    if (text.empty() || text.starts_with("//") || text.starts_with('#')) continue;
    if (text.starts_with('[')) {
      throw Error(lines.where(lines.number()), "this is a JSON list; write one object a line, or name the file *.json");
    }
    if (lines.lacksLineEnd() && isUnfinishedJson(text)) {
      warnOfCutLine(lines.where(lines.number()), warnings);
      break;
    }
    const JsonDocument document = parseJsonLine(lines);
    frames.read(JsonValue(document));
    hasFrames = true;
  }
  if (hasFrames) frames.finish(source.name(), warnings);
  return builder.finish(source.name(), warnings);
}

}  // namespace feelsim
