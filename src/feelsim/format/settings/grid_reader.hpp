// Reads a grid kept in a file: {"vary": ["buffer=0ms..200ms:10ms", "coyote=0f..8f"], "zip": false}.
#pragma once

#include <string>
#include <vector>

namespace feelsim {

struct GridFile {
  struct AxisText {
    std::string text;
    std::string origin;
  };

  std::vector<AxisText> axes;
  bool zip = false;
};

GridFile readGridFile(const std::string& path);

}  // namespace feelsim
