// The folder of golden files. A `name` is a path within it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "feelsim/format/project/scenario_search.hpp"

namespace feelsim {

/// Everything here throws `Error` if the system refuses.
class GoldenFolder {
 public:
  /// The folder need not exist yet.
  explicit GoldenFolder(const std::string& path);

  std::filesystem::path pathOf(const std::filesystem::path& name) const { return root_ / name; }

  /// Empty if there is no such file.
  std::optional<std::string> read(const std::filesystem::path& name) const;

  /// Replaces the file whole, and makes its folders. Refuses to follow a link out of the golden folder.
  void write(const std::filesystem::path& name, std::string_view text) const;

  /// The golden files, in the folders that `search` covers, that none of its scenarios owns.
  std::vector<std::string> orphans(const ScenarioSearch& search) const;

 private:
  void requireInside(const std::filesystem::path& name) const;

  std::filesystem::path root_;
};

}  // namespace feelsim
