// What the WebAssembly module exports. The native build leaves this file out.
#include "feelsim/format/editor/level_file.hpp"
#include "feelsim/format/recording/recording_reader.hpp"
#include "web/session/requests.hpp"

namespace {

feelsim::web::Requests requests;
std::string text;

}  // namespace

/// Room for a request of this many bytes.
extern "C" char* request(std::size_t bytes) {
  text.resize(bytes);
  return text.data();
}

/// Ends in a zero byte, and lasts until the next request.
extern "C" const char* answer() {
  text = requests.answer(text);
  return text.c_str();
}

// The program puts levels and recordings into the page as scenarios, so the module does without their readers.
std::vector<feelsim::ImportedLevel> feelsim::readLevelFile(TextSource& source, const LevelRequest& /*request*/,
                                                           Warnings& /*warnings*/) {
  throw Error(source.name(), "a page cannot read level files; give the file to `feelsim play`");
}

feelsim::Script feelsim::readTableRecording(TextSource& source, const RecordingOptions& /*options*/,
                                            Warnings& /*warnings*/) {
  throw Error(source.name(), "a page cannot read recordings; give the file to `feelsim play`");
}

feelsim::Script feelsim::readJsonLinesRecording(TextSource& source, const RecordingOptions& options,
                                                Warnings& warnings) {
  return readTableRecording(source, options, warnings);
}
