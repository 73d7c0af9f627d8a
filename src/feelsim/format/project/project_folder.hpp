// Writes the files that `init` makes, without ever losing one of the user's.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "feelsim/base/text_sink.hpp"

namespace feelsim {

/// Each file gets a line in `log`. Everything here throws `Error` if the system refuses.
class ProjectFolder {
 public:
  ProjectFolder(std::filesystem::path root, TextSink& log) : root_(std::move(root)), log_(&log) {}

  std::filesystem::path pathOf(std::string_view name) const;

  /// Returns false, and changes nothing, if something has that name already.
  bool create(std::string_view name, std::string_view text);

  /// Replaces the file only if it is still as this last wrote it, which a copy in `.feelsim/` tells.
  void refresh(std::string_view name, std::string_view text);

  /// Empty if there is no such file to read.
  std::optional<std::string> read(std::string_view name) const;

 private:
  void report(std::string_view verb, std::string_view name, std::string_view more = {});

  std::filesystem::path root_;
  TextSink* log_;
};

}  // namespace feelsim
