// The files under a folder, and where a path lies in one.
#pragma once

#include <filesystem>
#include <vector>

namespace feelsim {

/// Every file under `folder` that is not hidden, in byte order, through links but never twice. Throws `Error`.
std::vector<std::filesystem::path> filesUnder(const std::filesystem::path& folder);

/// `path` relative to `folder`, "." if they are equal, or empty if it is not inside. Looks at the names only.
std::filesystem::path pathWithin(const std::filesystem::path& path, const std::filesystem::path& folder);

/// `path` itself if it leads nowhere.
std::filesystem::path withLinksResolved(const std::filesystem::path& path);

}  // namespace feelsim
