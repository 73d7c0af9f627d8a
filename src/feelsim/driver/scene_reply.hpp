// The parts of a request and a reply that only a scene has.
#pragma once

#include <optional>
#include <string>

#include "feelsim/format/json/json_value.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim {

/// Returns the request's `scene`, as JSON.
std::string sceneForDriver(const Trial& trial);

/// Reads a scene's events from a reply. `seen` has the player's place, if any, for each frame. Throws `Error`.
SceneEvents readSceneReply(const JsonValue& reply, const Scene& scene, std::vector<std::optional<Point>> seen);

}  // namespace feelsim
