#include "feelsim/driver/godot/script_rewrite.hpp"

#include <array>

namespace feelsim {
namespace {

struct Redirection {
  std::string_view call;
  std::string_view onItsOwn;
  /// The replacement after a dot. If it is empty, such a call is another object's and stays.
  std::string_view afterDot = {};
  /// If the project contains this text, the call may be to the game's own function and stays.
  std::string_view definition = {};
};

// The replacements have no double quotes, which would need escaping in a script inside a scene.
constexpr std::array<Redirection, 10> redirections{{
    {"Time.get_ticks_usec()", "int(Engine.get_meta(&'feelsim_usec', 0))"},
    {"Time.get_ticks_msec()", "(int(Engine.get_meta(&'feelsim_usec', 0)) / 1000)"},
    {"Time.get_unix_time_from_system()", "(int(Engine.get_meta(&'feelsim_usec', 0)) / 1e6 + 1e9)"},
    {"Engine.get_frames_drawn()", "Engine.get_process_frames()"},
    {"Engine.get_process_frames()", "(Engine.get_process_frames() + int(Engine.get_meta(&'feelsim_frame_shift', 0)))"},
    {"Engine.get_physics_frames()", "(Engine.get_physics_frames() + int(Engine.get_meta(&'feelsim_frame_shift', 0)))"},
    {"RandomNumberGenerator.new()", "preload('res://.feelsim/shims.gd').new_generator()"},
    {"get_tree().create_timer(", "preload('res://.feelsim/shims.gd').create_timer(self, ", "", "func get_tree("},
    {"randomize()", "randi()", "set_seed(randi())", "func randomize("},
    {"is_on_screen()", "has_meta(&'feelsim_on_screen')", "has_meta(&'feelsim_on_screen')", "func is_on_screen("},
}};

bool isPartOfName(char c) {
  return c == '_' || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

}  // namespace

std::string rewriteScript(std::string text, const ScriptsMention& scriptsMention) {
  for (const Redirection& rule : redirections) {
    std::size_t at = text.find(rule.call);
    if (at == std::string::npos || (!rule.definition.empty() && scriptsMention(rule.definition))) continue;
    for (; at != std::string::npos; at = text.find(rule.call, at)) {
      const char before = at > 0 ? text[at - 1] : ' ';
      const std::string_view instead = isPartOfName(before) ? "" : before == '.' ? rule.afterDot : rule.onItsOwn;
      if (!instead.empty()) text.replace(at, rule.call.size(), instead);
      at += instead.empty() ? rule.call.size() : instead.size();
    }
  }
  return text;
}

}  // namespace feelsim
