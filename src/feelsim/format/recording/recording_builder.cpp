#include "feelsim/format/recording/recording_builder.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

using FieldKind = RecordingField::Kind;

constexpr std::size_t frameLengthsSampled = 100'000;

struct FlagWord {
  std::string_view word;
  bool value;
  FrameFlags onlyFor = 0;

  bool suits(FrameFlags which) const { return onlyFor == 0 || onlyFor == which; }
};
constexpr std::array<FlagWord, 9> flagWords{{{"true", true},
                                             {"false", false},
                                             {"yes", true},
                                             {"no", false},
                                             {"on", true},
                                             {"off", false},
                                             {"left", true, flag::wall},
                                             {"right", true, flag::wall},
                                             {"none", false, flag::wall}}};

/// A number in a cell, rewritten with a decimal point and no grouping: "0,5", "1.234,5" and "1,234.5" are all read.
std::string plainNumberText(std::string_view cell) {
  const std::size_t last = cell.find_last_of(".,");
  if (last == std::string_view::npos) return std::string(cell);
  // A mark that comes twice groups digits. Otherwise the last mark is the decimal one.
  const bool hasFraction = cell.find(cell[last]) == last;
  const std::vector<std::string_view> groups = split(hasFraction ? cell.substr(0, last) : cell, ".,");
  std::string plain(groups.front());
  for (auto group = groups.begin() + 1; group != groups.end(); ++group) {
    if (group->size() != 3) return std::string(cell);
    plain += *group;
  }
  if (hasFraction) plain.append(".").append(cell.substr(last + 1));
  return plain;
}

/// Returns whether the cell says left, or nothing if it cannot be read. Games log the sign of x, so 1 is right.
std::optional<bool> parseFacingCell(std::string_view text) {
  const std::string lower = asciiLower(text);
  if (lower == "left" || lower == "right") return lower == "left";
  const std::optional<double> sign = parseNumber(plainNumberText(text));
  if (sign && std::fabs(*sign) == 1) return *sign < 0;
  return std::nullopt;
}

std::optional<bool> parseFlagCell(std::string_view text, FrameFlags which) {
  if (which == flag::facingLeft) return parseFacingCell(text);
  if (text == "0" || text == "1") return text == "1";
  const std::string lower = asciiLower(text);
  for (const FlagWord& known : flagWords) {
    if (known.word == lower && known.suits(which)) return known.value;
  }
  const std::optional<double> number = parseNumber(plainNumberText(text));
  if (number && (*number == 0 || *number == 1)) return *number == 1;
  return std::nullopt;
}

[[noreturn]] void refuseCell(std::string_view text, const std::string& wanted) {
  throw BadValue((text.empty() ? "the value is missing" : inQuotes(text) + " cannot be read") + "; write " + wanted);
}

bool readFlagCell(std::string_view text, FrameFlags which) {
  const std::optional<bool> value = parseFlagCell(text, which);
  if (!value && which == flag::facingLeft) refuseCell(text, "left, right, -1 or 1, or leave it out with --map facing=");
  if (!value) refuseCell(text, which == flag::wall ? "left, right, none, 1 or 0" : "1, 0, true or false");
  return *value;
}

std::size_t readRepeatCell(std::string_view text) {
  const std::optional<double> count = parseNumber(plainNumberText(text));
  if (!count) refuseCell(text, "a number of frames");
  return static_cast<std::size_t>(requireWhole(*count, 1, limits::frames));
}

/// The mean of the lengths near the median, which neither hitches nor times rounded to milliseconds disturb.
double usualFrameLength(std::vector<double> lengths) {
  std::sort(lengths.begin(), lengths.end());
  const double median = lengths[(lengths.size() - 1) / 2];
  double sum = 0;
  double count = 0;
  for (const double length : lengths) {
    if (std::fabs(length - median) > median / 2) continue;
    sum += length;
    ++count;
  }
  return sum / count;
}

std::string listOfColumns(const std::vector<std::string>& columns) {
  constexpr std::size_t mostListed = 40;
  std::vector<std::string> listed;
  for (const std::string& column : columns) {
    if (listed.size() < mostListed) listed.push_back(inQuotes(column));
  }
  if (columns.size() > mostListed) listed.emplace_back("more");
  return listed.empty() ? "none" : listOf(listed, "and");
}

}  // namespace

