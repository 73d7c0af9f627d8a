// The Godot program on this machine, and how to start it away from the user's own saves and settings.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "feelsim/driver/godot/host.hpp"

namespace feelsim {

struct GodotEngine {
  std::vector<std::string> words;  ///< The program, and any arguments that GODOT gives it.
  std::string version;
  Isolation isolation = Isolation::whole;

  /// Returns the shell command that runs the engine with these arguments, and with `home` as its home.
  std::string command(const std::vector<std::string>& arguments, const std::filesystem::path& home) const;
};

/// Looks at GODOT, or else on the path. Throws `BadValue` unless it finds Godot 4.3 or later.
GodotEngine findEngine(const std::filesystem::path& home);

}  // namespace feelsim
