// Turns a route that a search stumbled on into one that a person could play.
#pragma once

#include "feelsim/replay/route/layout.hpp"

namespace feelsim::route {

/// Retraces the winning play hop by hop, drops the inputs that it does not need, and moves the others to the middle of
/// their windows. Returns a cold replay that wins, which is `rough` itself if nothing better did.
Play polishRoute(LiveLevel& level, const Layout& layout, const Play& rough);

}  // namespace feelsim::route
