// Standard output and standard error.
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "feelsim/base/error.hpp"
#include "feelsim/format/file/files.hpp"

namespace feelsim::cli {

/// `main` flushes it.
StreamSink& standardOutput();

/// Writes a line to standard error, with control characters made harmless.
void printMessage(std::string_view message);

/// Prints the warnings that have not been printed yet.
void printWarnings(Warnings& warnings);

/// Flushes standard output. If it is a pipe that nobody reads any more, the program ends as a write would end it.
void flushOrEnd();

/// Where a command with -o writes: that file, whole or not at all, or else standard output.
class Destination : public TextSink {
 public:
  /// With `holdBack`, standard output too gets nothing before `commit`.
  explicit Destination(const std::optional<std::string>& path, bool holdBack = false);

  bool isFile() const { return file_.has_value(); }
  void write(std::string_view text) override;
  void commit();

 private:
  std::optional<AtomicFile> file_;
  std::optional<std::string> held_;
};

/// In characters; 80 if standard output is not a terminal.
std::size_t terminalWidth();

bool isTerminal(std::FILE* stream);

/// Standard output is a terminal, and NO_COLOR is not set.
bool useColour();

}  // namespace feelsim::cli
