// What the WebAssembly module exports. The native build leaves this file out.
#include "feelsim/format/editor/level_file.hpp"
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

// The program puts levels into the page as inline worlds, so the module does without the editors' readers.
std::vector<feelsim::ImportedLevel> feelsim::readLevelFile(TextSource& source, const LevelRequest& /*request*/,
                                                           Warnings& /*warnings*/) {
  throw Error(source.name(), "a page cannot read level files; give the file to `feelsim play`");
}