void RecordingBuilder::checkColumns(const std::string& where, const std::vector<std::string>& columns,
                                    Warnings& warnings) const {
  const auto lacking = [&](const std::string& column, const std::string& advice) {
    return Error(where,
                 "there is no column " + inQuotes(column) + " (found: " + listOfColumns(columns) + "); " + advice);
  };
  if (const std::optional<RecordingField> missing = findMissingField(fields_)) {
    if (missing->kind == FieldKind::button) throw lacking(missing->column, "correct --keys");
    if (missing->isMapped) throw lacking(missing->column, "correct --map " + missing->name + "=COLUMN");
    const char* other = missing->flag == flag::grounded ? "; for a game without ground, give --map grounded="
                                                        : "; for a column for each button, give --keys A,B";
    throw lacking(missing->name, "add it, or name another with --map " + missing->name + "=COLUMN" + other);
  }
  const auto givesTime = [](const RecordingField& field) { return field.kind == FieldKind::time && field.isFound; };
  if (!options_.fps && std::none_of(fields_.begin(), fields_.end(), givesTime)) {
    throw lacking("t", "give the frame rate with --fps, or name the column of times with --map t=COLUMN");
  }
  std::vector<std::string> ignored;
  for (const std::string& column : columns) {
    const auto readsIt = [&](const RecordingField& field) { return field.isNamed(column); };
    if (options_.inWorld && (asciiLower(column) == "grounded" || asciiLower(column) == "wall")) continue;
    if (!column.empty() && std::none_of(fields_.begin(), fields_.end(), readsIt)) ignored.push_back(column);
  }
  if (ignored.empty() || options_.isOwnLog) return;
  warnings.add(where, (ignored.size() == 1 ? "ignoring the column " : "ignoring the columns ") +
                          listOfColumns(ignored) + "; to read one, use --map FIELD=COLUMN");
}

void RecordingBuilder::set(const RecordingField& field, std::string_view text) {
  switch (field.kind) {
    case FieldKind::time: setTime(text); break;
    case FieldKind::jump: setJump(readFlagCell(text, field.flag)); break;
    case FieldKind::keys: addKeys(text, entry_.held); break;
    case FieldKind::press: addKeys(text, entry_.presses); break;
    case FieldKind::repeat: entry_.repeat = readRepeatCell(text); break;
    case FieldKind::button:
      if (readFlagCell(text, field.flag)) entry_.held.push_back(script_.key(field.name));
      break;
    case FieldKind::flag:
      if (readFlagCell(text, field.flag)) entry_.flags |= field.flag;
  }
}

bool RecordingBuilder::isPartial(const RecordingField& field, std::string_view text) const {
  if (field.listsKeys()) return false;
  if (text.empty()) return true;
  if (field.kind == FieldKind::time) {
    const std::optional<double> time = parseTime(text);
    return time ? lastTime_ && *time < *lastTime_ : parseTime(std::string(text) + "0").has_value();
  }
  const std::string lower = asciiLower(text);
  if (field.flag == flag::facingLeft) {
    const auto begins = [&](std::string_view word) { return word != lower && word.starts_with(lower); };
    return begins("left") || begins("right") || begins("-1");
  }
  const auto startsIt = [&](const FlagWord& known) { return known.suits(field.flag) && known.word.starts_with(lower); };
  return !parseFlagCell(text, field.flag) && std::any_of(flagWords.begin(), flagWords.end(), startsIt);
}

std::optional<double> RecordingBuilder::parseTime(std::string_view text) const {
  const int power = options_.timePower.value_or(0);
  const auto parse = [&](std::string_view digits) {
    return power == 0 ? parseNumber(digits) : parseScaled(digits, power);
  };
  const std::optional<double> time = parse(text);
  return time ? time : parse(plainNumberText(text));
}

void RecordingBuilder::setTime(std::string_view text) {
  entry_.time = parseTime(text);
  if (!entry_.time) refuseCell(text, "the time as a number");
  if (timedFrames_++ == 0) firstTime_ = *entry_.time;
  if (timedFrames_ <= 2) sampleTime_ = text;
  if (entry_.time == lastTime_) ++repeatedTimes_;
  if (std::fabs(*entry_.time) <= limits::time) return;
  const bool fitsAsMilliseconds = std::fabs(*entry_.time) <= limits::time * 1e3 && options_.timePower.value_or(0) == 0;
  throw BadValue(inQuotes(text) + " is past the limit of 4,000,000,000 seconds; " +
                 (fitsAsMilliseconds ? "if it is in milliseconds, add --time-unit ms"
                                     : "give its unit with --time-unit ms or --time-unit us"));
}

