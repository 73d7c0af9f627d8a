#include "web/session/requests.hpp"

#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "web/session/view.hpp"

namespace feelsim::web {
namespace {

double numberOn(std::string_view argument, std::size_t line) {
  const std::vector<std::string_view> lines = split(argument, "\n");
  const std::optional<double> number = line < lines.size() ? parseNumber(lines[line]) : std::nullopt;
  if (!number) throw BadValue(inQuotes(argument) + " lacks a number");
  return *number;
}

std::string takeJson(const SavedTake& take) {
  return JsonObject().raw("file", fileJson(take.file)).text("caveat", take.caveat).str();
}

}  // namespace

std::string Requests::answer(std::string_view request) {
  const std::string_view name = request.substr(0, request.find('\n'));
  try {
    return JsonObject().raw("value", valueOf(name, request.substr(std::min(request.size(), name.size() + 1)))).str();
  } catch (const std::runtime_error& error) {
    return JsonObject().text("error", error.what()).str();
  }
}

std::string Requests::valueOf(std::string_view name, std::string_view argument) {
  if (name == "open") {
    session_ = std::make_unique<Session>(readEntry(argument), log_);
    return "null";
  }
  if (!session_) throw BadValue("no entry is open");
  Session& session = *session_;
  if (name == "advance") return session.advance() ? "true" : "false";
  if (name == "view") return viewJson(session);
  if (name == "move")
    return session.controls().move(argument.substr(0, argument.find('\n')), numberOn(argument, 1)) ? "true" : "false";
  if (name == "shapes")
    return shapesJson(session,
                      {numberOn(argument, 0), numberOn(argument, 1), numberOn(argument, 2), numberOn(argument, 3)});
  if (name == "setup") return setupJson(session);
  if (name == "grid") return gridJson(session.grid());
  if (name == "whatIf") return pathJson(session.whatIf());
  if (name == "tune") return jsonString(join(session.tune(argument), " "));
  if (name == "take") return takeJson(session.take(std::string(argument)));
  if (name == "takeOfLoss") return takeJson(session.takeOfLoss(std::string(argument)));
  if (name == "config") return fileJson(configFileOf(session.setup().layers));
  if (name == "log") return fileJson(log_.csv());
  if (name == "seek") {
    session.seek(static_cast<Frame>(std::clamp(numberOn(argument, 0), 0.0, 4e9)));
  } else if (name == "replayPress") {
    session.replayPress(static_cast<PressId>(std::clamp(numberOn(argument, 0), 0.0, 4e9)));
  } else if (name == "takeOver") {
    session.takeOver();
  } else if (name == "restart") {
    session.restart();
  } else if (name == "skipPresses") {
    session.controls().skipPresses();
  } else {
    throw BadValue("unknown request " + inQuotes(name));
  }
  return "null";
}

}  // namespace feelsim::web
