// Lets feelsim drive a C++17 controller. Copy this file, and return `feelsim_driver::serve<YourController>()` from
// main. The controller needs a constructor from `const Config&`, and `Step step(const Frame&)`.
#pragma once

#include <algorithm>
#include <cmath>
#include <exception>
#include <iostream>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace feelsim_driver {

/// A JSON value. An object has a name for each item.
struct Json {
  std::string text;  ///< A string's content, or a number, `true` or `false` as written.
  std::vector<std::string> names;
  std::vector<Json> items;

  /// An empty value if there is no such member.
  const Json& operator[](std::string_view name) const {
    static const Json missing;
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? missing : items[static_cast<std::size_t>(found - names.begin())];
  }

  bool flag(bool fallback = false) const { return text.empty() ? fallback : text == "true"; }

  double number(double fallback = 0) const {
    // A stream, since strtod follows the game's locale and from_chars is missing from some libraries.
    thread_local std::istringstream stream = [] {
      std::istringstream classic;
      classic.imbue(std::locale::classic());
      return classic;
    }();
    stream.clear();
    stream.str(text);
    double value = 0;
    return stream >> value ? value : fallback;
  }
};

/// Only the settings that the user gave, as in `config["buffer"].number(0.12)`. Durations are seconds.
using Config = Json;

struct Frame {
  double t = 0;           ///< Seconds.
  double dt = 0;          ///< Seconds since the frame before.
  bool grounded = false;  ///< For a controller that owns its physics: whether there is a floor.
  bool jump = false;      ///< The jump button went down on this frame.
  const Json& fields;     ///< The whole frame, as in `fields["wall"].flag()`.

  bool held(std::string_view key) const {
    const std::vector<Json>& keys = fields["keys"].items;
    return std::any_of(keys.begin(), keys.end(), [&](const Json& item) { return item.text == key; });
  }
};

/// What the controller did on one frame.
struct Step {
  bool jumped = false;
  std::optional<bool> grounded;       ///< What it sensed, if it owns its physics. Give it on every frame or on none.
  std::string kind;                   ///< "ground", "coyote", "wall" or "air". Give it for every jump or for none.
  std::optional<std::string> action;  ///< The key whose action started, or "". Unset if there are no actions.
  // These have initialisers so that a list of only the four above draws no warning.
  std::optional<double> rise = std::nullopt;  ///< The upward speed, in which jumps are seen. Instead of `jumped`.
  std::optional<double> x = std::nullopt;     ///< The feet after this frame. On every frame or none, and only with `y`.
  std::optional<double> y = std::nullopt;     ///< The same, with y up.
};

/// What feelsim is told of the game. Every part is optional.
struct About {
  std::optional<std::string> engine = std::nullopt;
  std::optional<std::string> player = std::nullopt;
  std::optional<double> tickRate = std::nullopt;  ///< Steps a second, for a game with a fixed step.
  std::vector<std::string> warnings = {};
  std::optional<double> width = std::nullopt;  ///< The size of the player's box, for its twin.
  std::optional<double> height = std::nullopt;
};

namespace detail {

/// Skips separators and says whether a value follows.
inline bool atValue(std::string_view& rest) {
  rest.remove_prefix((std::min)(rest.find_first_not_of(" \t\r,:"), rest.size()));
  return !rest.empty() && rest.front() != ']' && rest.front() != '}';
}

/// Takes one value off the front. It reads what feelsim writes, and is no validator.
inline Json read(std::string_view& rest) {
  Json value;
  if (!atValue(rest)) return value;
  const char first = rest.front();
  std::size_t end = 0;
  if (first == '{' || first == '[') {
    rest.remove_prefix(1);
    while (atValue(rest)) {
      if (first == '{') value.names.push_back(read(rest).text);
      value.items.push_back(read(rest));
    }
    end = 1;
  } else if (first == '"') {
    for (end = 1; end < rest.size() && rest[end] != '"'; ++end) {
      if (rest[end] == '\\' && end + 1 < rest.size()) ++end;
      value.text += rest[end];
    }
    ++end;
  } else {
    end = rest.find_first_of(" \t\r,:]}");
    value.text = rest.substr(0, end);
  }
  rest.remove_prefix((std::min)(end, rest.size()));
  return value;
}

inline std::string quote(std::string_view text) {
  std::string result = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') result += '\\';
    result += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  return result + '"';
}

inline void append(std::string& list, const std::string& item) { list += list.empty() ? item : ',' + item; }

inline std::string decimal(double value) {
  thread_local std::ostringstream stream = [] {
    std::ostringstream classic;
    classic.imbue(std::locale::classic());
    classic.precision(17);
    return classic;
  }();
  stream.str("");
  stream << value;
  return stream.str();
}

inline std::string failure(std::string_view message) { return R"("jumps":[],"error":)" + quote(message); }

/// The reply's member `about` with a comma before it, or nothing.
inline std::string describe(const About& about) {
  std::string members;
  std::string warnings;
  for (const std::string& warning : about.warnings) append(warnings, quote(warning));
  if (about.engine) append(members, R"("engine":)" + quote(*about.engine));
  if (about.player) append(members, R"("player":)" + quote(*about.player));
  if (about.tickRate) append(members, R"("tickRate":)" + decimal(*about.tickRate));
  if (about.width) append(members, R"("width":)" + decimal(*about.width));
  if (about.height) append(members, R"("height":)" + decimal(*about.height));
  if (!warnings.empty()) append(members, R"("warnings":[)" + warnings + ']');
  return members.empty() ? members : R"(,"about":{)" + members + '}';
}

/// Gravity only ever slows a rise, so one that gains speed is a jump. A run of gains is one jump.
class JumpWatcher {
 public:
  bool isJump(double rise) {
    constexpr double rounding = 1e-4;
    const bool gaining = rise > before_ + rounding * (std::max)(1.0, before_);
    const bool jumped = gaining && !wasGaining_;
    // A frame between two physics steps changes nothing, and does not end the run.
    wasGaining_ = gaining || (wasGaining_ && rise == before_);
    before_ = (std::max)(0.0, rise);
    return jumped;
  }