void RecordingBuilder::setJump(bool isOn) {
  if (!isOn) return;
  if (options_.jump == JumpColumn::held) {
    entry_.held.insert(entry_.held.begin(), jumpKey);
    return;
  }
  if (jumpWasOn_ && !options_.jump) {
    throw BadValue(
        "jump is true on two frames in a row, which may be one press or two; add --jump held if it is the button's "
        "state, or --jump edge if each is a press");
  }
  entry_.jump = true;
}

void RecordingBuilder::addKeys(std::string_view names, std::vector<Key>& keys) {
  if (names.empty()) return;
  for (const std::string_view name : split(names, " +|;,")) {
    if (name.empty()) continue;
    // Brackets or quotes mean a list as some language prints it. Refuse that, or a jump in it would go unseen.
    if (name.size() > 1 && name.find_first_of("[]'\"") != std::string_view::npos) {
      refuseCell(names, "bare key names with spaces between them");
    }
    keys.push_back(script_.key(name));
  }
}

void RecordingBuilder::endFrame(const std::function<std::string()>& whereTime) {
  const Frame frame = script_.frameCount();
  if (options_.hasNoGround()) entry_.flags |= flag::grounded;
  script_.add(entry_, whereTime);
  if (entry_.time) {
    if (lastTime_ && *entry_.time > *lastTime_ && frameLengths_.size() < frameLengthsSampled) {
      frameLengths_.push_back((*entry_.time - *lastTime_) / (frame - lastTimedFrame_));
    }
    lastTime_ = entry_.time;
    lastTimedFrame_ = frame;
  }
  jumpWasOn_ = entry_.jump;
  entry_.clear();
}

std::string RecordingBuilder::doubtAboutTimes(double usualLength) const {
  constexpr double fastestLikely = 2'000;
  const double span = lastTime_.value_or(0) - firstTime_;
  const bool isTooFast = span * std::max(fastestLikely, 2 * options_.fps.value_or(0)) < lastTimedFrame_;
  const bool isCoarse = repeatedTimes_ * 4 > timedFrames_ * 3;
  if (timedFrames_ < 10 || (!isTooFast && !isCoarse)) {
    if (usualLength < 1 || options_.timePower) return "";
    if (usualLength == 1) {
      return "frames are 1 second apart, so t looks like a frame number; leave it out with --map t= --fps N, or add "
             "--time-unit s if it is right";
    }
    return "frames are " + formatRounded(usualLength, 1) + " seconds apart, so t looks like " +
           (usualLength >= 1000 ? "microseconds; add --time-unit us" : "milliseconds; add --time-unit ms") +
           ", or --time-unit s if it is right";
  }
  const std::string facts = counted(timedFrames_, "frame") + " take " + formatRounded(span * 1000, 3) + " ms";
  const std::string withoutTimes = ", or leave the times out with --map t= --fps N";
  if (isCoarse) {
    const bool isScientific = sampleTime_.find_first_of("eE") != std::string::npos;
    return facts + ", and most have the time of the one before; " +
           (isScientific
                ? "a spreadsheet may have rounded t to " + inQuotes(sampleTime_) + ", so export it with all its digits"
                : "log t with more digits") +
           withoutTimes;
  }
  const std::size_t mark = sampleTime_.find_last_of(".,");
  const bool mayBeGrouped = mark != std::string::npos && mark + 4 == sampleTime_.size();
  const std::string grouped =
      "the mark in " + inQuotes(sampleTime_) + " is read as a decimal one, so remove it if it separates thousands";
  std::string cause = options_.timePower.value_or(0) != 0 ? "t may be in a longer unit than --time-unit says"
                                                          : "t may not be in seconds";
  if (mayBeGrouped) cause = grouped + "; or " + cause;
  return facts + ", which no game runs at; " + cause;
}

Script RecordingBuilder::finish(const std::string& fileName, Warnings& warnings) {
  if (script_.frameCount() == 0) throw Error(fileName, "the recording has no frames; give it at least one");
  const double length = frameLengths_.empty() ? 1 / Script().fps : usualFrameLength(frameLengths_);
  if (const std::string doubt = doubtAboutTimes(length); !doubt.empty()) warnings.add(fileName, doubt);
  Script script = script_.finish(options_.fps.value_or(std::clamp(std::round(1 / length), 1.0, limits::rate)));
  for (const RecordingField& field : fields_) {
    if (field.isFound) script.flagsGiven |= field.flag;
  }
  return script;
}

}  // namespace feelsim
