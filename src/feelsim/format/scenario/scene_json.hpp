// A scenario's `scene` and `recorded`, read and written.
#pragma once

#include <string>

#include "feelsim/format/json/json_text.hpp"
#include "feelsim/format/json/json_value.hpp"
#include "feelsim/script/input/scene.hpp"

namespace feelsim {

/// Of a scenario that has a `scene`, and this many frames. Throws `Error`.
Scene readScene(const JsonValue& scenario, Frame frameCount);

/// `separator` goes before each of its changes.
JsonObject sceneJson(const Scene& scene, std::string_view separator = "");

std::string eventJson(const RecordedEvent& event);

/// With a line for each event and each place.
std::string recordedJson(const RecordedPlay& play);

}  // namespace feelsim
