// Reads a recording: frames as a game logs them, in a table or as JSON Lines.
#pragma once

#include "feelsim/base/error.hpp"
#include "feelsim/format/file/text_source.hpp"
#include "feelsim/format/recording/recording_options.hpp"
#include "feelsim/script/input/script.hpp"

namespace feelsim {

/// CSV or TSV. Throws `Error`.
Script readTableRecording(TextSource& source, const RecordingOptions& options, Warnings& warnings);

/// One object a line. Throws `Error`.
Script readJsonLinesRecording(TextSource& source, const RecordingOptions& options, Warnings& warnings);

}  // namespace feelsim
