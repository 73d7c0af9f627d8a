// The parts of a request and a reply that only a scene has.
#pragma once

#include <optional>
#include <string>

#include "feelsim/format/json/json_value.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim {

/// The request's `scene`.
std::string sceneForDriver(const Trial& trial);

/// `seen` has a place or none for each frame. Throws `Error`.
SceneEvents readSceneReply(const JsonValue& reply, const Scene& scene, std::vector<std::optional<Point>> seen);

}  // namespace feelsim
