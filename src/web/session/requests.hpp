// The page's whole way in: a line that names a request, then its argument, and JSON back.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "web/session/session.hpp"

namespace feelsim::web {

class Requests {
 public:
  /// {"value": ...}, or {"error": "..."} for a request that changed nothing.
  std::string answer(std::string_view request);

 private:
  std::string valueOf(std::string_view name, std::string_view argument);

  PlayLog log_;
  std::unique_ptr<Session> session_;
};

}  // namespace feelsim::web
