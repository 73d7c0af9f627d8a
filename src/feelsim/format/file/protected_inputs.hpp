// Keeps a command from replacing a file that it reads. `TextSource::open` reports every input here and `AtomicFile`
// asks about every output, so no command has to list its files.
#pragma once

#include <string>

namespace feelsim {

/// Notes `path` as an input. "-" is standard input, which a shell may have connected to a file. Call the functions of
/// this header from one thread only.
void protectInput(const std::string& path);

/// Lets an input be replaced. It is for a command that updates the input in place, and keeps all of its content.
void releaseInput(const std::string& path);

/// Throws `Error` at `origin`, such as "-o", if `path` is one of the inputs under any name or link.
void requireNotInput(const std::string& path, const std::string& origin);

}  // namespace feelsim
