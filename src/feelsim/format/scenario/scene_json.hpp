// A scenario's `scene`, `recorded` and `trail`, read and written.
#pragma once

#include <string>

#include "feelsim/format/json/json_text.hpp"
#include "feelsim/format/json/json_value.hpp"
#include "feelsim/script/input/scene.hpp"

namespace feelsim {

/// Reads the scene of a scenario that has a `scene` and this many frames. Throws `Error`.
Scene readScene(const JsonValue& scenario, Frame frameCount);

/// Reads the scene with the keys that only `solve` and `check` use. The route's path is relative to the scenario.
SceneRoom readSceneRoom(const JsonValue& scenario, Frame frameCount, const std::string& scenarioPath);

/// `separator` goes before each step.
std::string trailJson(const std::vector<TrailStep>& trail, std::string_view separator);

/// `separator` goes before each of the scene's changes.
JsonObject sceneJson(const Scene& scene, std::string_view separator = "");

std::string eventJson(const RecordedEvent& event);

/// Returns `recorded` as JSON, with a line for each event and each place.
std::string recordedJson(const RecordedPlay& play);

}  // namespace feelsim
