#include "feelsim/format/recording/recording_fields.hpp"

#include <algorithm>

#include "feelsim/base/error.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/input/key_names.hpp"

namespace feelsim {
namespace {

std::vector<RecordingField> everyRecordingField() {
  using Kind = RecordingField::Kind;
  std::vector<RecordingField> fields{{"t", Kind::time}};
  for (const NamedFlag& named : namedFlags()) fields.push_back({named.name, Kind::flag, named.flag});
  fields.insert(fields.end(),
                {{"jump", Kind::jump}, {"keys", Kind::keys}, {"press", Kind::press}, {"repeat", Kind::repeat}});
  return fields;
}

}  // namespace

void RecordingOptions::map(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) throw BadValue("there is no =; write FIELD=COLUMN, such as jump=button_a");
  const std::string field = asciiLower(trim(assignment.substr(0, equals)));
  std::vector<std::string> names;
  for (const RecordingField& known : everyRecordingField()) names.push_back(known.name);
  if (std::find(names.begin(), names.end(), field) == names.end()) {
    throw BadValue(inQuotes(field) + " is not a field, which comes before the =; " + suggestName(field, names));
  }
  if (!columns.emplace(field, asciiLower(trim(assignment.substr(equals + 1)))).second) {
    throw BadValue(inQuotes(field) + " is given twice; keep one");
  }
}

void RecordingOptions::addKeyColumns(std::string_view list) {
  for (const std::string_view item : split(list, ",")) {
    const std::size_t equals = item.find('=');
    const std::string key = normalKeyName(item.substr(0, equals));
    const std::string column = equals == std::string_view::npos ? key : asciiLower(trim(item.substr(equals + 1)));
    if (column.empty()) throw BadValue(inQuotes(item) + " names no column; write KEY=COLUMN, such as punch=Button A");
    if (std::count(keyColumns.begin(), keyColumns.end(), std::pair(key, column)) == 0)
      keyColumns.emplace_back(key, column);
  }
}

bool RecordingField::isNamed(std::string_view heading) const {
  heading = trim(heading);
  return !column.empty() && heading.size() == column.size() && (heading == column || asciiLower(heading) == column);
}

std::vector<RecordingField> recordingFields(const RecordingOptions& options) {
  std::vector<RecordingField> fields = everyRecordingField();
  if (options.hasNoGround())
    std::erase_if(fields, [](const RecordingField& field) { return field.flag == flag::grounded; });
  if (options.inWorld) {
    std::erase_if(fields, [](const RecordingField& field) { return (field.flag & flag::contacts) != 0; });
  }
  for (RecordingField& field : fields) {
    const auto takesName = [&](const auto& mapping) { return mapping.second == field.name; };
    if (const auto mapping = options.columns.find(field.name); mapping != options.columns.end()) {
      field.column = mapping->second;
      field.isMapped = !field.column.empty();
    } else if (field.flag == flag::bounce) {
      continue;  // Read only when mapped, since stored logs may have a column of that name with another meaning.
    } else if (std::none_of(options.columns.begin(), options.columns.end(), takesName) &&
               std::none_of(options.keyColumns.begin(), options.keyColumns.end(), takesName)) {
      field.column = field.name;
    }
  }
  for (const auto& [key, column] : options.keyColumns)
    fields.push_back({key, RecordingField::Kind::button, 0, column, true});
  return fields;
}

std::optional<RecordingField> findMissingField(const std::vector<RecordingField>& fields) {
  const bool hasKeys = std::any_of(fields.begin(), fields.end(), [](const RecordingField& field) {
    return field.kind == RecordingField::Kind::button || (field.isFound && field.listsKeys());
  });
  for (const RecordingField& field : fields) {
    const bool isNeeded =
        field.isMapped || field.flag == flag::grounded || (field.kind == RecordingField::Kind::jump && !hasKeys);
    if (isNeeded && !field.isFound) return field;
  }
  return std::nullopt;
}

}  // namespace feelsim
