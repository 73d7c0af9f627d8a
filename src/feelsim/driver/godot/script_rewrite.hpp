// Redirects what a game's scripts read from outside the game, so that the same input always gives the same play.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace feelsim {

/// Whether some script of the project has this text.
using ScriptsMention = std::function<bool(std::string_view)>;

/// Redirects the calls in a script, scene or resource. No line moves, so errors keep their line numbers.
std::string rewriteScript(std::string text, const ScriptsMention& scriptsMention);

}  // namespace feelsim
