// Reads a grid kept in a file: {"vary": ["buffer=0ms..200ms:10ms", "coyote=0f..8f"], "zip": false}.
#pragma once

#include <string>
#include <vector>

#include "feelsim/analysis/sweep/axis.hpp"

namespace feelsim {

struct GridFile {
  std::vector<Axis> axes;
  bool zip = false;
};

GridFile readGridFile(const std::string& path, Warnings& warnings);

}  // namespace feelsim
