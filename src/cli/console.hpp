// Standard output and standard error.
#pragma once

#include <cstdio>
#include <string_view>

#include "feelsim/io/files.hpp"
#include "feelsim/sim/error.hpp"

namespace feelsim::cli {

/// `main` flushes it.
StreamSink& standardOutput();

/// Writes a line to standard error, with control characters made harmless.
void printMessage(std::string_view message);

/// Prints the warnings that have not been printed yet.
void printWarnings(Warnings& warnings);

bool isTerminal(std::FILE* stream);

/// Standard output is a terminal, and NO_COLOR is not set.
bool useColour();

}  // namespace feelsim::cli
