// What the commands ask of the operating system.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace feelsim::cli {

/// Shows a page with $BROWSER, or else with the system's own opener. Returns false if that failed at once. A browser
/// that goes on is left running.
bool openInBrowser(const std::filesystem::path& page);

/// Sets up the standard streams and signals, and returns the arguments as UTF-8, without the program's name.
std::vector<std::string> startUp(int argc, char** argv);

}  // namespace feelsim::cli
