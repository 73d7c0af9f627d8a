#include "feelsim/driver/godot/godot_log.hpp"

#include <algorithm>
#include <utility>

#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

constexpr std::size_t mostScriptErrors = 20;

/// Strips the colour codes, which Godot prints even into a pipe.
std::string withoutColour(std::string_view line) {
  std::string plain;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '\x1b') {
      at = std::min(line.find('m', at), line.size());
    } else {
      plain += line[at];
    }
  }
  return printable(trim(plain).substr(0, 300));
}

}  // namespace

void GodotLog::add(std::string_view line) {
  if (unplaced_.empty() && line.find("ERROR") == std::string_view::npos) return;
  const std::string text = withoutColour(line);
  std::string error = std::exchange(unplaced_, {});
  constexpr std::string_view scriptPrefix = "SCRIPT ERROR: ";
  if (text.starts_with(scriptPrefix)) unplaced_ = text.substr(scriptPrefix.size());
  if (text.starts_with("ERROR: ") && text.find("at exit") == std::string::npos) {
    if (firstEngineErrors_.size() < 3 && text != engineError_) firstEngineErrors_.push_back(text);
    engineError_ = text;
  }
  const std::size_t place = text.find("(res://");
  if (error.empty() || place == std::string::npos || !text.ends_with(')')) return;
  if (error.ends_with('.')) error.pop_back();
  error.insert(0, text.substr(place + 1, text.size() - place - 2) + ": ");
  const bool isNew = std::find(scriptErrors_.begin(), scriptErrors_.end(), error) == scriptErrors_.end();
  if (isNew && scriptErrors_.size() < mostScriptErrors) scriptErrors_.push_back(std::move(error));
}

std::string GodotLog::engineErrorsText() const {
  return firstEngineErrors_.empty() ? "" : "; Godot says: " + join(firstEngineErrors_, " | ");
}

std::vector<std::string> GodotLog::takeScriptErrors() {
  const auto first = static_cast<std::ptrdiff_t>(std::exchange(taken_, scriptErrors_.size()));
  return {scriptErrors_.begin() + first, scriptErrors_.end()};
}

}  // namespace feelsim
