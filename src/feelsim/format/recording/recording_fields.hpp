// The fields of a frame, and which of a recording's columns gives each.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "feelsim/format/recording/recording_options.hpp"
#include "feelsim/script/input/script.hpp"

namespace feelsim {

struct RecordingField {
  enum class Kind { time, jump, keys, press, repeat, flag, button };

  std::string name;
  Kind kind = Kind::flag;
  FrameFlags flag = 0;
  std::string column = {};  ///< The column's heading, in lower case.
  bool isMapped = false;
  bool isFound = false;

  bool isNamed(std::string_view heading) const;
  bool listsKeys() const { return kind == Kind::keys || kind == Kind::press; }
};

/// The fields to look for, none of them found yet.
std::vector<RecordingField> recordingFields(const RecordingOptions& options);

/// The first field that a recording cannot do without and that is not found. Time is left to the caller.
std::optional<RecordingField> findMissingField(const std::vector<RecordingField>& fields);

}  // namespace feelsim
