// The line of JSON with which a driver answers a request.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "feelsim/format/json/json_value.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim {

/// Whether a line that begins like this could still turn out to be a reply.
bool mayBeReply(std::string_view start);

/// Whether a driver's error is about something that the user gave, and so no fault of the driver's.
inline bool blamesUser(std::string_view error) { return error.starts_with("game.") || error.starts_with("scene."); }

/// Returns the frame that a driver has reached, if the line is a progress report.
std::optional<double> readProgress(std::string_view line);

/// Returns what the driver says happened in request `id`, or nothing if the line is the game's own output. Throws
/// `Error` for a reply that reports an error, answers another request, or cannot be true.
std::optional<Outcome> readReply(std::string_view line, std::uint64_t id, const Trial& trial);

/// The `exports` of a reply's `about`, with its `counts`. Throws `Error`.
std::vector<GameExport> readExports(const JsonValue& about);

}  // namespace feelsim
