// The line of JSON with which a driver answers a request.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "feelsim/script/run/runner.hpp"

namespace feelsim {

/// Whether a line that begins like this could still turn out to be a reply.
bool mayBeReply(std::string_view start);

/// What the driver says happened in request `id`. Empty if the line is no reply, but the game's own output.
/// Throws `Error` for a reply that reports an error, answers another request, or cannot be true.
std::optional<Outcome> readReply(std::string_view line, std::uint64_t id, const Trial& trial);

}  // namespace feelsim
