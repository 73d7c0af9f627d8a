// What the operating system needs to be told before the program reads or prints anything.
#pragma once

#include <string>
#include <vector>

namespace feelsim::cli {

/// Sets up the standard streams and signals, and returns the arguments as UTF-8, without the program's name.
std::vector<std::string> startUp(int argc, char** argv);

}  // namespace feelsim::cli
