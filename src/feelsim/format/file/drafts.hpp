// The hidden files in which text waits until it replaces a file.
#pragma once

#include <cstdio>
#include <filesystem>

namespace feelsim {

/// Opens a new draft in `folder`, and sets `path`. It can be removed while it is open. Null on failure, with `errno`
/// set.
std::FILE* createDraft(const std::filesystem::path& folder, std::filesystem::path& path);

/// Removes the drafts that killed programs left in `folder`, the first time that it is asked about that folder.
void removeStaleDrafts(const std::filesystem::path& folder);

}  // namespace feelsim
