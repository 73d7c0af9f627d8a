// What the page draws, as JSON. `page/types.mjs` describes it.
#pragma once

#include <string>

#include "web/session/session.hpp"

namespace feelsim::web {

/// What stays the same until the next entry or tuning: the buttons, the settings and the body's size.
std::string setupJson(const Session& session);

/// The shapes that touch `box`.
std::string shapesJson(const Session& session, const Box& box);

/// The frames around the cursor. Its size does not grow with the play.
std::string viewJson(const Session& session);

std::string gridJson(const CursorWalk& walk);

std::string pathJson(const std::vector<Point>& path);

}  // namespace feelsim::web
