// Shows a file in the user's browser.
#pragma once

#include <filesystem>

namespace feelsim::cli {

/// By $BROWSER, or else the system's own opener. False if that failed at once; a browser that goes on is left running.
bool openInBrowser(const std::filesystem::path& page);

}  // namespace feelsim::cli
