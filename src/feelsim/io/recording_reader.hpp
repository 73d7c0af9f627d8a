// Reads a recording: frames as a game logs them, in a table or as JSON Lines.
#pragma once

#include "feelsim/io/recording_options.hpp"
#include "feelsim/io/text_source.hpp"
#include "feelsim/sim/error.hpp"
#include "feelsim/sim/script.hpp"

namespace feelsim {

/// CSV or TSV. Throws `Error`.
Script readTableRecording(TextSource& source, const RecordingOptions& options, Warnings& warnings);

/// One object a line. Throws `Error`.
Script readJsonLinesRecording(TextSource& source, const RecordingOptions& options, Warnings& warnings);

}  // namespace feelsim