 private:
  double before_ = 0;
  bool wasGaining_ = false;
};

/// The members of the reply that follow its id.
template <class Controller>
std::string play(const Json& request) {
  Controller controller(request["config"]);
  std::string jumps;
  std::string kinds;
  std::string actions;
  std::string grounded;
  std::string xs;
  std::string ys;
  JumpWatcher watcher;
  bool hasActions = false;
  const std::vector<Json>& frames = request["frames"].items;
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const Json& frame = frames[index];
    const Step step = controller.step(
        Frame{frame["t"].number(), frame["dt"].number(), frame["grounded"].flag(), frame["jump"].flag(), frame});
    for (const auto& [name, value] : {std::pair{"rise", step.rise}, {"x", step.x}, {"y", step.y}}) {
      if (value && !std::isfinite(*value))
        return failure(name + (" is not a finite number on frame " + std::to_string(index)));
    }
    const bool jumped = (step.rise && watcher.isJump(*step.rise)) || step.jumped;
    if (jumped) append(jumps, std::to_string(index));
    if (jumped && !step.kind.empty()) append(kinds, quote(step.kind));
    hasActions = hasActions || step.action;
    if (step.action && !step.action->empty())
      append(actions, '[' + std::to_string(index) + ',' + quote(*step.action) + ']');
    if (step.grounded) append(grounded, *step.grounded ? "true" : "false");
    if (step.x) append(xs, decimal(*step.x));
    if (step.y) append(ys, decimal(*step.y));
  }
  std::string members = R"("jumps":[)" + jumps + ']';
  if (!kinds.empty()) members += R"(,"kinds":[)" + kinds + ']';
  if (hasActions) members += R"(,"actions":[)" + actions + ']';
  if (!grounded.empty()) members += R"(,"grounded":[)" + grounded + ']';
  if (!xs.empty()) members += R"(,"x":[)" + xs + ']';
  if (!ys.empty()) members += R"(,"y":[)" + ys + ']';
  return members;
}

template <class Controller>
std::string answer(const Json& request) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    return play<Controller>(request);
  } catch (const std::exception& error) {
    return failure(error.what());
  } catch (...) {
    return failure("the controller threw something that is not a std::exception");
  }
#else
  return play<Controller>(request);
#endif
}

}  // namespace detail

/// Answers feelsim's requests, each with a fresh controller, until there are no more.
template <class Controller>
int serve(const About& about, std::istream& requests = std::cin, std::ostream& replies = std::cout) {
  for (std::string line; std::getline(requests, line);) {
    std::string_view rest = line;
    const Json request = detail::read(rest);
    // Played before anything is written, so that the game's own output cannot land inside the reply.
    const std::string members = detail::answer<Controller>(request) + detail::describe(about);
    replies << R"({"feelsim":1,"id":)" << request["id"].text << ',' << members << "}\n" << std::flush;
  }
  return replies ? 0 : 1;
}

template <class Controller>
int serve(std::istream& requests = std::cin, std::ostream& replies = std::cout) {
  return serve<Controller>(About{}, requests, replies);
}

}  // namespace feelsim_driver
