// Turns a recording's values into a script. Tables and JSON Lines both come through here, so they mean the same.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "feelsim/base/error.hpp"
#include "feelsim/format/recording/recording_fields.hpp"
#include "feelsim/script/input/script_builder.hpp"

namespace feelsim {

class RecordingBuilder {
 public:
  explicit RecordingBuilder(const RecordingOptions& options) : options_(options), fields_(recordingFields(options)) {}

  /// The reader marks those that it finds.
  std::vector<RecordingField>& fields() { return fields_; }

  /// Throws `Error` if a needed field is not found among `columns`, and warns of the columns that are not read.
  void checkColumns(const std::string& where, const std::vector<std::string>& columns, Warnings& warnings) const;

  /// Gives the frame under way a value. Throws `BadValue`.
  void set(const RecordingField& field, std::string_view text);

  /// Whether `text` is no value for `field` here, but could be the start of one.
  bool isPartial(const RecordingField& field, std::string_view text) const;

  /// Throws `BadValue`, or an `Error` at `whereTime`.
  void endFrame(const std::function<std::string()>& whereTime);

  /// Throws `Error` if there are no frames.
  Script finish(const std::string& fileName, Warnings& warnings);

  bool lacksTime() const { return !entry_.time && !options_.fps; }

 private:
  /// What is likely wrong if the times give a frame rate that no game has. Otherwise empty.
  std::string doubtAboutTimes(double usualLength) const;
  std::optional<double> parseTime(std::string_view text) const;
  void setTime(std::string_view text);
  void setJump(bool isOn);
  void addKeys(std::string_view names, std::vector<Key>& keys);

  RecordingOptions options_;
  std::vector<RecordingField> fields_;
  ScriptBuilder script_;
  FrameEntry entry_;
  bool jumpWasOn_ = false;
  std::size_t timedFrames_ = 0;
  std::size_t repeatedTimes_ = 0;
  double firstTime_ = 0;
  std::string sampleTime_;  ///< As written.
  std::optional<double> lastTime_;
  Frame lastTimedFrame_ = 0;
  std::vector<double> frameLengths_;  ///< The first of those above zero, to tell the rate by.
};

}  // namespace feelsim
