// Where something is saved for each room: one file, or a folder with a file named after each.
#pragma once

#include <filesystem>
#include <set>

#include "feelsim/script/scenario.hpp"

namespace feelsim::cli {

class RoomFiles {
 public:
  /// `path` is a file if it ends in `extension`. Throws `Error` at `option` if it cannot take `count` rooms.
  RoomFiles(const std::string& option, const std::string& path, std::string extension, std::size_t count);

  bool isFolder() const { return isFolder_; }

  /// Saves `text` for one room. Throws `Error` rather than replace an input, or put a route in place of another kind of
  /// file.
  void save(const Scenario& scenario, const std::optional<std::string>& label, const std::string& text);

 private:
  void requireReplaceable(const std::string& path) const;

  std::string option_;
  std::filesystem::path path_;
  std::string extension_;
  bool isFolder_;
  std::set<std::string> taken_;
};

}  // namespace feelsim::cli
